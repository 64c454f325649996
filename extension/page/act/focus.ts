// Moves the focus, and computes the tab order.
// https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation

import { isCssVisible, isRootOrBody, matches, nativeProperty } from "../dom/native";
import { closest, descendants, focusedElement } from "../dom/traversal";
import { isEditor, isInert } from "../elements/roles";
import { fire } from "./events";

const FOCUSABLE = `a[href], area[href], button, input:not([type=hidden i]), select, textarea,
  details > summary, iframe, audio[controls], video[controls], [tabindex]`;

/** Focuses the element, or blurs for null. The page gets focus events even in a background tab. */
export function moveFocus(to: Element | null): void {
  const from = focusedElement();
  // A body is its frame's active element even while another frame has the focus.
  if (from === to && !isRootOrBody(from)) return;
  const windowHasFocus = document.hasFocus();
  if (to) callMethod(to, "focus");
  else callMethod(from, "blur");
  const now = focusedElement();
  if (windowHasFocus || now === from) return;
  // Chrome delays focus events until the tab is shown, but form validation relies on them.
  if (!isRootOrBody(from)) fireFocusEvents(from, ["blur", "focusout"], now);
  if (!isRootOrBody(now) && now === focusedElement())
    fireFocusEvents(now, ["focus", "focusin"], from);
}

/** What a mouse press on the element would focus. */
export function focusableAround(element: Element): Element | null {
  return closest(element, isFocusable);
}

/**
 * The next tab stop. It wraps around at the ends, since a script cannot focus the browser's
 * toolbar.
 */
export function tabStopAfter(from: Element, backward: boolean): Element | null {
  const skips = (at: Element): boolean => getComputedStyle(at).display === "none";
  const stops = [...descendants(document.documentElement, skips)].filter(
    (at) => at === from || (isFocusable(at) && tabIndexOf(at) >= 0 && isCssVisible(at)),
  );
  const rank = (at: Element): number => (tabIndexOf(at) > 0 ? tabIndexOf(at) : 2 ** 31);
  stops.sort((a, b) => rank(a) - rank(b));
  if (backward) stops.reverse();
  const here = isRootOrBody(from) ? -1 : stops.indexOf(from);
  const ahead = [...stops.slice(here + 1), ...stops.slice(0, Math.max(here, 0))];
  return ahead.find((at) => !isRootOrBody(at) && !isInert(at) && !isSkippedRadio(at, from)) ?? null;
}

function isFocusable(element: Element): boolean {
  return (matches(element, FOCUSABLE) || isEditor(element)) && !matches(element, ":disabled");
}

function tabIndexOf(element: Element): number {
  if (isEditor(element) && !matches(element, "[tabindex]")) return 0;
  return nativeProperty(element as HTMLElement, "tabIndex");
}

/** A radio group is one stop: its checked button, if it has one. */
function isSkippedRadio(element: Element, from: Element): boolean {
  if (!(element instanceof HTMLInputElement) || element.type !== "radio" || !element.name) {
    return false;
  }
  const inGroup = (other: Element): boolean =>
    other instanceof HTMLInputElement && other.name === element.name && other.form === element.form;
  const checked = [...document.querySelectorAll("input[type=radio i]:checked")].find(inGroup);
  return inGroup(from) || (checked !== undefined && checked !== element);
}

function callMethod(element: Element, method: "focus" | "blur"): void {
  const { prototype } = element instanceof SVGElement ? SVGElement : HTMLElement;
  if (element instanceof SVGElement || element instanceof HTMLElement) {
    prototype[method].call(element, { preventScroll: true });
  }
}

function fireFocusEvents(target: Element, [own, bubbling]: [string, string], other: Element): void {
  const init = { composed: true, view: window, relatedTarget: isRootOrBody(other) ? null : other };
  fire(target, new FocusEvent(own, init));
  fire(target, new FocusEvent(bubbling, { ...init, bubbles: true }));
}
