// Replacing a field's contents, and reading them back.

import { rootOf } from "../dom/native";
import { focusedElement } from "../dom/traversal";
import { valueOf } from "../elements/describe";
import { isEditor, isInput, isReadOnly, isTextField, type TextField } from "../elements/roles";
import type { ActionObserver } from "./action-observer";
import { checkUsable, findClickPoint } from "./actionability";
import { holdsText, replaceContents } from "./editor";
import { edit, fireBeforeInput, fireChange, fireInput } from "./events";
import { moveFocus } from "./focus";
import { notActionable, type PinnedElement } from "./pinned-element";
import type { ActionReport } from "./report";
import { microtasks } from "./wait";

/** Inputs whose value is picked or parsed rather than edited as text. */
const PICKER_TYPES = [
  "date",
  "datetime-local",
  "month",
  "week",
  "time",
  "color",
  "range",
  "number",
];
/** `insertText` lays the field out again for each line, so long texts are set instead. */
const MAX_EDITED_LINES = 50;

export async function type(
  pinned: PinnedElement,
  given: string,
  observer: ActionObserver,
): Promise<ActionReport> {
  const { element } = pinned;
  const text = given.replace(/\r\n?/g, "\n");
  checkUsable(element);
  if (isReadOnly(element)) throw notActionable("readOnly");
  if (!isTextField(element) && !isEditor(element)) throw notActionable("wrongKind");
  if (isTextField(element) && !accepts(element, text)) throw notActionable("badValue");
  findClickPoint(element);
  moveFocus(element);
  await microtasks();
  pinned.confirm("no");

  let holds: () => boolean;
  if (isTextField(element)) {
    fill(element, text, () => {
      pinned.confirm("no");
    });
    holds = () => isSameValue(element, text);
  } else {
    await replaceContents(element, text, () => {
      pinned.confirmPage();
    });
    holds = () => holdsText(element, text);
  }
  const heldAtFirst = holds();
  await observer.settle();
  const isStillPresent = pinned.isStillPresent();
  if (!(element.isConnected ? holds() : heldAtFirst)) throw notActionable("didNotLand", "yes");
  return { changed: true, value: isStillPresent ? valueOf(element) : null };
}

/**
 * Replaces the value of the focused field. `confirm` runs after the last page handler before the
 * edit.
 */
export function fill(field: TextField, text: string, confirm: () => void): void {
  const inputType = text === "" ? "deleteContentBackward" : "insertText";
  const isPicker = isInput(field, ...PICKER_TYPES);
  if (focusedElement() !== field) throw notActionable("focusLost");
  if (!isPicker) field.select();
  // A page that cancels the edit makes its own, as input masks do.
  if (!isPicker && !fireBeforeInput(field, inputType, text)) return;
  confirm();
  if (focusedElement() !== field) throw notActionable("focusLost");
  if (isPicker || text.split("\n").length > MAX_EDITED_LINES || !editAll(field, text)) {
    // The isolated world's setter bypasses React's value tracking, so React sees this as user
    // input.
    field.value = text;
    fireInput(field, inputType, text);
  }
  fireChange(field);
  muteRepeatedChange(field);
}

/**
 * The browser fires `change` again when the field loses the focus, which would make a page act
 * twice.
 */
function muteRepeatedChange(field: TextField): void {
  const announced = field.value;
  const over = new AbortController();
  const options = { capture: true, signal: over.signal };
  const mute = (event: Event): void => {
    if (event.target !== field) return;
    if (event.type === "change" && event.isTrusted && field.value === announced) {
      event.stopImmediatePropagation();
    }
    over.abort();
  };
  for (const type of ["change", "input", "blur"]) {
    rootOf(field).addEventListener(type, mute, options);
  }
}

/** An edit goes wherever the selection is, so it is made only if that is in the field. */
function editAll(field: TextField, text: string): boolean {
  field.select();
  if (focusedElement() !== field || (text === "" && field.value === "")) return false;
  return text === "" ? edit("delete") : edit("insertText", text);
}

/**
 * Whether the field can hold the text. A copy is tested, so that a bad value leaves the old one in
 * place.
 */
function accepts(field: TextField, text: string): boolean {
  if (!isInput(field, ...PICKER_TYPES)) {
    const fits = field.maxLength < 0 || text.length <= field.maxLength;
    return fits && (field instanceof HTMLTextAreaElement || !text.includes("\n"));
  }
  const copy = document.createElement("input");
  for (const name of ["type", "min", "max", "step"]) {
    const value = field.getAttribute(name);
    if (value !== null) copy.setAttribute(name, value);
  }
  copy.value = text;
  if (field.type === "datetime-local") return text === "" || copy.value !== "";
  return field.type === "range"
    ? text !== "" && Number(copy.value) === Number(text)
    : copy.value === text.toLowerCase() || copy.value === text;
}

/** Whether the field holds the text, ignoring the grouping and case that an input mask adds. */
function isSameValue(field: TextField, text: string): boolean {
  const { value } = field;
  if (value === text) return true;
  if (value === "" || isInput(field, "password")) return false;
  if (isInput(field, "number", "range")) return text !== "" && Number(value) === Number(text);
  if (isInput(field, "datetime-local")) return Date.parse(value) === Date.parse(text);
  return unformatted(value) === unformatted(text);
}

/** Signs and decimal marks stay, since they change what a number means. */
function unformatted(text: string): string {
  return text.replace(/(?<=[\p{L}\p{N})] ?)[-/]|,(?=\d{3}(?!\d))|[\s()\p{Sc}]/gu, "").toLowerCase();
}
