// The labels of pictures, icons and chart marks. Nobody sees a label's text, so there are bounds on it.

import type { Omitted } from "../../../shared/wire";
import { flatChildren } from "../../dom/flat-tree";
import { attributeOf, isElement, isText, matches, nativeProperty } from "../../dom/native";
import { isRedacted, REDACTED, stripMarks } from "../../dom/selector-rules";
import type { Rect } from "../rect";
import type { RenderState } from "../render-state";
import { isVisible } from "../visibility";
import { truncate } from "./truncate";
import type { TextWriter } from "./writer";

/** The host shows this much of a label. It gets more, so that it sees a secret at the cut whole. */
const MAX_SHOWN = 100;
const MAX_SENT = 600;
/** In one frame: the characters of different labels, and of all labels with their repeats. */
const MAX_DISTINCT = 4000;
const MAX_TOTAL = 20_000;
const MAX_FALLBACK_NODES = 2000;

export class LabelWriter {
  /** How many labels have been offered, and the last of them. */
  count = 0;
  last = "";
  private readonly written = new Set<string>();
  private distinct = 0;
  private total = 0;

  constructor(
    private readonly out: TextWriter,
    private readonly omitted: Set<Omitted>,
  ) {}

  write(label: string, box: Rect): void {
    const text = truncate(label, MAX_SENT);
    const length = Math.min(text.length, MAX_SHOWN);
    const distinct = this.distinct + (this.written.has(text) ? 0 : length);
    const fits = distinct <= MAX_DISTINCT && this.total + length <= MAX_TOTAL;
    this.count++;
    this.last = label;
    if (!fits || text.length > MAX_SHOWN) this.omitted.add("labels");
    if (!fits) return;
    this.written.add(text);
    this.distinct = distinct;
    this.total += length;
    this.out.writeLabel(text, box);
  }
}

/** The element's own `aria-label`, `alt` or title. */
export function labelOf({ element, tag }: RenderState): string {
  const first = element instanceof SVGElement ? element.firstElementChild : null;
  const title = first?.localName === "title" && !isRedacted(first) ? first.textContent : null;
  return (
    tidy(attributeOf(element, "aria-label")) ||
    (tag === "img" || tag === "input" ? tidy(attributeOf(element, "alt")) : "") ||
    tidy(title) ||
    tidy(attributeOf(element, "title"))
  );
}

/** Whether the text is one emoji, or a few. */
export function isEmoji(text: string): boolean {
  return text.length <= 32 && EMOJI.test(text);
}

const EMOJI =
  /^(?:[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}\u{E0020}-\u{E007F}]|\u200D|\uFE0F|[\d#*]\uFE0F?\u20E3)+$/u;

/** Whether the visible text right beside the picture says the same as its label. */
export function repeatsNeighbour(element: Element, label: string): boolean {
  return (["nextSibling", "previousSibling"] as const).some((side) => {
    let node: Node | null = nativeProperty(element, side);
    if (node && isText(node) && node.data.trim() === "") node = node[side];
    if (!node) return false;
    const isLeaf = isElement(node) && nativeProperty(node, "childElementCount") === 0;
    if (!isText(node) && !isLeaf) return false;
    if (tidy(node.textContent).toLowerCase() !== label.toLowerCase()) return false;
    return !isElement(node) || (isVisible(node) && !isRedacted(node));
  });
}

/** A canvas's fallback content: a line for each row, item or paragraph. */
export function fallbackLines(canvas: Element): { lines: string[]; complete: boolean } {
  let text = "";
  let left = MAX_FALLBACK_NODES;
  const visit = (parent: Element): void => {
    for (const child of flatChildren(parent)) {
      if (left-- <= 0) return;
      if (isText(child)) text += stripMarks(child.data.slice(0, MAX_SENT)).replace(/\s+/g, " ");
      if (!isElement(child) || matches(child, NOT_FALLBACK)) continue;
      const { display, visibility } = getComputedStyle(child);
      if (display === "none" || visibility === "hidden") continue;
      const edge = matches(child, LINES) ? "\n" : "";
      text += edge + (matches(child, ":is(td, th) + *") ? " | " : "");
      if (isRedacted(child)) text += REDACTED;
      else visit(child);
      text += edge;
    }
  };
  visit(canvas);
  const lines = text.split("\n").map((line) => line.replace(/ +/g, " ").trim());
  return { lines: lines.filter(Boolean), complete: left >= 0 };
}

const NOT_FALLBACK = "script, style, noscript, textarea, select, [contenteditable], [hidden]";
const LINES = "tr, li, p, div, dt, caption, br, button, h1, h2, h3, h4, h5, h6";

function tidy(text: string | null): string {
  if (!text) return "";
  return stripMarks(text.slice(0, MAX_SENT * 4))
    .replace(/\s+/g, " ")
    .trim();
}
