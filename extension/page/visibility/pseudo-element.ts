// Decides whether a person could see a pseudo-element. The DOM gives no box for one, so its box is
// worked out from its style and its host's box, and then judged as any element's.

import { hasLayoutBox, scrollMetric } from "../dom/native";
import { isLegible } from "./legibility";
import { contains, overlaps, type Rect } from "./rect";
import { RenderState } from "./render-state";

export type Pseudo = "::before" | "::after" | "::marker";

/** `unsure`: some of its host is clipped away, and the text may be in that part. */
export type PseudoVisibility = "visible" | "hidden" | "unsure";

/** Null if it has no box, or nothing of it shows. */
export function pseudoState(host: RenderState, style: CSSStyleDeclaration): RenderState | null {
  let boxed = host;
  while (boxed.display === "contents" && boxed.parent) boxed = boxed.parent;
  if (style.display === "none" || host.contentsHidden || !hasLayoutBox(boxed.element)) return null;
  const box = moved(isOutOfFlow(style) ? positionedBox(host, style) : flowBox(boxed, style), style);
  const state = new RenderState(host.element, "", host, { style, box });
  const shows = !state.hidden && state.cachedStyle.visible && overlaps(box, state.boxClip, 1, 1);
  return shows ? state : null;
}

/** Whether `length` characters in the pseudo-element can be read. */
export function textVisibility(
  state: RenderState,
  pseudo: Pseudo,
  length: number,
): PseudoVisibility {
  const { style, box, contentClip } = state;
  const fontSize = pixels(style.fontSize);
  const size = fontSize * scaleOf(state);
  if (size < MIN_FONT_SIZE || pixels(style.letterSpacing) < -fontSize / 4) return "hidden";
  const left = box.left + (style.display === "inline" ? 0 : lengthIn(style.textIndent, box.width));
  const line = { left, top: box.top, right: left + (length * size) / 2, bottom: box.top + size };
  const all = {
    left,
    top: box.top,
    right: Math.max(box.right, left + size / 2),
    bottom: Math.max(box.bottom, line.bottom),
  };
  if (state.contentsHidden || !overlaps(all, contentClip, 2, MIN_FONT_SIZE)) return "hidden";
  if (!isLegible(state, all)) return "hidden";
  const isSized = style.width !== "auto";
  const room = isSized
    ? pixels(style.width) * Math.max(pixels(style.height), size)
    : (all.right - left) * (all.bottom - all.top);
  const fits = room >= (length * size * size) / 5;
  if (fits && contains(contentClip, all, SLACK)) return "visible";
  const startsBox = pseudo !== "::after" || isOutOfFlow(style) || length <= 2;
  if (startsBox && contains(contentClip, line, SLACK)) return "visible";
  return overlaps(line, contentClip, 2, 2) || !startsBox ? "unsure" : "hidden";
}

export function isOutOfFlow({ position }: CSSStyleDeclaration): boolean {
  return position === "absolute" || position === "fixed";
}

/** In pixels. */
const MIN_FONT_SIZE = 4.5;
const SLACK = 3;

/** Somewhere in its host's content, which may overflow the host. */
function flowBox(host: RenderState, style: CSSStyleDeclaration): DOMRect {
  const { box, element } = host;
  let [left, top, right, bottom] = [box.left, box.top, box.right, box.bottom];
  if (host.display !== "inline") {
    right = Math.max(right, left + scrollMetric(element, "scrollWidth"));
    bottom = Math.max(bottom, top + scrollMetric(element, "scrollHeight"));
    left += pixels(host.style.paddingLeft);
    top += pixels(host.style.paddingTop);
    if (style.display.startsWith("inline")) left += lengthIn(host.style.textIndent, box.width);
  }
  const { marginLeft, marginTop } = style;
  const relative = style.position === "relative";
  const x = Math.min(pixels(marginLeft), 0) + (relative ? pixels(style.left) : 0);
  const y = Math.min(pixels(marginTop), 0) + (relative ? pixels(style.top) : 0);
  const clips = style.overflow !== "visible" && style.width !== "auto";
  const size = clips ? outerSize(style) : [Math.max(right - left, 1), Math.max(bottom - top, 1)];
  // A very wide indent moves the text, and does not widen it.
  return new DOMRect(left + x, top + y, Math.min(size[0] ?? 0, right - box.left + 1), size[1]);
}

/** Chrome resolves a positioned box's offsets and size to pixels. */
function positionedBox(host: RenderState, style: CSSStyleDeclaration): DOMRect {
  const fixed = style.position === "fixed";
  const block = host.containingBlock(fixed ? "fixed" : "absolute");
  const origin: Pick<Rect, "left" | "top"> =
    block?.box ?? (fixed ? { left: 0, top: 0 } : { left: -scrollX, top: -scrollY });
  return new DOMRect(
    origin.left + pixels(style.left) + pixels(style.marginLeft),
    origin.top + pixels(style.top) + pixels(style.marginTop),
    ...outerSize(style),
  );
}

function outerSize(style: CSSStyleDeclaration): [number, number] {
  const padded = style.boxSizing === "content-box";
  return [
    pixels(style.width) + (padded ? pixels(style.paddingLeft) + pixels(style.paddingRight) : 0),
    pixels(style.height) + (padded ? pixels(style.paddingTop) + pixels(style.paddingBottom) : 0),
  ];
}

function moved(box: DOMRect, style: CSSStyleDeclaration): DOMRect {
  if (style.display === "inline") return box;
  const { e, f } = new DOMMatrix(style.transform);
  const [x = "", y = ""] = style.translate.split(" ");
  const [width, height] = outerSize(style);
  box.x += e + lengthIn(x, width);
  box.y += f + lengthIn(y, height);
  return box;
}

/** How much transforms and zoom shrink it, in the direction that shrinks most. */
function scaleOf(state: RenderState): number {
  const path: RenderState[] = [];
  let above: RenderState | null = state;
  for (; above?.totalScale === null; above = above.parent) path.push(above);
  let scale = above?.totalScale ?? 1;
  for (const at of path.reverse()) at.totalScale = scale *= ownScale(at);
  return scale;
}

function ownScale({ style, display }: RenderState): number {
  const zoom = Number(style.getPropertyValue("zoom")) || 1;
  if (display === "inline") return zoom;
  const factors = style.scale === "none" ? [1] : style.scale.split(" ").map(Number);
  // A turn about the x or y axis may show it edge on.
  const turn = /^(?:[xy]|\S+ \S+ \S+) (\S+)deg$/.exec(style.rotate)?.[1] ?? 0;
  let scale = zoom * Math.min(...factors.map(Math.abs));
  scale *= Math.abs(Math.cos((Number(turn) * Math.PI) / 180));
  if (style.transform === "none") return scale;
  const { a, b, c, d } = new DOMMatrix(style.transform);
  return scale * (Math.abs(a * d - b * c) / Math.max(Math.hypot(a, b), Math.hypot(c, d)) || 0);
}

function lengthIn(length: string, whole: number): number {
  return length.endsWith("%") ? (pixels(length) * whole) / 100 : pixels(length);
}

function pixels(length: string): number {
  return parseFloat(length) || 0;
}
