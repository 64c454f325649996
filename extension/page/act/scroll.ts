// Scrolling the pane that really scrolls.

import type { Key } from "../../shared/wire";
import { boxOf, builtIn, closest, descendants, isPage, lineage } from "../elements/dom";
import { surfaceOf } from "../elements/surface";
import type { Report } from ".";
import { fire } from "./events";
import { type Grip, refusal } from "./grip";
import { elementAt } from "./reach";
import type { Watch } from "./watch";

/** A pane that fills this much of the window is what the page is about. */
const MAIN_SHARE = 0.4;
/** Chrome's steps for the arrow keys, in pixels, and for the page keys, in heights. */
const LINE = 40;
const PAGE = 0.875;

/** Scrolls the pane that holds the element, or with none, the page's main one. */
export async function scroll(grip: Grip | null, deltaY: number, watch: Watch): Promise<Report> {
  if (grip && !surfaceOf(grip.element)) throw refusal("hidden");
  const report = scrollPane(paneOf(grip?.element ?? null), deltaY);
  await watch.settle();
  return report;
}

export function scrollByKey(focused: Element, { key, shift }: Key): Report {
  const pane = paneOf(focused);
  const page = Math.round(builtIn(pane, "clientHeight") * PAGE);
  const all = builtIn(pane, "scrollHeight");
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
  const report = step === undefined ? {} : scrollPane(pane, step);
  return report.changed ? report : {};
}

function scrollPane(pane: Element, deltaY: number): Report {
  const before = builtIn(pane, "scrollTop");
  const scrollBy: (options: ScrollToOptions) => void = builtIn(pane, "scrollBy");
  scrollBy.call(pane, { top: deltaY, behavior: "instant" });
  const after = builtIn(pane, "scrollTop");
  const moved = Math.round(after - before);
  // Scroll events go out with the next frame, which a background tab never draws.
  if (moved !== 0 && document.hidden) {
    const isWindow = pane === windowPane();
    fire(isWindow ? document : pane, new Event("scroll", { bubbles: isWindow }));
  }
  const max = rangeOf(pane);
  // A reversed column, as chats use, counts up from its bottom.
  const { display, flexDirection } = getComputedStyle(pane);
  const reversed = after < 0 || (display.endsWith("flex") && flexDirection === "column-reverse");
  const position = Math.round(reversed ? max + after : after);
  return { changed: moved !== 0, scroll: { moved, position, max } };
}

function paneOf(element: Element | null): Element {
  if (!element || isPage(element)) return mainPane();
  const around = closest(element, scrolls);
  // A dialog or a panel is named by its outer box, and scrolls in an inner one.
  return (scrolls(element) ? element : largestPaneIn(element)) ?? around ?? windowPane();
}

function mainPane(): Element {
  const panes = [...lineage(elementAt(innerWidth / 2, innerHeight / 2))].filter(scrolls);
  const floats = (at: Element): boolean => getComputedStyle(at).position === "fixed";
  const main = panes.find((pane) => shareOf(pane) >= MAIN_SHARE || closest(pane, floats));
  if (main) return main;
  const page = windowPane();
  const pageScrolls = rangeOf(page) > LINE && !overflowOfWindow().match(/hidden|clip/);
  return pageScrolls ? page : (largestPaneIn(document.documentElement) ?? page);
}

function largestPaneIn(top: Element): Element | null {
  let largest: Element | null = null;
  for (const at of descendants(top, (each) => getComputedStyle(each).display === "none")) {
    if (scrolls(at) && surfaceOf(at) && (!largest || shareOf(at) > shareOf(largest))) largest = at;
  }
  return largest;
}

/** Whether a person could scroll the element's own box. */
function scrolls(element: Element): boolean {
  if (element === document.documentElement || element === windowPane()) return false;
  if (!/auto|scroll/.test(getComputedStyle(element).overflowY)) return false;
  // The body's overflow belongs to the window, unless the root has its own.
  if (isPage(element) && rootOverflow() === "visible") return false;
  return rangeOf(element) > 1;
}

function overflowOfWindow(): string {
  const body = document.querySelector("body");
  return rootOverflow() === "visible" && body ? getComputedStyle(body).overflowY : rootOverflow();
}

function rootOverflow(): string {
  return getComputedStyle(document.documentElement).overflowY;
}

function windowPane(): Element {
  return document.scrollingElement ?? document.documentElement;
}

function rangeOf(pane: Element): number {
  return Math.max(0, builtIn(pane, "scrollHeight") - builtIn(pane, "clientHeight"));
}

function shareOf(pane: Element): number {
  const { left, right, top, bottom } = boxOf(pane);
  const width = Math.max(0, Math.min(right, innerWidth) - Math.max(left, 0));
  const height = Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0));
  return (width * height) / (innerWidth * innerHeight);
}
