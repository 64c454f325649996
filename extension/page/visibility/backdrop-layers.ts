// Finds what is painted behind a text other than its ancestors' backgrounds.

import { domCached } from "../dom/dom-cache";
import { flatFirst, flatNext, flatPrevious } from "../dom/flat-tree";
import { boxOf, isElement, tagOf } from "../dom/native";
import { svgPaintColor, withBackground } from "./backdrop";
import { backgroundOf } from "./background";
import { colorsIn, composite, MIN_OPACITY } from "./color";
import { contains, overlaps, type Rect } from "./rect";
import type { Backdrop, RenderState } from "./render-state";

/** Elements that may show any colours. */
export const IMAGE_TAGS = new Set("img image video canvas iframe embed object use".split(" "));

/**
 * The other backdrops at `where`: filled boxes beside the text's ancestors, and those ancestors'
 * pseudo-elements and inset shadows. Null if there is an image, whose colours are unknown.
 */
export function layersBehind(
  state: RenderState,
  backdrop: Backdrop,
  where: Rect,
): Backdrop[] | null {
  const x = (where.left + where.right) / 2;
  const y = (where.top + where.bottom) / 2;
  const middle = { left: x - 1, right: x + 1, top: y - 1, bottom: y + 1 };
  const layers: Backdrop[] = [];
  const add = (style: CSSStyleDeclaration): void => {
    const layer = withBackground(backgroundOf(style), backdrop, null);
    if (layer !== backdrop) layers.push(layer);
  };
  const addPseudos = (element: Element): void => {
    for (const pseudo of ["::before", "::after"]) {
      const style = getComputedStyle(element, pseudo);
      if (style.content === "none" || style.display === "none" || style.position === "static")
        continue;
      if (
        parseFloat(style.height) >= (where.bottom - where.top) / 2 ||
        parseFloat(style.height) >= 12
      )
        add(style);
    }
  };

  let left = MAX_BOXES;
  for (
    let at: RenderState | null = state, from: Node | null = null;
    at && left-- > 0;
    from = at.element, at = at.parent
  ) {
    addPseudos(at.element);
    if (at.style.boxShadow.includes("inset") && /[1-9]\d+px inset/.test(at.style.boxShadow)) {
      layers.push({ ...backdrop, colors: colorsIn(at.style.boxShadow) });
    }
    const queue = neighbours(at.element, from);
    for (let element = queue.pop(); element && left-- > 0; element = queue.pop()) {
      const box = cachedBox(element);
      const here = overlaps(box, middle, 1, 1);
      // A zero-sized box may still have positioned children that cover the point.
      if (!here && box.width > 0 && box.height > 0) continue;
      const style = getComputedStyle(element);
      if (style.display === "none" || Number(style.opacity) < MIN_OPACITY) continue;
      if (here && style.visibility === "visible") {
        const tag = tagOf(element);
        if (IMAGE_TAGS.has(tag)) return null;
        if (SVG_SHAPES.has(tag)) {
          const fill = svgPaintColor(style, "fill");
          layers.push({
            ...backdrop,
            colors: backdrop.colors.map((below) => composite(fill, below)),
          });
        }
        add(style);
        addPseudos(element);
      }
      queue.push(...neighbours(element, null));
    }
    // Nothing shows through an opaque background.
    if (at.cachedStyle.background.color[3] === 1 && contains(at.box, middle, 0)) break;
  }
  return layers;
}

/** How many boxes one search looks at, and how many nodes on each side of a box. */
const MAX_BOXES = 600;
const MAX_NEIGHBOURS = 24;

const SVG_SHAPES = new Set(["rect", "circle", "ellipse", "path", "polygon", "polyline"]);

const boxes = domCached(() => new Map<Element, DOMRect>());

/** The parent's first child elements, and those on either side of `around`. */
function neighbours(parent: Element, around: Node | null): Element[] {
  const found = new Set<Element>();
  const gather = (start: Node | null, step: typeof flatNext): void => {
    let left = MAX_NEIGHBOURS;
    for (let node = start; node && left-- > 0; node = step(node, parent)) {
      if (node !== around && isElement(node)) found.add(node);
    }
  };
  gather(flatFirst(parent), flatNext);
  gather(around, flatPrevious);
  gather(around, flatNext);
  return [...found];
}

function cachedBox(element: Element): DOMRect {
  const known = boxes();
  let box = known.get(element);
  if (!box) known.set(element, (box = boxOf(element)));
  return box;
}
