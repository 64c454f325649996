// The link between what a person points at and the control that answers.

import type { Intent } from "../../shared/wire";
import { flatParent, isRedacted, isVisible } from "../read";
import { attribute, boxOf, closest, descendants, isPage, isRendered, matches, rootOf } from "./dom";
import { checkedState, isControl, isInput, isScripted, takesChoice, takesText } from "./kinds";
import { labelsOf, seenText } from "./name";
import { keyOf } from "./text";

/** How many elements a wrapper may hold and still stand for the one control in it. */
const WRAPPER_SIZE = 200;

/**
 * What a person sees of an element: itself, or the styled stand-in of a native control that is
 * drawn invisibly. Null if it is hidden or redacted, and so may not be named or acted on.
 */
export function surfaceOf(element: Element): Element | null {
  if (isRedacted(element)) return null;
  if (isPage(element) || isVisible(element)) return element;
  const standIn = standInFor(element);
  return standIn && isVisible(standIn) && !isRedacted(standIn) ? standIn : null;
}

/** The control that takes an action aimed at `element`; the element itself if there is none. */
export function controlFor(element: Element, intent: Intent): Element {
  const owner = closest(element, (at) => answersFor(at, element) || labelled(at) !== null);
  const control = owner && (labelled(owner) ?? owner);
  if (control && surfaceOf(control)) {
    return needsField(intent) && !suits(control, intent)
      ? (wrapped(control, intent) ?? control)
      : control;
  }
  return wrapped(element, intent) ?? element;
}

/** Whether this is the sort of control that a person would mean, given what they want to do. */
export function suits(element: Element, intent: Intent): boolean {
  switch (intent.type) {
    case "type":
    case "key":
      return takesText(element);
    case "select":
      return takesChoice(element);
    case "check":
      return checkedState(element) !== null;
    case "click":
      return isControl(element) && !takesText(element);
    case "point":
      return isControl(element);
  }
}

function needsField(intent: Intent): boolean {
  return intent.type === "type" || intent.type === "select" || intent.type === "check";
}

/** A list box holds other things to click, so it does not stand for all that is in it. */
function answersFor(ancestor: Element, element: Element): boolean {
  return isControl(ancestor) && (ancestor === element || !matches(ancestor, "[role=listbox]"));
}

function labelled(element: Element): Element | null {
  return element instanceof HTMLLabelElement ? element.control : null;
}

/** The only control in a mere wrapper, such as a custom element or an editor's outer box. */
function wrapped(wrapper: Element, intent: Intent): Element | null {
  if (intent.type === "point" || isPage(wrapper)) return null;
  const found: Element[] = [];
  let size = 0;
  for (const inner of descendants(wrapper, isBeside)) {
    if (++size > WRAPPER_SIZE) return null;
    if (!(needsField(intent) ? suits(inner, intent) : isControl(inner))) continue;
    if (surfaceOf(inner)) found.push(inner);
    if (found.length > 1) return null;
  }
  const [only] = found;
  if (!only || needsField(intent)) return only ?? null;
  return !isScripted(wrapper) && keyOf(seenText(only)) === keyOf(seenText(wrapper)) ? only : null;
}

/** What has no bearing on whether a wrapper holds one control: hidden parts, and a field's own. */
function isBeside(element: Element): boolean {
  const parent = flatParent(element);
  if (isRedacted(element) || (parent && (takesText(parent) || matches(parent, "select"))))
    return true;
  return !(element instanceof HTMLInputElement) && getComputedStyle(element).display === "none";
}

function standInFor(element: Element): Element | null {
  if (element instanceof HTMLAreaElement) return imageOf(element);
  const restyled =
    isInput(element, "checkbox", "radio", "file", "submit") ||
    matches(element, "select, button, input[role=combobox]");
  if (!restyled || attribute(element, "aria-hidden") === "true") return null;
  const label = labelsOf(element).find((each) => isVisible(each));
  if (label && !takesChoice(element)) return label;
  // A transparent control laid over its own picture.
  const parent = flatParent(element);
  if (!parent || !isRendered(element) || matches(element, "button, [type=submit i]")) return null;
  const [own, around] = [boxOf(element), boxOf(parent)];
  const overlaps =
    own.right > around.left &&
    own.left < around.right &&
    own.bottom > around.top &&
    own.top < around.bottom;
  return overlaps && own.height >= 8 && around.height <= own.height * 4 ? parent : null;
}

function imageOf(area: HTMLAreaElement): Element | null {
  const map = area.closest("map");
  const images = [...rootOf(area).querySelectorAll("img")];
  return images.find((image) => map && image.useMap === `#${map.name || map.id}`) ?? null;
}
