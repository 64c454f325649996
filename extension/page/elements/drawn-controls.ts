// Controls that a person uses through a drawing: a slider's or combobox's unseen input, and a
// canvas's fallback content.

import { flatParent } from "../dom/flat-tree";
import { boxOf, isCssVisible, isRootOrBody, matches, queryAll } from "../dom/native";
import { closest, inclusiveAncestors } from "../dom/traversal";
import { pictureBox } from "../visibility/pictures";
import { renderStateOf } from "../visibility/render-state";
import { isVisible } from "../visibility/visibility";
import { acceptsChoice, canvasAround } from "./roles";

/** In pixels. A box no larger than a speck only hides its content, and no field is taller. */
const SPECK = 4;
const MAX_FIELD_HEIGHT = 160;
const MAX_LEVELS = 4;

/** The nearest box around an unseen input that draws something, if it is no larger than a field. */
export function drawingAround(input: Element): Element | null {
  if (!isCssVisible(input)) return null;
  for (const at of [...inclusiveAncestors(input)].slice(1, MAX_LEVELS + 1)) {
    const { width, height } = boxOf(at);
    if (width <= SPECK && height <= SPECK) continue;
    if (isRootOrBody(at) || height > MAX_FIELD_HEIGHT || !isVisible(at)) return null;
    if (pictureBox(renderStateOf(at))) return at;
  }
  return null;
}

/**
 * The canvas that draws this part of its fallback content.
 * https://html.spec.whatwg.org/multipage/canvas.html#being-used-as-relevant-canvas-fallback-content
 */
export function canvasDrawing(element: Element): Element | null {
  const canvas = canvasAround(element);
  const isOff = (at: Element): boolean => {
    const { display, visibility } = getComputedStyle(at);
    return display === "none" || visibility !== "visible";
  };
  // A field in there would show its value, which nobody can see.
  if (!canvas || matches(element, "input, select, textarea, [contenteditable]")) return null;
  return closest(element, (at) => at === canvas || isOff(at)) === canvas ? canvas : null;
}

/** The scripted combobox that a page shows around or after a native select that it has hidden. */
export function replacementOf(select: Element): Element | null {
  if (!(select instanceof HTMLSelectElement) || isVisible(select)) return null;
  const next = select.nextElementSibling;
  const around = [...inclusiveAncestors(flatParent(select))].slice(0, 2);
  const after = next ? [next, ...queryAll(next, "[role]")] : [];
  return (
    [...around, ...after].find(
      (at) => !(at instanceof HTMLSelectElement) && acceptsChoice(at) && isVisible(at),
    ) ?? null
  );
}

/** The hidden native select that this combobox stands for. */
export function replacedSelect(combobox: Element): HTMLSelectElement | null {
  const before = [...inclusiveAncestors(combobox)]
    .slice(0, MAX_LEVELS)
    .map((at) => Reflect.get(Element.prototype, "previousElementSibling", at));
  const select = [...queryAll(combobox, "select"), ...before].find(
    (each) => each && replacementOf(each) === combobox,
  );
  return select instanceof HTMLSelectElement ? select : null;
}
