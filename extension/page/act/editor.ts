// Types into a `contenteditable` element whose markup holds all of its text.
//
// Text is offered as a paste first. An editor with a document model takes that as it is, whereas it
// may indent typed text, close its brackets, or crash on a change that it did not make. Enter is
// never pressed, since it may send a message that the policy was not asked about.

import type { TypeMode } from "../../shared/wire";
import { rootOf } from "../dom/native";
import { focusedElement } from "../dom/traversal";
import { contentsOf, drawsSomeLines } from "../elements/editor-text";
import { isEditor } from "../elements/roles";
import { holdsSelection, isAtEnd, isEmpty, moveToEnd, selectAll, selectionAround } from "./caret";
import { wholeText } from "./code-editor";
import { edit, fireBeforeInput, fireKeystroke, firePaste, plainKey } from "./events";
import { combine } from "./field";
import { notActionable } from "./pinned-element";
import { microtasks, nextTask, until } from "./wait";

/** `insertText` lays the page out again for each line, so more than this are inserted as markup. */
const MAX_EDITED_LINES = 50;
/** Chat pages turn a longer paste into an attachment. */
const MAX_PASTE = 2000;
/** A background tab runs its timers once a second. */
const BIN_MS = 1500;
/** How many tasks a framework may take to draw a change. */
const RENDERING_TASKS = 3;

/**
 * Types into the focused editor, and returns a test of whether the text has landed. `confirm` throws
 * if the page has moved.
 */
export async function typeInEditor(
  editor: HTMLElement,
  text: string,
  mode: TypeMode,
  confirm: () => void,
): Promise<() => boolean> {
  const expected = wordsOf(combine(contentsOf(editor), text, mode));
  const others = new Set(editorsAround(editor).filter((each) => each !== editor));
  const root = rootOf(editor);
  await (mode === "replace" ? selectAll(editor) : moveToEnd(editor, mode));
  confirm();
  // An address pasted over a selection would make a link of the old text.
  if (mode === "replace" && (text === "" || URL.canParse(text))) await deleteSelection(editor);
  const rest = text && (await paste(editor, text, confirm));
  // After a part of a prepended text, the caret is no longer at the start.
  const end = mode === "append" || (mode === "prepend" && rest === text) ? mode : null;
  if (rest !== "") insert(editor, rest, end);
  return () => {
    if (focusedElement() === editor && drawsSomeLines(editor)) {
      return wordsOf(wholeText(editor, mode)) === expected;
    }
    if (editor.isConnected && wordsOf(contentsOf(editor)) === expected) return true;
    // A block editor makes a new editor for each paragraph.
    const blocks = editorsAround(root).filter((each) => !others.has(each));
    return blocks.length > 0 && wordsOf(blocks.map(contentsOf).join("\n")) === expected;
  };
}

export async function deleteSelection(editor: HTMLElement): Promise<void> {
  // In an empty block, Backspace would remove the block.
  if (isEmpty(editor)) return;
  const isLeftToBrowser =
    fireKeystroke(editor, plainKey("Backspace")) &&
    fireBeforeInput(editor, "deleteContentBackward");
  if (isLeftToBrowser && holdsSelection(editor)) edit("delete");
  await microtasks();
}

/** Returns the rest of the text, which the editor has left to the browser to enter. */
async function paste(editor: HTMLElement, text: string, confirm: () => void): Promise<string> {
  const isOneBlock = [...editor.children].every((child) =>
    getComputedStyle(child).display.startsWith("inline"),
  );
  // A block editor reads a paste as Markdown, so it gets one only to make more blocks.
  if (isOneBlock && !text.includes("\n")) return text;
  const [first = "", ...rest] = isOneBlock ? [text] : piecesOf(text);
  const anchor = (): Node | null | undefined => selectionAround(editor)?.anchorNode;
  const before = anchor();
  if (firePaste(editor, first)) {
    const bin = anchor();
    if (bin === before) return text;
    // The editor has moved the selection to a hidden bin, and finishes the paste on a timer.
    await until(() => anchor() !== bin, BIN_MS, editor);
    confirm();
    return rest.join("");
  }
  for (const piece of rest) {
    await microtasks();
    confirm();
    if (!holdsSelection(editor)) throw notActionable("focusLost", "unknown");
    if (piece === "\n") await pasteLineBreak(editor);
    else firePaste(editor, piece);
  }
  return "";
}

/** Some editors drop a pasted line break that no text follows. They get the input of Shift+Enter. */
async function pasteLineBreak(editor: HTMLElement): Promise<void> {
  const before = editor.innerHTML;
  firePaste(editor, "\n");
  await microtasks();
  for (let task = 0; task < RENDERING_TASKS && editor.innerHTML === before; task++)
    await nextTask();
  if (editor.innerHTML === before) fireBeforeInput(editor, "insertLineBreak");
}

/**
 * The first line is a piece, and so is each empty line, which many editors would merge with the next.
 * The other lines are joined up to `MAX_PASTE`.
 */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (const line of text.split(/(?=\n)/)) {
    const last = pieces.length > 1 ? (pieces.at(-1) ?? "") : "\n";
    if (line === "\n" || last === "\n" || last.length + line.length > MAX_PASTE) pieces.push(line);
    else pieces[pieces.length - 1] = last + line;
  }
  return pieces;
}

function insert(editor: HTMLElement, text: string, end: "append" | "prepend" | null): void {
  const lines = text.split("\n");
  // This editor would run the lines together.
  if (lines.length > 1 && !fireBeforeInput(editor, "insertLineBreak"))
    throw notActionable("badValue");
  if (!fireBeforeInput(editor, "insertText", text)) return;
  if (!holdsSelection(editor) || (end && !isAtEnd(editor, end))) {
    throw notActionable("focusLost", "unknown");
  }
  if (lines.length <= MAX_EDITED_LINES) {
    edit("insertText", text);
    return;
  }
  const span = document.createElement("span");
  span.style.whiteSpace = "pre-wrap";
  span.textContent = text;
  edit("insertHTML", span.outerHTML);
}

function editorsAround(node: Node): HTMLElement[] {
  return [...rootOf(node).querySelectorAll("[contenteditable]")].filter(isEditor);
}

/** Rich text has its own ways to keep white space: no-break spaces, and margins for empty lines. */
function wordsOf(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
