// The part of the page, or of a scroll container, that a person can bring into view.
// https://drafts.csswg.org/css-overflow/#scrollable

import { FALLBACK_SIZE, hasZeroViewport } from "../dom/fallback-size";
import { boxOf, hasLayoutBox, scrollMetric } from "../dom/native";
import { EMPTY_RECT, intersect, overlaps, type Rect } from "./rect";

/** Where a fixed element can be seen. */
export function viewportRect(): Rect {
  if (hasZeroViewport())
    return { left: 0, top: 0, right: FALLBACK_SIZE.width, bottom: FALLBACK_SIZE.height };
  // Unlike `innerWidth`, these leave out the scroll bars.
  const page = document.scrollingElement;
  const [right, bottom] = page ? [page.clientWidth, page.clientHeight] : [innerWidth, innerHeight];
  return { left: 0, top: 0, right, bottom };
}

/**
 * The element whose `overflow` applies to the viewport instead of its own box.
 * https://drafts.csswg.org/css-overflow/#overflow-propagation
 */
export function viewportOwner(): Element {
  const root = document.documentElement;
  const body = document.body as HTMLElement | null;
  return body && getComputedStyle(root).overflow === "visible" ? body : root;
}

/** What scrolling the page can bring into view. */
export function scrollablePageRect(owner: Element): Rect {
  const view = viewportRect();
  if (!overlaps(view, view, MIN_OPENING, MIN_OPENING)) return EMPTY_RECT;
  const page = document.scrollingElement ?? document.documentElement;
  const { overflowX, overflowY } = getComputedStyle(owner);
  const flow = getComputedStyle(document.querySelector("body") ?? page);
  const locked = (overflow: string): boolean => clips(overflow) && !hasOpenDialog();
  const fromRight = flow.direction === "rtl" || flow.writingMode.endsWith("-rl");
  const [left, right] = clips(overflowX)
    ? [0, view.right]
    : scrollRange(0, view.right, scrollX, scrollMetric(page, "scrollWidth"), fromRight);
  const [top, bottom] = locked(overflowY) ? [0, view.bottom] : [-scrollY, Infinity];
  return { left, top, right, bottom };
}

/** Where the content of a box that clips or scrolls can be seen. `outer` clips the box itself. */
export function scrollableRect(
  element: Element,
  style: CSSStyleDeclaration,
  outer: Rect,
  contained: boolean,
): Rect {
  const box = boxOf(element);
  const [x, y] = [style.overflowX, style.overflowY];
  const scrollport = intersect(outer, {
    left: x === "visible" && !contained ? -Infinity : box.left,
    right: x === "visible" && !contained ? Infinity : box.right,
    top: y === "visible" && !contained ? -Infinity : box.top,
    bottom: y === "visible" && !contained ? Infinity : box.bottom,
  });
  if (!overlaps(scrollport, scrollport, MIN_OPENING, MIN_OPENING)) return EMPTY_RECT;
  let { left, top, right, bottom } = scrollport;
  const width = scrollMetric(element, "scrollWidth");
  if (scrolls(x) && width > scrollMetric(element, "clientWidth")) {
    const fromRight =
      (style.direction === "rtl") !== (style.flexDirection === "row-reverse") ||
      style.writingMode.endsWith("-rl");
    [left, right] = scrollRange(
      box.left,
      box.right,
      scrollMetric(element, "scrollLeft"),
      width,
      fromRight,
    );
  }
  const height = scrollMetric(element, "scrollHeight");
  if (scrolls(y) && height > scrollMetric(element, "clientHeight")) {
    const fromBottom = style.flexDirection === "column-reverse";
    [top, bottom] = scrollRange(
      box.top,
      box.bottom,
      scrollMetric(element, "scrollTop"),
      height,
      fromBottom,
    );
  }
  return { left, top, right, bottom };
}

/** In pixels. Nothing can be read through a narrower opening. */
const MIN_OPENING = 3;

function scrolls(overflow: string): boolean {
  return overflow === "auto" || overflow === "scroll";
}

function clips(overflow: string): boolean {
  return overflow === "hidden" || overflow === "clip";
}

/** Pages often lock scrolling while a dialog is open. That does not make their text hidden. */
function hasOpenDialog(): boolean {
  const dialogs = document.querySelectorAll(
    'dialog, [role="dialog"], [role="alertdialog"], [aria-modal="true"]',
  );
  return [...dialogs].some(hasLayoutBox);
}

/**
 * Content before the scroll origin cannot be scrolled to. In a reversed flow the origin is at the
 * end.
 */
function scrollRange(
  start: number,
  end: number,
  scrolled: number,
  size: number,
  reversed: boolean,
): [number, number] {
  return reversed || scrolled < -1
    ? [end - scrolled - size - SCROLLBAR_WIDTH, end - scrolled]
    : [start - scrolled, Math.max(end, start - scrolled + size + SCROLLBAR_WIDTH)];
}

/** Allows for borders and a scroll bar, which the scroll size leaves out. */
const SCROLLBAR_WIDTH = 20;
