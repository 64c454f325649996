// Finds the scroll container that an action means, and scrolls it.

import type { Key, Scrolled } from "../../shared/wire";
import { boxOf, isRootOrBody, nativeProperty } from "../dom/native";
import { closest, descendants, elementAt, inclusiveAncestors, isWithin } from "../dom/traversal";
import { visibleElementFor } from "../elements/retarget";
import type { ActionObserver } from "./action-observer";
import { fire } from "./events";
import { notActionable, type PinnedElement } from "./pinned-element";
import type { ActionReport } from "./report";
import { nextFrame } from "./wait";
import { type Delta, turnWheel, wheelTargetIn } from "./wheel";

/** A scroll container that fills this share of the viewport is the page's main one. */
const MAIN_VIEWPORT_SHARE = 0.4;
/** Chrome's steps for the arrow keys, in pixels, and for the page keys, in heights. */
const LINE = 40;
const PAGE = 0.875;

const VERTICAL = {
  delta: "deltaY",
  report: "scroll",
  edge: "top",
  offset: "scrollTop",
  size: "scrollHeight",
  viewSize: "clientHeight",
  overflow: "overflowY",
} as const;
const HORIZONTAL = {
  delta: "deltaX",
  report: "scrollX",
  edge: "left",
  offset: "scrollLeft",
  size: "scrollWidth",
  viewSize: "clientWidth",
  overflow: "overflowX",
} as const;
type Axis = typeof VERTICAL | typeof HORIZONTAL;

/**
 * Scrolls the element's scroll container, or the page's main one if there is no element. Each axis
 * may have its own, as in a data grid.
 */
export async function scroll(
  pinned: PinnedElement | null,
  delta: Delta,
  observer: ActionObserver,
): Promise<ActionReport> {
  const element = pinned?.element ?? null;
  if (element && !visibleElementFor(element)) throw notActionable("hidden");
  const axes = [VERTICAL, HORIZONTAL].filter((axis) => delta[axis.delta] !== 0);
  const report: ActionReport = {};
  for (const axis of axes.length > 0 ? axes : [VERTICAL]) {
    const scrolled = await scrollAlong(axis, element, delta[axis.delta]);
    if (scrolled) report[axis.report] = scrolled;
    report.changed ||= Boolean(scrolled?.moved);
  }
  await observer.settle();
  return report;
}

/** Null if the page took the wheel, and moved its content in a way that cannot be measured. */
async function scrollAlong(
  axis: Axis,
  element: Element | null,
  distance: number,
): Promise<Scrolled | null> {
  const container = scrollContainerOf(element, axis);
  const canScroll = rangeOf(container, axis) > 0;
  const isOwn = !element || isRootOrBody(element) || isWithin(container, element);
  if (distance === 0 || (canScroll && isOwn)) return scrollContainerBy(container, axis, distance);

  const target = wheelTargetIn((element && visibleElementFor(element)) ?? document.documentElement);
  const offsets = [...inclusiveAncestors(target)].map(
    (at) => [at, nativeProperty(at, axis.offset)] as const,
  );
  const boundary = container === viewportScroller() ? document.querySelector("body") : container;
  const delta = { deltaX: 0, deltaY: 0, [axis.delta]: distance };
  if (!turnWheel(target, delta, canScroll ? boundary : null)) {
    return scrollContainerBy(container, axis, distance);
  }
  await nextFrame();
  const moved = offsets.find(([at, before]) => nativeProperty(at, axis.offset) !== before);
  return moved ? measure(moved[0], axis, moved[1]) : null;
}

export function scrollByKey(focused: Element, { key, shift }: Key): ActionReport {
  const container = scrollContainerOf(focused, VERTICAL);
  const page = Math.round(nativeProperty(container, "clientHeight") * PAGE);
  const all = nativeProperty(container, "scrollHeight");
  const steps = new Map([
    [" ", shift ? -page : page],
    ["PageDown", page],
    ["PageUp", -page],
    ["ArrowDown", LINE],
    ["ArrowUp", -LINE],
    ["End", all],
    ["Home", -all],
  ]);
  const step = steps.get(key);
  const scrolled = step === undefined ? null : scrollContainerBy(container, VERTICAL, step);
  return scrolled?.moved ? { changed: true, scroll: scrolled } : {};
}

function scrollContainerBy(container: Element, axis: Axis, distance: number): Scrolled {
  const before = nativeProperty(container, axis.offset);
  const scrollBy: (options: ScrollToOptions) => void = nativeProperty(container, "scrollBy");
  scrollBy.call(container, { [axis.edge]: distance, behavior: "instant" });
  const scrolled = measure(container, axis, before);
  // Scroll events go out with the next frame, which a background tab never draws.
  if (scrolled.moved !== 0 && document.hidden) {
    const isWindow = container === viewportScroller();
    fire(isWindow ? document : container, new Event("scroll", { bubbles: isWindow }));
  }
  return scrolled;
}

function measure(container: Element, axis: Axis, before: number): Scrolled {
  const after = nativeProperty(container, axis.offset);
  const max = rangeOf(container, axis);
  const position = after < 0 || startsAtFarEnd(container, axis) ? max + after : after;
  return { moved: Math.round(after - before), position: Math.round(position), max };
}

/** In a chat's reversed column and in right-to-left text, offsets run from 0 downwards. */
function startsAtFarEnd(container: Element, axis: Axis): boolean {
  const { display, flexDirection, direction } = getComputedStyle(container);
  const flow = display.endsWith("flex") ? flexDirection : "";
  if (axis === VERTICAL) return flow === "column-reverse";
  return (direction === "rtl") !== (flow === "row-reverse");
}

function scrollContainerOf(element: Element | null, axis: Axis): Element {
  if (!element || isRootOrBody(element)) return mainScrollContainer(axis);
  if (scrolls(element, axis)) return element;
  // A caller names a dialog or panel by its outer element, but an inner one often scrolls.
  return (
    largestScrollContainerIn(element, axis) ??
    closest(element, (at) => scrolls(at, axis)) ??
    viewportScroller()
  );
}

function mainScrollContainer(axis: Axis): Element {
  const containers = [...inclusiveAncestors(elementAt(innerWidth / 2, innerHeight / 2))].filter(
    (at) => scrolls(at, axis),
  );
  const floats = (at: Element): boolean => getComputedStyle(at).position === "fixed";
  const main = containers.find(
    (container) => viewportShareOf(container) >= MAIN_VIEWPORT_SHARE || closest(container, floats),
  );
  if (main) return main;
  const page = viewportScroller();
  const pageScrolls = rangeOf(page, axis) > LINE && !overflowOfWindow(axis).match(/hidden|clip/);
  return pageScrolls ? page : (largestScrollContainerIn(document.documentElement, axis) ?? page);
}

function largestScrollContainerIn(top: Element, axis: Axis): Element | null {
  let largest: Element | null = null;
  for (const at of descendants(top, (each) => getComputedStyle(each).display === "none")) {
    if (
      scrolls(at, axis) &&
      visibleElementFor(at) &&
      (!largest || viewportShareOf(at) > viewportShareOf(largest))
    )
      largest = at;
  }
  return largest;
}

/** Whether a person could scroll the element's own box. */
function scrolls(element: Element, axis: Axis): boolean {
  if (element === document.documentElement || element === viewportScroller()) return false;
  if (!/auto|scroll/.test(getComputedStyle(element)[axis.overflow])) return false;
  // The body's overflow belongs to the window, unless the root has its own.
  if (isRootOrBody(element) && rootOverflow(axis) === "visible") return false;
  return rangeOf(element, axis) > 1;
}

function overflowOfWindow(axis: Axis): string {
  const body = document.querySelector("body");
  const root = rootOverflow(axis);
  return root === "visible" && body ? getComputedStyle(body)[axis.overflow] : root;
}

function rootOverflow(axis: Axis): string {
  return getComputedStyle(document.documentElement)[axis.overflow];
}

function viewportScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

function rangeOf(container: Element, axis: Axis): number {
  return Math.max(
    0,
    nativeProperty(container, axis.size) - nativeProperty(container, axis.viewSize),
  );
}

function viewportShareOf(container: Element): number {
  const { left, right, top, bottom } = boxOf(container);
  const width = Math.max(0, Math.min(right, innerWidth) - Math.max(left, 0));
  const height = Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0));
  return (width * height) / (innerWidth * innerHeight);
}
