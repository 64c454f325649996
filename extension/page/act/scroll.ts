// Finds the scroll container that an action means, and scrolls it.

import type { Key } from "../../shared/wire";
import { boxOf, isRootOrBody, nativeProperty } from "../dom/native";
import { closest, descendants, inclusiveAncestors, elementAt } from "../dom/traversal";
import { visibleElementFor } from "../elements/retarget";
import type { ActionObserver } from "./action-observer";
import { fire } from "./events";
import { notActionable, type PinnedElement } from "./pinned-element";
import type { ActionReport } from "./report";

/** A scroll container that fills this share of the viewport is the page's main one. */
const MAIN_VIEWPORT_SHARE = 0.4;
/** Chrome's steps for the arrow keys, in pixels, and for the page keys, in heights. */
const LINE = 40;
const PAGE = 0.875;

/** Scrolls the element's scroll container, or the page's main one if there is no element. */
export async function scroll(
  pinned: PinnedElement | null,
  deltaY: number,
  observer: ActionObserver,
): Promise<ActionReport> {
  if (pinned && !visibleElementFor(pinned.element)) throw notActionable("hidden");
  const report = scrollContainerBy(scrollContainerOf(pinned?.element ?? null), deltaY);
  await observer.settle();
  return report;
}

export function scrollByKey(focused: Element, { key, shift }: Key): ActionReport {
  const container = scrollContainerOf(focused);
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
  const report = step === undefined ? {} : scrollContainerBy(container, step);
  return report.changed ? report : {};
}

function scrollContainerBy(container: Element, deltaY: number): ActionReport {
  const before = nativeProperty(container, "scrollTop");
  const scrollBy: (options: ScrollToOptions) => void = nativeProperty(container, "scrollBy");
  scrollBy.call(container, { top: deltaY, behavior: "instant" });
  const after = nativeProperty(container, "scrollTop");
  const moved = Math.round(after - before);
  // Scroll events go out with the next frame, which a background tab never draws.
  if (moved !== 0 && document.hidden) {
    const isWindow = container === viewportScroller();
    fire(isWindow ? document : container, new Event("scroll", { bubbles: isWindow }));
  }
  const max = rangeOf(container);
  // In a reversed column, as in chats, `scrollTop` is 0 at the bottom and negative above it.
  const { display, flexDirection } = getComputedStyle(container);
  const reversed = after < 0 || (display.endsWith("flex") && flexDirection === "column-reverse");
  const position = Math.round(reversed ? max + after : after);
  return { changed: moved !== 0, scroll: { moved, position, max } };
}

function scrollContainerOf(element: Element | null): Element {
  if (!element || isRootOrBody(element)) return mainScrollContainer();
  const around = closest(element, scrolls);
  // A caller names a dialog or panel by its outer element, but an inner one often scrolls.
  return (
    (scrolls(element) ? element : largestScrollContainerIn(element)) ?? around ?? viewportScroller()
  );
}

function mainScrollContainer(): Element {
  const containers = [...inclusiveAncestors(elementAt(innerWidth / 2, innerHeight / 2))].filter(
    scrolls,
  );
  const floats = (at: Element): boolean => getComputedStyle(at).position === "fixed";
  const main = containers.find(
    (container) => viewportShareOf(container) >= MAIN_VIEWPORT_SHARE || closest(container, floats),
  );
  if (main) return main;
  const page = viewportScroller();
  const pageScrolls = rangeOf(page) > LINE && !overflowOfWindow().match(/hidden|clip/);
  return pageScrolls ? page : (largestScrollContainerIn(document.documentElement) ?? page);
}

function largestScrollContainerIn(top: Element): Element | null {
  let largest: Element | null = null;
  for (const at of descendants(top, (each) => getComputedStyle(each).display === "none")) {
    if (
      scrolls(at) &&
      visibleElementFor(at) &&
      (!largest || viewportShareOf(at) > viewportShareOf(largest))
    )
      largest = at;
  }
  return largest;
}

/** Whether a person could scroll the element's own box. */
function scrolls(element: Element): boolean {
  if (element === document.documentElement || element === viewportScroller()) return false;
  if (!/auto|scroll/.test(getComputedStyle(element).overflowY)) return false;
  // The body's overflow belongs to the window, unless the root has its own.
  if (isRootOrBody(element) && rootOverflow() === "visible") return false;
  return rangeOf(element) > 1;
}

function overflowOfWindow(): string {
  const body = document.querySelector("body");
  return rootOverflow() === "visible" && body ? getComputedStyle(body).overflowY : rootOverflow();
}

function rootOverflow(): string {
  return getComputedStyle(document.documentElement).overflowY;
}

function viewportScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

function rangeOf(container: Element): number {
  return Math.max(
    0,
    nativeProperty(container, "scrollHeight") - nativeProperty(container, "clientHeight"),
  );
}

function viewportShareOf(container: Element): number {
  const { left, right, top, bottom } = boxOf(container);
  const width = Math.max(0, Math.min(right, innerWidth) - Math.max(left, 0));
  const height = Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0));
  return (width * height) / (innerWidth * innerHeight);
}
