// Decides whether an element shows a picture: an image, an icon, a shape or a patch of colour.

import { flatChildren } from "../dom/flat-tree";
import { isElement, isText, tagOf } from "../dom/native";
import { backdropOf, svgPaintColor } from "./backdrop";
import { type Color, hasContrast, parseColor } from "./color";
import { isCovered } from "./occlusion";
import { pseudoState, textVisibility } from "./pseudo-element";
import { overlaps } from "./rect";
import { childRenderState, type RenderState } from "./render-state";
import { visibleBox, visibleRuns } from "./visibility";

/** In pixels, each way. */
const MIN_PICTURE_SIZE = 5;

/** The element's box, if it is large enough and something is drawn in it. */
export function pictureBox(top: RenderState): DOMRect | null {
  const box = visibleBox(top, MIN_PICTURE_SIZE);
  if (!box || isCovered(top, box)) return null;
  const queue = [top];
  let left = MAX_DESCENDANTS;
  for (const state of queue) {
    if (state.hidden) continue;
    if (visibleBox(state, 1) && paints(state)) return box;
    for (const child of flatChildren(state.element)) {
      if (left-- <= 0) break;
      if (isElement(child)) queue.push(childRenderState(state, child, tagOf(child)));
      else if (isText(child) && /\S/.test(child.data)) {
        const end = Math.min(child.length, MAX_GLYPHS);
        if (visibleRuns(child, child.data, 0, end, state).length > 0) return box;
      }
    }
  }
  return null;
}

/** Whether nothing has been drawn on the canvas. */
export function isBlankCanvas(canvas: HTMLCanvasElement): boolean {
  const sample = new OffscreenCanvas(SAMPLE_SIZE, SAMPLE_SIZE).getContext("2d");
  if (!sample || canvas.width === 0 || canvas.height === 0) return true;
  sample.imageSmoothingQuality = "high";
  try {
    sample.drawImage(canvas, 0, 0, SAMPLE_SIZE, SAMPLE_SIZE);
    return sample.getImageData(0, 0, SAMPLE_SIZE, SAMPLE_SIZE).data.every((value) => value === 0);
  } catch {
    // It shows a picture from another origin.
    return false;
  }
}

const MAX_DESCENDANTS = 60;
const MAX_GLYPHS = 60;
const SAMPLE_SIZE = 64;
const IMAGES = new Set("img image canvas video use progress meter input".split(" "));
const SHAPES = new Set("rect circle ellipse path polygon polyline line".split(" "));

function paints(state: RenderState): boolean {
  const { tag, element, style } = state;
  if (IMAGES.has(tag)) return true;
  if (SHAPES.has(tag)) {
    // A mark may be drawn on another shape, whose colour is unknown here.
    const standsOut = (color: Color): boolean =>
      contrasts(color, state) || (color[3] > 0.5 && isOnShape(state));
    return standsOut(svgPaintColor(style, "fill")) || standsOut(svgPaintColor(style, "stroke"));
  }
  if (paintsBox(state)) return true;
  return (["::before", "::after"] as const).some((pseudo) => {
    const own = getComputedStyle(element, pseudo);
    const { content } = own;
    const drawn = content === "none" ? null : pseudoState(state, own);
    if (!drawn) return false;
    if (content.includes("url(") || paintsBox(drawn)) return true;
    return !/^" *"$/.test(content) && textVisibility(drawn, pseudo, 1) === "visible";
  });
}

function paintsBox(state: RenderState): boolean {
  const { color, image } = state.cachedStyle.background;
  if (image !== "none" || contrasts(color, state)) return true;
  const { style } = state;
  return (
    (parseFloat(style.borderTopWidth) > 0 && contrasts(parseColor(style.borderTopColor), state)) ||
    (parseFloat(style.borderLeftWidth) > 0 && contrasts(parseColor(style.borderLeftColor), state))
  );
}

function contrasts(color: Color, { parent, opacity }: RenderState): boolean {
  if (!parent || color[3] === 0) return false;
  const { colors, hasImage } = backdropOf(parent);
  return hasImage || colors.some((below) => hasContrast(color, below, opacity));
}

function isOnShape({ element, parent, box }: RenderState): boolean {
  const below = element.previousElementSibling;
  if (!below || !SHAPES.has(below.localName)) return false;
  const state = childRenderState(parent, below, below.localName);
  return overlaps(state.box, box, 1, 1) && contrasts(svgPaintColor(state.style, "fill"), state);
}
