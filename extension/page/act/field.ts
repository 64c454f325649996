// Edits an input or a textarea.

import type { TypeMode } from "../../shared/wire";
import { rootOf } from "../dom/native";
import { focusedElement } from "../dom/traversal";
import { isInput, type TextField } from "../elements/roles";
import { edit, fireBeforeInput, fireChange, fireInput, fireKey, plainKey } from "./events";
import { notActionable } from "./pinned-element";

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

/** What a field that holds `old` should hold afterwards. */
export function combine(old: string, text: string, mode: TypeMode): string {
  return { replace: text, append: old + text, prepend: text + old }[mode];
}

/** Puts text in the focused field. `confirm` runs after the last page handler before the edit. */
export function fill(
  field: TextField,
  text: string,
  confirm: () => void,
  mode: TypeMode = "replace",
): void {
  const inputType = text === "" ? "deleteContentBackward" : "insertText";
  const isPicker = isInput(field, ...PICKER_TYPES);
  const whole = combine(field.value, text, mode);
  if (focusedElement() !== field) throw notActionable("focusLost");
  // As from an on-screen keyboard. A page that saw a character here might enter it a second time.
  fireKey(field, "keydown", plainKey("Unidentified"));
  // A page that cancels the edit makes its own, as input masks do.
  if (!isPicker && !fireBeforeInput(field, inputType, selectFor(field, mode) ? text : whole)) {
    releaseKey(field, text);
    return;
  }
  confirm();
  if (focusedElement() !== field) throw notActionable("focusLost");
  const isEditable = !isPicker && text.split("\n").length <= MAX_EDITED_LINES;
  if (!isEditable || !editSelection(field, selectFor(field, mode) ? text : whole)) {
    // The isolated world's setter bypasses React's value tracking, so React sees this as user
    // input.
    field.value = whole;
    fireInput(field, inputType, text);
  }
  releaseKey(field, text);
  fireChange(field);
  muteRepeatedChange(field);
}

/** Selects what the text replaces. False if that had to be everything: email fields have no caret. */
function selectFor(field: TextField, mode: TypeMode): boolean {
  if (mode === "replace" || field.selectionStart === null) {
    field.select();
    return mode === "replace";
  }
  const at = mode === "append" ? field.value.length : 0;
  field.setSelectionRange(at, at);
  return true;
}

/** An edit goes wherever the selection is, so it is made only if that is in the field. */
function editSelection(field: TextField, text: string): boolean {
  if (focusedElement() !== field || (text === "" && field.value === "")) return false;
  return text === "" ? edit("delete") : edit("insertText", text);
}

/** Never Enter or another sign that a page may take for a command. */
function releaseKey(field: TextField, text: string): void {
  const last = /[\p{L}\p{N}]$/u.exec(text.slice(-2))?.[0];
  fireKey(field, "keyup", plainKey(last ?? "Unidentified"));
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

/**
 * Whether the field can hold the text. A copy is tested, so that a bad value leaves the old one in
 * place.
 */
export function accepts(field: TextField, text: string): boolean {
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
