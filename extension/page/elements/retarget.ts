// Retargeting: from the element that a person points at to the control that takes the action.

import type { Intent } from "../../shared/wire";
import { flatParent } from "../dom/flat-tree";
import { labelsOf } from "../dom/labels";
import { attributeOf, boxOf, isCssVisible, isRootOrBody, matches, rootOf } from "../dom/native";
import { isRedacted } from "../dom/selector-rules";
import { closest, descendants } from "../dom/traversal";
import { isVisible } from "../visibility/visibility";
import { canvasDrawing, drawingAround, replacementOf } from "./drawn-controls";
import { editorDrawing, editorInputIn } from "./editor-input";
import { compactKey } from "./match-key";
import { shortVisibleText } from "./name";
import {
  acceptsChoice,
  acceptsText,
  checkedState,
  hasClickHandlerHint,
  isControl,
  isInput,
  isStepper,
} from "./roles";
import { segmentsOf } from "./segments";

/** A wrapper with more descendants than this is not retargeted to the control inside it. */
const MAX_WRAPPER_SIZE = 200;

/**
 * The element if it is visible, or else the label or picture that a page draws in place of a native
 * control. Null if it is hidden or redacted, in which case it must not be named or acted on.
 */
export function visibleElementFor(element: Element): Element | null {
  if (isRedacted(element)) return null;
  const drawing = editorDrawing(element);
  if (drawing) return drawing;
  if (isRootOrBody(element) || isVisible(element)) return element;
  const proxy = visualProxyOf(element);
  return proxy && isVisible(proxy) && !isRedacted(proxy) ? proxy : null;
}

/** The control that takes an action aimed at `element`; the element itself if there is none. */
export function controlFor(element: Element, intent: Intent): Element {
  if (intent.type === "type" && segmentsOf(element)) return element;
  const control = controlAround(element);
  if (control && visibleElementFor(control)) {
    return needsField(intent) && !suitsIntent(control, intent)
      ? (wrappedControl(control, intent) ?? control)
      : control;
  }
  return wrappedControl(element, intent) ?? element;
}

/** The control that the element is, is part of, or labels. It may be hidden. */
export function controlAround(element: Element): Element | null {
  const owner = closest(
    element,
    (at) => handlesClicksOn(at, element) || labeledControl(at) !== null,
  );
  return owner && (labeledControl(owner) ?? owner);
}

/** Whether this kind of control fits the action, as a text field fits typing. */
export function suitsIntent(element: Element, intent: Intent): boolean {
  switch (intent.type) {
    case "type":
      return acceptsText(element) || isStepper(element) || segmentsOf(element) !== null;
    case "key":
      return acceptsText(element);
    case "select":
      return acceptsChoice(element);
    case "check":
      return checkedState(element) !== null;
    case "click":
      return isControl(element) && !acceptsText(element);
    case "drag":
    case "point":
      return isControl(element);
  }
}

function needsField(intent: Intent): boolean {
  return intent.type === "type" || intent.type === "select" || intent.type === "check";
}

/** A control takes clicks on its descendants, except a list box, whose options take their own. */
function handlesClicksOn(ancestor: Element, element: Element): boolean {
  return isControl(ancestor) && (ancestor === element || !matches(ancestor, "[role=listbox]"));
}

function labeledControl(element: Element): Element | null {
  const control = element instanceof HTMLLabelElement ? element.control : null;
  return control && (replacementOf(control) ?? control);
}

/** The only control in a wrapper, such as a custom element or an editor's outer box. */
function wrappedControl(wrapper: Element, intent: Intent): Element | null {
  if (intent.type === "point" || isRootOrBody(wrapper)) return null;
  const input = intent.type === "type" || intent.type === "key" ? editorInputIn(wrapper) : null;
  if (input && visibleElementFor(input)) return input;
  const found: Element[] = [];
  let size = 0;
  for (const inner of descendants(wrapper, isIrrelevant)) {
    if (++size > MAX_WRAPPER_SIZE) return null;
    if (!(needsField(intent) ? suitsIntent(inner, intent) : isControl(inner))) continue;
    if (visibleElementFor(inner)) found.push(inner);
    if (found.length > 1) return null;
  }
  const [only] = found;
  if (!only || needsField(intent)) return only ?? null;
  return !hasClickHandlerHint(wrapper) &&
    compactKey(shortVisibleText(only)) === compactKey(shortVisibleText(wrapper))
    ? only
    : null;
}

/** Subtrees to skip when counting a wrapper's controls: hidden ones, and the inside of a field. */
function isIrrelevant(element: Element): boolean {
  const parent = flatParent(element);
  if (isRedacted(element) || (parent && (acceptsText(parent) || matches(parent, "select"))))
    return true;
  return !(element instanceof HTMLInputElement) && getComputedStyle(element).display === "none";
}

function visualProxyOf(element: Element): Element | null {
  if (element instanceof HTMLAreaElement) return imageOf(element);
  if (matches(element, "canvas *")) return canvasDrawing(element);
  if (matches(element, "input:is([type=range i], [role=combobox]):not([aria-hidden=true])")) {
    return drawingAround(element);
  }
  const restyled =
    isInput(element, "checkbox", "radio", "file", "submit") || matches(element, "select, button");
  if (!restyled || attributeOf(element, "aria-hidden") === "true") return null;
  const label = labelsOf(element).find((each) => isVisible(each));
  if (label && !acceptsChoice(element)) return label;
  // A transparent control laid over its own picture.
  const parent = flatParent(element);
  if (!parent || !isCssVisible(element) || matches(element, "button, [type=submit i]")) return null;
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
