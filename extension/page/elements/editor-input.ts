// Code editors draw their text themselves, and take keys in a hidden textarea or an `EditContext`.

import { flatParent } from "../dom/flat-tree";
import { boxOf, isCssVisible, isRootOrBody, matches, queryAll } from "../dom/native";
import { isRedacted } from "../dom/selector-rules";
import { isVisible } from "../visibility/visibility";

/** How many levels above its input an editor's box may be. */
const MAX_DEPTH = 3;
/** The input is a line high at most, and the box is larger. In pixels. */
const MAX_INPUT_HEIGHT = 32;
const MIN_WIDTH = 40;
const MIN_HEIGHT = 12;
/** The input follows the caret, and is parked just outside the box while that is out of view. */
const MAX_DISTANCE = 150;

/** https://w3c.github.io/edit-context/ */
export function hasEditContext(element: Element): element is HTMLElement {
  if (!(element instanceof HTMLElement) || element instanceof HTMLFormElement) return false;
  return "editContext" in element && element.editContext !== null;
}

/**
 * The visible box of the editor whose hidden input this is. A trap for bots has none: it is named so
 * that a form submits it, or is out of the tab order, or lies far away or among other fields.
 */
export function editorDrawing(input: Element): Element | null {
  if (!(input instanceof HTMLTextAreaElement) && !hasEditContext(input)) return null;
  if (matches(input, "[name], [aria-hidden=true], [tabindex^='-']") || !isHiddenInPlace(input)) {
    return null;
  }
  let box = flatParent(input);
  for (let depth = 1; box && depth < MAX_DEPTH && !isViewport(box); depth++) box = flatParent(box);
  if (!box || !isViewport(box) || isRootOrBody(box) || !isNear(input, box)) return null;
  const holdsForm = queryAll(box, "input[name], select[name], textarea[name], [type=submit i]");
  return holdsForm.length === 0 && isVisible(box) && !isRedacted(box) ? box : null;
}

/** The hidden input of the editor that this element is, or directly wraps. */
export function editorInputIn(wrapper: Element): Element | null {
  const inputs = [...queryAll(wrapper, "textarea, [role=textbox]")].filter((input) => {
    const drawing = editorDrawing(input);
    return drawing !== null && (drawing === wrapper || flatParent(drawing) === wrapper);
  });
  return inputs.length === 1 ? (inputs[0] ?? null) : null;
}

function isHiddenInPlace(input: Element): boolean {
  const { position, color, zIndex } = getComputedStyle(input);
  if (position !== "absolute" && position !== "fixed") return false;
  if (!isCssVisible(input) || boxOf(input).height > MAX_INPUT_HEIGHT) return false;
  return color === "rgba(0, 0, 0, 0)" || Number(zIndex) < 0 || !isVisible(input);
}

function isViewport(box: Element): boolean {
  const { width, height } = boxOf(box);
  const { position, overflowX } = getComputedStyle(box);
  const clips = position !== "static" && overflowX !== "visible";
  return clips && width >= MIN_WIDTH && height >= MIN_HEIGHT;
}

function isNear(input: Element, box: Element): boolean {
  const [own, around] = [boxOf(input), boxOf(box)];
  // An `EditContext` is no form field, and may scroll away with its line.
  if (hasEditContext(input)) return true;
  const across = Math.max(around.left - own.left, own.left - around.right);
  const down = Math.max(around.top - own.top, own.top - around.bottom);
  return Math.max(across, down) <= MAX_DISTANCE;
}
