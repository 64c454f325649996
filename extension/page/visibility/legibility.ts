// Whether text has enough contrast with what is painted behind it.

import { backdropOf, svgPaintColor } from "./backdrop";
import { layersBehind } from "./backdrop-layers";
import { type Color, colorsIn, filterColor, hasContrast, MIN_OPACITY } from "./color";
import { isCovered, underlayAt } from "./occlusion";
import { overlaps, type Rect } from "./rect";
import type { Backdrop, RenderState } from "./render-state";

/** Whether the element's text, drawn at `where`, is uncovered and contrasts with its backdrop. */
export function isLegible(state: RenderState, where: Rect): boolean {
  if (isCovered(state, where)) return false;
  const inSvg = SVG_TEXT.has(state.tag) && state.element instanceof SVGElement;
  const fill = inSvg ? svgPaintColor(state.style, "fill") : state.cachedStyle.textColor;
  const backdrop = backdropAt(state, where, fill);
  if (contrastsWith(fill, backdrop, state)) return true;

  // The remaining cases are rare, so they may be slow.
  if (backdrop.textColors.some((textColor) => contrastsWith(textColor, backdrop, state)))
    return true;
  const textColors = [
    fill,
    ...(inSvg ? [svgPaintColor(state.style, "stroke")] : outlinesOf(state)),
  ];
  if (textColors.every((textColor) => textColor[3] * state.opacity < MIN_OPACITY)) return false;
  const isLegibleOn = (layer: Backdrop): boolean =>
    textColors.some((textColor) => contrastsWith(textColor, layer, state));
  return (
    isLegibleOn(backdrop) ||
    isBlended(state, backdrop) ||
    (layersBehind(state, backdrop, where)?.some(isLegibleOn) ?? true)
  );
}

const SVG_TEXT = new Set(["text", "tspan", "textPath", "a"]);
/** How many nested backgrounds, filters or blends are followed. */
const MAX_DEPTH = 8;

function contrastsWith(textColor: Color, backdrop: Backdrop, state: RenderState): boolean {
  if (backdrop.hasImage) return textColor[3] * state.opacity >= MIN_OPACITY;
  const seen = filtered(textColor, state);
  for (const color of backdrop.colors) {
    if (hasContrast(seen, filtered(color, backdrop.owner ?? rootFilter(state)), state.opacity))
      return true;
  }
  return false;
}

/** A colour that this element paints, after its own filter and its ancestors'. */
function filtered(color: Color, state: RenderState | null): Color {
  let left = MAX_DEPTH;
  for (let at = state?.filtered; at && left-- > 0; at = at.parent?.filtered)
    color = filterColor(color, at.cachedStyle.filter);
  return color;
}

/** Only the root's filter applies to the canvas. */
function rootFilter(state: RenderState): RenderState | null {
  let at = state.filtered;
  while (at?.parent) at = at.parent.filtered;
  return at;
}

/**
 * The backdrop at `where`. The text may lie outside an ancestor's background, or on a sibling's.
 */
function backdropAt(state: RenderState, where: Rect, textColor: Color): Backdrop {
  const underlay = underlayAt(state, where);
  if (underlay) return backdropOf(underlay);
  let backdrop = backdropOf(state);
  for (let left = MAX_DEPTH; backdrop.owner && backdrop.under && left > 0; left--) {
    // Text in a scroll container can be scrolled onto its background, wherever it is now. Measuring
    // a box is slow, so do it only if the result depends on it.
    if (
      backdrop.owner.boxClip !== state.contentClip ||
      contrastsWith(textColor, backdrop, state) === contrastsWith(textColor, backdrop.under, state)
    )
      break;
    if (overlaps(backdrop.owner.box, where, 1, 2)) break;
    backdrop = backdrop.under;
  }
  return backdrop;
}

function outlinesOf({ style, filtered }: RenderState): Color[] {
  const stroked = parseFloat(style.getPropertyValue("-webkit-text-stroke-width")) > 0;
  const stroke = stroked ? style.getPropertyValue("-webkit-text-stroke-color") : "";
  return colorsIn(`${style.textShadow} ${stroke} ${filtered?.cachedStyle.filter ?? ""}`);
}

/** These blend modes make text legible even if it has the backdrop's colour. */
function isBlended(state: RenderState, { owner }: Backdrop): boolean {
  let left = MAX_DEPTH;
  for (let at: RenderState | null = state; at && at !== owner && left-- > 0; at = at.parent) {
    if (/difference|exclusion/.test(at.style.mixBlendMode)) return true;
  }
  return false;
}
