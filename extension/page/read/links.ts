// Collects the links that a read passes, each with its span in the text.

import type { Link } from "../../shared/wire";
import { matchesSelectorRule, stripMarks } from "../dom/selector-rules";
import { nameOf } from "../elements/shown-name";
import type { RenderState } from "../visibility/render-state";
import type { OnLeave } from "../visibility/text/markdown";
import type { TextWalker } from "../visibility/text/walker";
import { isVisible } from "../visibility/visibility";

const MAX_LINKS = 20_000;

const MAX_HREF = 20_000;

const MAX_HREFS = 4_000_000;

export class Links {
  readonly found: Link[] = [];
  private size = 0;

  open({ element, tag }: RenderState, { out }: TextWalker): OnLeave | null {
    if (tag !== "a" || this.found.length >= MAX_LINKS || this.size > MAX_HREFS) return null;
    const href = linkUrl(element);
    if (
      href === "" ||
      href.length > MAX_HREF ||
      href.startsWith("javascript:") ||
      matchesSelectorRule(element)
    )
      return null;
    const span = out.open();
    const { pieces } = out;
    return (stopped) => {
      out.close(span);
      const empty = out.pieces === pieces;
      if (empty && (stopped || !isVisible(element))) return;
      const label = empty ? nameOf(element) : null;
      this.size += href.length;
      this.found.push({ start: empty ? span.end : span.start, end: span.end, href, label });
    };
  }
}

function linkUrl(element: Element): string {
  if (element instanceof HTMLAnchorElement) return stripMarks(element.href);
  if (!(element instanceof SVGAElement) || element.href.baseVal === "") return "";
  try {
    return new URL(element.href.baseVal, element.baseURI).href;
  } catch {
    return "";
  }
}
