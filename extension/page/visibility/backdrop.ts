// The backdrop of an element: the colours that its own and its ancestors' backgrounds paint behind
// it.

import { domCached } from "../dom/dom-cache";
import { metaOf } from "../dom/native";
import type { Background } from "./background";
import { type Color, colorsIn, composite, hasContrast, parseColor, TRANSPARENT } from "./color";
import type { Backdrop, RenderState } from "./render-state";

export function backdropOf(state: RenderState): Backdrop {
  if (state.backdrop) return state.backdrop;
  const path = [state];
  let above = state.parent;
  for (; above && !above.backdrop; above = above.parent) path.push(above);
  let backdrop = above?.backdrop ?? canvasBackdrop();
  for (let at = path.pop(); at; at = path.pop()) {
    // The root's background, or else the body's, fills the whole canvas.
    // https://drafts.csswg.org/css-backgrounds/#special-backgrounds
    const fillsCanvas = !at.parent || (at.tag === "body" && !at.parent.parent && !backdrop.under);
    if (at.display !== "contents")
      backdrop = withBackground(at.cachedStyle.background, backdrop, fillsCanvas ? null : at);
    at.backdrop = backdrop;
  }
  return backdrop;
}

/** The backdrop that results from painting a background over `under`. */
export function withBackground(
  { color, image, clipsToText, sized }: Background,
  under: Backdrop,
  owner: RenderState | null,
): Backdrop {
  if (color[3] === 0 && image === "none") return under;
  if (color[3] === 1 && image === "none" && !clipsToText)
    return { colors: [color], hasImage: false, textColors: [], owner, under };
  const isImage = /(?:url|paint|image-set)\(/.test(image);
  const stops = image === "none" || isImage ? [] : colorsIn(image).slice(0, MAX_COLORS);
  if (clipsToText) {
    return { ...under, textColors: isImage ? [BLACK, WHITE] : [color, ...stops] };
  }
  const base = color[3] === 1 ? [color] : under.colors.map((below) => composite(color, below));
  let colors = stops.flatMap((stop) => base.map((below) => composite(stop, below)));
  // A gradient with a `background-size`, such as an underline, covers only part of the box.
  if (stops.length === 0 || sized) colors = [...base, ...colors];
  const covers = color[3] === 1 || (stops.length > 0 && stops.every((stop) => stop[3] === 1));
  const hasImage = isImage || (under.hasImage && !covers);
  return {
    colors: colors.slice(0, MAX_COLORS),
    hasImage,
    textColors: covers ? [] : under.textColors,
    owner,
    under,
  };
}

export function svgPaintColor(style: CSSStyleDeclaration, kind: "fill" | "stroke"): Color {
  const paint = style.getPropertyValue(kind);
  if (paint === "none") return TRANSPARENT;
  // The colours of a gradient or pattern are unknown. Mid grey contrasts with most backdrops.
  const [red, green, blue, alpha] = paint.startsWith("url(")
    ? [128, 128, 128, 1]
    : parseColor(paint);
  return [red, green, blue, alpha * Number(style.getPropertyValue(`${kind}-opacity`))];
}

const WHITE: Color = [255, 255, 255, 1];
const BLACK: Color = [0, 0, 0, 1];
const DARK_CANVAS: Color = [18, 18, 18, 1];
const MAX_COLORS = 16;

const canvasBackdrop = domCached((): Backdrop => {
  const meta = metaOf('[name="color-scheme" i]')?.getAttribute("content");
  const set = getComputedStyle(document.documentElement).colorScheme;
  const scheme = set === "normal" ? (meta ?? "") : set;
  const dark =
    scheme.includes("dark") &&
    (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  return {
    colors: [dark ? DARK_CANVAS : colorBehindFrame()],
    hasImage: false,
    textColors: [],
    owner: null,
    under: null,
  };
});

/** A frame's canvas is transparent, so its parent's background shows through. */
function colorBehindFrame(): Color {
  if (window.parent === window) return WHITE;
  for (let at = frameElement; at; at = Reflect.get(Element.prototype, "parentElement", at)) {
    const color = parseColor(getComputedStyle(at).backgroundColor);
    if (color[3] > 0.5) return composite(color, WHITE);
  }
  if (frameElement) return WHITE;
  // A cross-origin parent's background is unknown, so infer it from the frame's default text
  // colour.
  const textColor = parseColor(
    getComputedStyle(document.querySelector("body") ?? document.documentElement).color,
  );
  return hasContrast(textColor, WHITE, 0.25) ? WHITE : DARK_CANVAS;
}
