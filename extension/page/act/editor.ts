// Types into a `contenteditable` element whose markup holds all of its text.
//
// Text is offered as a paste first. An editor with a document model takes that as it is, whereas it
// may indent typed text, close its brackets, or crash on a change that it did not make. Enter is
// never pressed, since it may send a message that the policy was not asked about.

import type { TypeMode } from "../../shared/wire";
import { rootOf } from "../dom/native";
import { contentsOf } from "../elements/editor-text";
import { isEditor } from "../elements/roles";
import { holdsSelection, isAtEnd, isEmpty, moveToEnd, selectAll } from "./caret";
import { edit, fireBeforeInput, fireKeystroke, firePaste, plainKey } from "./events";
import { combine } from "./field";
import { notActionable } from "./pinned-element";
import { microtasks } from "./wait";

/** `insertText` lays the page out again for each line, so more than this are inserted as markup. */
const MAX_EDITED_LINES = 50;
/** Chat pages turn a longer paste into an attachment. */
const MAX_PASTE = 2000;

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
  if (text !== "" && !(await paste(editor, text, confirm))) insert(editor, text, mode);
  return () => {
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
    fireKeystroke(editor, plainKey("Backspace")) && fireBeforeInput(editor, "deleteContentBackward");
  if (isLeftToBrowser && holdsSelection(editor)) edit("delete");
  await microtasks();
}

/** False if the editor leaves pastes to the browser. */
async function paste(editor: HTMLElement, text: string, confirm: () => void): Promise<boolean> {
  const isOneBlock = [...editor.children].every((child) =>
    getComputedStyle(child).display.startsWith("inline"),
  );
  // A block editor reads a paste as Markdown, so it gets one only to make more blocks.
  if (isOneBlock && !text.includes("\n")) return false;
  const [first = "", ...rest] = isOneBlock ? [text] : piecesOf(text);
  if (firePaste(editor, first)) return false;
  for (const piece of rest) {
    await microtasks();
    confirm();
    if (!holdsSelection(editor)) throw notActionable("focusLost", "unknown");
    firePaste(editor, piece);
  }
  return true;
}

/** Cuts between adjacent line breaks, which many editors would merge, and after long stretches. */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  let piece = "";
  for (const line of text.split(/(?<=\n)/)) {
    if (piece !== "" && (line === "\n" || piece.length + line.length > MAX_PASTE)) {
      pieces.push(piece);
      piece = "";
    }
    piece += line;
  }
  return [...pieces, piece];
}

function insert(editor: HTMLElement, text: string, mode: TypeMode): void {
  const lines = text.split("\n");
  // This editor would run the lines together.
  if (lines.length > 1 && !fireBeforeInput(editor, "insertParagraph")) throw notActionable("badValue");
  if (!fireBeforeInput(editor, "insertText", text)) return;
  if (!holdsSelection(editor) || (mode !== "replace" && !isAtEnd(editor, mode))) {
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
