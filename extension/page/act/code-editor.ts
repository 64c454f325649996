// Types into an editor that draws only some of its lines. Its markup cannot be selected or read
// back, so it is operated as a person would: by shortcuts, a paste and a copy.

import type { TypeMode } from "../../shared/wire";
import { focusedElement } from "../dom/traversal";
import { selectAllKey } from "./caret";
import { fireCopy, fireKeystroke, firePaste, plainKey } from "./events";
import { combine } from "./field";
import { notActionable } from "./pinned-element";
import { microtasks, nextTask } from "./wait";

/**
 * Types into the focused input, and returns a test of whether the text has landed. Null, with nothing
 * typed, if the page does not handle Select All itself, and so is no such editor.
 */
export async function typeInCodeEditor(
  input: HTMLElement,
  given: string,
  mode: TypeMode,
  confirm: () => void,
): Promise<(() => boolean) | null> {
  if (fireKeystroke(input, selectAllKey())) return null;
  const old = mode === "replace" ? "" : selectedText(input);
  const text = onItsOwnLine(given, old, mode);
  // With everything selected, an arrow puts the caret at that end.
  if (mode !== "replace" && !collapse(input, mode) && old.trim() !== "")
    throw notActionable("wrongKind");
  await microtasks();
  confirm();
  if (focusedElement() !== input) throw notActionable("focusLost");
  if (text !== "") firePaste(input, text);
  else if (mode === "replace") fireKeystroke(input, plainKey("Backspace"));
  // An editor may paste in several steps, and give up if the selection changes meanwhile.
  await nextTask();
  // With nothing to select, editors copy the caret's line and a line break.
  const expected = old === "\n" ? [combine(old, text, mode), text] : [combine(old, text, mode)];
  if (expected.includes("")) expected.push("\n");
  return () => focusedElement() === input && expected.includes(wholeText(input, mode));
}

/** All the text of the focused editor. The caret is left at the end where this mode types. */
export function wholeText(input: HTMLElement, mode: TypeMode): string {
  fireKeystroke(input, selectAllKey());
  const whole = selectedText(input);
  collapse(input, mode);
  return whole;
}

/** The host has not seen the line at that end. It may hold a secret that joined text would unmask. */
function onItsOwnLine(text: string, old: string, mode: TypeMode): string {
  if (old === "" || text === "") return text;
  if (mode === "append") return old.endsWith("\n") || text.startsWith("\n") ? text : `\n${text}`;
  return old.startsWith("\n") || text.endsWith("\n") ? text : `${text}\n`;
}

function selectedText(input: HTMLElement): string {
  let text = fireCopy(input);
  // Some editors put the text in their textarea, for the browser to copy.
  if (text === "" && input instanceof HTMLTextAreaElement) {
    text = input.value.slice(input.selectionStart, input.selectionEnd);
  }
  return text.replace(/\r\n?/g, "\n");
}

/** False if the editor ignored the key, so that everything is still selected. */
function collapse(input: HTMLElement, mode: TypeMode): boolean {
  return !fireKeystroke(input, plainKey(mode === "prepend" ? "ArrowLeft" : "ArrowRight"));
}
