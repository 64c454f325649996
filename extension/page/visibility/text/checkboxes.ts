// Finds the label that a checkbox's `[x]` is written at. Written where the box is, the mark could
// stand on a line of its own, or after a description, and seem to belong to the next option.

import { labelsOf } from "../../dom/labels";
import { matches } from "../../dom/native";
import { isRedacted } from "../../dom/selector-rules";
import { closest, inclusiveAncestors, isWithin } from "../../dom/traversal";
import { pictureBox } from "../pictures";
import { renderStateOf } from "../render-state";
import { isVisible, visibleBox } from "../visibility";
import { fieldText } from "./fields";
import { ariaCheckbox, isRestyledCheckbox } from "./states";

const CELL = "td, th, [role=cell], [role=gridcell]";
/** How many ancestors of a box may hold a label that counts as beside it. */
const MAX_DISTANCE = 3;

/** The visible label around or beside a checkbox, radio button or switch that shows. */
export function markedLabelOf(control: Element): HTMLLabelElement | null {
  const labels = labelsOf(control);
  if (labels.length === 0 || !isShownCheckbox(control)) return null;
  const cellOf = (element: Element): Element | null => closest(element, (at) => matches(at, CELL));
  const around = [...inclusiveAncestors(control)].slice(0, MAX_DISTANCE + 1).at(-1) ?? control;
  const label = labels.find(
    (each) =>
      (isWithin(control, each) || isWithin(each, around)) &&
      cellOf(each) === cellOf(control) &&
      !isRedacted(each) &&
      isVisible(each),
  );
  return label ?? null;
}

export function checkboxMark(control: Element): string {
  return control instanceof HTMLInputElement
    ? fieldText(control, 1)
    : (ariaCheckbox(control) ?? "");
}

function isShownCheckbox(control: Element): boolean {
  const isNative = matches(control, "input:is([type=checkbox i], [type=radio i])");
  if (!isNative && (control instanceof HTMLInputElement || !ariaCheckbox(control))) return false;
  const state = renderStateOf(control);
  const { parent } = state;
  if (isRedacted(control) || !parent || parent.hides(control)) return false;
  // A drawn checkbox around a native one has the mark.
  if (closest(parent.element, (at) => ariaCheckbox(at) !== null)) return false;
  if (!isNative) return pictureBox(state) !== null;
  return visibleBox(state, 4) !== null || isRestyledCheckbox(state);
}
