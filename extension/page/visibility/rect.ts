// Rectangles in viewport coordinates.

export interface Rect {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export const INFINITE_RECT: Rect = {
  left: -Infinity,
  top: -Infinity,
  right: Infinity,
  bottom: Infinity,
};

export const EMPTY_RECT: Rect = {
  left: Infinity,
  top: Infinity,
  right: -Infinity,
  bottom: -Infinity,
};

export function intersect(a: Rect, b: Rect): Rect {
  if (b === INFINITE_RECT) return a;
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** Whether the intersection has at least that width and height. */
export function overlaps(a: Rect, b: Rect, width: number, height: number): boolean {
  return (
    Math.min(a.right, b.right) - Math.max(a.left, b.left) >= width &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) >= height
  );
}

export function contains(outer: Rect, inner: Rect, slack: number): boolean {
  return (
    inner.left >= outer.left - slack &&
    inner.right <= outer.right + slack &&
    inner.top >= outer.top - slack &&
    inner.bottom <= outer.bottom + slack
  );
}
