// Reads the document's text from its start, with its headings, links and frames.

import type { Content, Inquiry, Sparse } from "../../shared/wire";
import { attributeOf, boxOf, metaOf } from "../dom/native";
import { revision } from "../dom/revision";
import { isRedacted, REDACTED, stripMarks } from "../dom/selector-rules";
import { elementIn } from "../elements/handles";
import { viewportRect } from "../visibility/overflow";
import { overlaps } from "../visibility/rect";
import type { RenderState } from "../visibility/render-state";
import type { OnLeave } from "../visibility/text/markdown";
import { truncate } from "../visibility/text/truncate";
import { TextWalker } from "../visibility/text/walker";
import { isVisible } from "../visibility/visibility";
import { Controls } from "./controls";
import { layoutOfRead } from "./layout";
import { Links } from "./links";
import { isPdfRedacted, showsPdf } from "./pdf";

export function read(inquiry: Extract<Inquiry, { type: "read" }>): Content {
  const { budget, timeMs } = inquiry;
  const current = revision();
  const links = new Links();
  const target = inquiry.target && elementIn(inquiry.target);
  let targetSpan: Content["target"] = null;
  const openTarget = (): OnLeave => {
    const start = walker.out.text.length;
    return () => (targetSpan = [start, walker.out.text.length]);
  };
  const onElement = (state: RenderState): OnLeave | null => {
    const steps = [
      inquiry.links && links.open(state, walker),
      inquiry.controls && controls.open(state.element),
      state.element === target && openTarget(),
    ].filter((step) => typeof step === "function");
    if (steps.length === 0) return null;
    return (stopped) => {
      for (const step of steps) step(stopped);
    };
  };
  const walker: TextWalker = new TextWalker({
    budget,
    formatted: true,
    marks: "all",
    once: true,
    timeMs,
    onElement: inquiry.links || inquiry.controls || target ? onElement : undefined,
    onHidden: (element) => {
      if (inquiry.controls) controls.skip(element);
    },
  });
  const controls = new Controls(walker.out);
  const root = document.documentElement as HTMLElement | null;
  const finished = !root || walker.within(root);
  const whole = isPdfRedacted() ? REDACTED : walker.out.text;
  const text = truncate(whole, budget + 1 + SLACK);
  const complete = finished && text.length === whole.length;
  const clamp = <T extends { start: number; end: number }>(spans: T[]): T[] =>
    spans
      .filter(({ start }) => start <= text.length)
      .map((span) => ({ ...span, end: Math.min(span.end, text.length) }));
  return {
    revision: current,
    layout: layoutOfRead(walker.slots.filter(({ at }) => at <= text.length)),
    language: stripMarks(truncate((root && attributeOf(root, "lang")) ?? "", MAX_LANGUAGE)),
    description: description(),
    text,
    complete,
    estimate: complete ? text.length : estimate(text.length, walker.lastElement),
    headings: clamp(walker.markdown.headings),
    links: clamp(links.found),
    controls: controls.found.filter(({ end }) => end <= text.length),
    target: targetSpan,
    hidden: walker.hidden,
    sparse: complete ? sparse(text) : null,
    omitted: [...walker.omitted],
  };
}

/** How far the text may run past the budget. */
const SLACK = 1000;
const MAX_LANGUAGE = 100;
/** Far more than is shown, so that the sanitizer sees the whole of a secret at the host's cut. */
const MAX_DESCRIPTION = 5000;

const LITTLE_TEXT = 200;

function description(): string {
  const meta = metaOf('[name="description" i]') ?? metaOf('[property="og:description"]');
  if (!meta) return "";
  return isRedacted(meta)
    ? REDACTED
    : stripMarks(truncate(meta.getAttribute("content") ?? "", MAX_DESCRIPTION));
}

/** Estimates the full length from how far down the page the read got. Hidden text has no effect. */
function estimate(length: number, lastElement: Element | null): number {
  const height = document.scrollingElement?.scrollHeight ?? 0;
  const depth = lastElement ? boxOf(lastElement).top + scrollY : 0;
  const guess = depth > 0 && depth < height ? (length * height) / depth : length * 2;
  return Math.min(Math.max(Math.round(guess), length + 1), 2 ** 31);
}

function sparse(text: string): Sparse | null {
  const type = document.contentType;
  if (showsPdf()) return isPdfRedacted() ? null : "pdf";
  if (/^(?:image|video|audio)\//.test(type) && type !== "image/svg+xml") return "media";
  if (document.readyState === "loading") return "loading";
  // A canvas app has menus and toolbars, so it may have more than a little text.
  if (text.length < LITTLE_TEXT * 10 && fillsView("canvas")) return "canvas";
  if (text.length >= LITTLE_TEXT) return null;
  if (fillsView("video, img")) return "media";
  return document.readyState === "complete" ? null : "loading";
}

function fillsView(selector: string): boolean {
  const view = viewportRect();
  return [...document.querySelectorAll(selector)]
    .slice(0, 100)
    .some(
      (element) =>
        overlaps(boxOf(element), view, view.right * 0.4, view.bottom * 0.4) && isVisible(element),
    );
}
