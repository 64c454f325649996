// A read: the document's text from its start, and what the host needs to know about it.

import type { Content, Link, Sparse } from "../../shared/wire";
import { nameOf } from "../elements";
import { overlaps, viewportArea } from "./area";
import { attributeOf, boxOf, metaOf } from "./dom";
import { cut } from "./excerpt";
import { layoutOfRead } from "./frames";
import type { Look } from "./look";
import { revision } from "./revision";
import { REDACTED, isRedacted, matchesRule, unmarked } from "./rules";
import { isVisible } from "./sight";
import type { Closer } from "./structure";
import { Walk } from "./walk";

export function read(budget: number, withLinks: boolean, timeMs: number): Content {
  const current = revision();
  const links = new Links();
  const walk: Walk = new Walk({
    budget,
    formatted: true,
    once: true,
    timeMs,
    onElement: withLinks ? (look) => links.open(look, walk) : undefined,
  });
  const root = document.documentElement as HTMLElement | null;
  const finished = !root || walk.within(root);
  const text = cut(walk.out.text, budget + 1 + SLACK);
  const complete = finished && text.length === walk.out.text.length;
  const clamp = <T extends { start: number; end: number }>(spans: T[]): T[] =>
    spans
      .filter(({ start }) => start <= text.length)
      .map((span) => ({ ...span, end: Math.min(span.end, text.length) }));
  return {
    revision: current,
    layout: layoutOfRead(walk.slots.filter(({ at }) => at <= text.length)),
    language: unmarked(cut((root && attributeOf(root, "lang")) ?? "", MAX_LANGUAGE)),
    description: description(),
    text,
    complete,
    estimate: complete ? text.length : estimate(text.length, walk.reached),
    headings: clamp(walk.structure.headings),
    links: clamp(links.found),
    hidden: walk.hidden,
    sparse: complete ? sparse(text) : null,
  };
}

/** How far the text may run past the budget. */
const SLACK = 1000;
const MAX_LANGUAGE = 100;
/** Far more than is shown, so that the sanitizer sees the whole of a secret at the host's cut. */
const MAX_DESCRIPTION = 5000;
const MAX_LINKS = 20_000;
const MAX_HREF = 20_000;
const MAX_HREFS = 4_000_000;
const LITTLE_TEXT = 200;

class Links {
  readonly found: Link[] = [];
  private size = 0;

  open({ element, tag }: Look, { out }: Walk): Closer | null {
    if (tag !== "a" || this.found.length >= MAX_LINKS || this.size > MAX_HREFS) return null;
    const href = hrefOf(element);
    if (
      href === "" ||
      href.length > MAX_HREF ||
      href.startsWith("javascript:") ||
      matchesRule(element)
    )
      return null;
    const span = out.open();
    return (stopped) => {
      out.close(span);
      const empty = span.start < 0;
      if (empty && (stopped || !isVisible(element))) return;
      const label = empty ? nameOf(element) : null;
      this.size += href.length;
      this.found.push({ start: empty ? span.end : span.start, end: span.end, href, label });
    };
  }
}

function hrefOf(element: Element): string {
  if (element instanceof HTMLAnchorElement) return unmarked(element.href);
  if (!(element instanceof SVGAElement) || element.href.baseVal === "") return "";
  try {
    return new URL(element.href.baseVal, element.baseURI).href;
  } catch {
    return "";
  }
}

function description(): string {
  const meta = metaOf('[name="description" i]') ?? metaOf('[property="og:description"]');
  if (!meta) return "";
  return isRedacted(meta)
    ? REDACTED
    : unmarked(cut(meta.getAttribute("content") ?? "", MAX_DESCRIPTION));
}

/** Scales the length so far by how far down the page it reaches. Hidden text plays no part. */
function estimate(length: number, reached: Element | null): number {
  const height = document.scrollingElement?.scrollHeight ?? 0;
  const depth = reached ? boxOf(reached).top + scrollY : 0;
  const guess = depth > 0 && depth < height ? (length * height) / depth : length * 2;
  return Math.min(Math.max(Math.round(guess), length + 1), 2 ** 31);
}

function sparse(text: string): Sparse | null {
  const type = document.contentType;
  if (type === "application/pdf") return "pdf";
  if (/^(?:image|video|audio)\//.test(type) && type !== "image/svg+xml") return "media";
  if (document.readyState === "loading") return "loading";
  // A canvas app has menus and toolbars, so it may have more than a little text.
  if (text.length < LITTLE_TEXT * 10 && fillsView("canvas")) return "canvas";
  if (text.length >= LITTLE_TEXT) return null;
  if (fillsView('[type="application/pdf"], iframe[src$=".pdf" i]')) return "pdf";
  if (fillsView("video, img")) return "media";
  return document.readyState === "complete" ? null : "loading";
}

function fillsView(selector: string): boolean {
  const view = viewportArea();
  return [...document.querySelectorAll(selector)]
    .slice(0, 100)
    .some(
      (element) =>
        overlaps(boxOf(element), view, view.right * 0.4, view.bottom * 0.4) && isVisible(element),
    );
}
