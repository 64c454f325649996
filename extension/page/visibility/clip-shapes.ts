// The rectangles that the `clip` and `clip-path` properties leave visible.
// https://drafts.fxtf.org/css-masking/#clipping-paths

import { EMPTY_RECT, type Rect } from "./rect";

/** The part of a box that a computed `clip` leaves visible. */
export function clipRect(clip: string, box: Rect): Rect {
  const [top, right, bottom, left] = clip.slice("rect(".length, -1).split(/,? /).map(parseFloat);
  const edge = (from: number, by: number | undefined, auto: number): number =>
    by === undefined || Number.isNaN(by) ? auto : from + by;
  return {
    left: edge(box.left, left, box.left),
    top: edge(box.top, top, box.top),
    right: edge(box.left, right, box.right),
    bottom: edge(box.top, bottom, box.bottom),
  };
}

/** The bounding box of a computed `clip-path`. An unsupported shape counts as the whole box. */
export function clipPathRect(clipPath: string, box: DOMRect): Rect {
  const [, shape, inside = ""] = /^(\w+)\((.*)\)/.exec(clipPath) ?? [];
  const terms = (text: string): string[] => text.match(/calc\([^()]*\)|[^\s,]+/g) ?? [];
  const x = (term = "50%"): number => toPixels(term, box.width);
  const y = (term = "50%"): number => toPixels(term, box.height);
  let edges = [0, 0, box.width, box.height];
  if (shape === "inset") {
    const [top, right = top, bottom = top, left = right] = terms(inside.split(" round ")[0] ?? "");
    edges = [x(left), y(top), box.width - x(right), box.height - y(bottom)];
  } else if (shape === "circle" || shape === "ellipse") {
    const [radii = [], centre = []] = inside.split(/\bat /).map(terms);
    const diagonal = Math.hypot(box.width, box.height) / Math.SQRT2;
    const across = toPixels(radii[0] ?? "", shape === "circle" ? diagonal : box.width);
    const down = shape === "circle" ? across : y(radii[1]);
    edges = [
      x(centre[0]) - across,
      y(centre[1]) - down,
      x(centre[0]) + across,
      y(centre[1]) + down,
    ];
  } else if (shape === "polygon") {
    const all = terms(inside.replace(/^(?:evenodd|nonzero),/, "")).slice(0, 1000);
    const xs = all.filter((_, index) => index % 2 === 0).map((term) => x(term));
    const ys = all.filter((_, index) => index % 2 === 1).map((term) => y(term));
    if (polygonAreaBound(xs, ys) < 1) return EMPTY_RECT;
    edges = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  } else if (shape === "path" && !/[1-9]/.test(inside)) {
    return EMPTY_RECT;
  }
  if (edges.some(Number.isNaN)) return box;
  const [left = 0, top = 0, right = 0, bottom = 0] = edges;
  return {
    left: box.left + left,
    top: box.top + top,
    right: box.left + right,
    bottom: box.top + bottom,
  };
}

/** A computed length, percentage or sum of both, in pixels. NaN for a keyword. */
function toPixels(term: string, whole: number): number {
  const parts = [...term.replace(/([+-]) /g, "$1").matchAll(/([+-]?[\d.]+(?:e[+-]?\d+)?)(%|px)/g)];
  if (parts.length === 0) return NaN;
  return parts.reduce((sum, [, n, unit]) => sum + Number(n) * (unit === "%" ? whole / 100 : 1), 0);
}

/** An upper bound on a polygon's area, which is zero only if its points lie on a line. */
function polygonAreaBound(xs: number[], ys: number[]): number {
  const [x0 = 0, y0 = 0] = [xs[0], ys[0]];
  return xs.reduce((sum, x, index) => {
    const [y = y0, nextX = x0, nextY = y0] = [ys[index], xs[index + 1], ys[index + 1]];
    return sum + Math.abs((x - x0) * (nextY - y0) - (nextX - x0) * (y - y0)) / 2;
  }, 0);
}
