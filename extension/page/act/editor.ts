// Edits plain `contenteditable` elements, and editors that keep their own document model.

import { rootOf } from "../dom/native";
import { focusedElement } from "../dom/traversal";
import { BUBBLING, edit, fire, fireBeforeInput, fireInput, fireKey, plainKey } from "./events";
import { notActionable } from "./pinned-element";
import { microtasks } from "./wait";

/** `insertText` lays the page out again for each line, so more than this are written as nodes. */
const MAX_EDITED_LINES = 50;

/** Replaces all that the focused editor holds. `confirm` throws if the page has moved. */
export async function replaceContents(
  editor: HTMLElement,
  text: string,
  confirm: () => void,
): Promise<void> {
  // ProseMirror takes an edit that adds only a line for the Enter key, which may send a message.
  if (isProseMirror(editor) && /^\s*\n\s*$/.test(text)) throw notActionable("badValue");
  if (isCodeMirror(editor)) {
    selectAll(editor);
    if (text === "") fireKey(editor, "keydown", plainKey("Backspace"));
    else transfer(editor, "paste", text);
    return;
  }
  if (text === "" || isProseMirror(editor)) {
    clear(editor);
    await microtasks();
    confirm();
  }
  if (text !== "") insert(editor, text);
}

/** Whether the editor holds this text. Outside `pre-wrap`, spaces may be stored as no-break ones. */
export function holdsText(editor: HTMLElement, text: string): boolean {
  const plain = (value: string): string => value.replaceAll("\u00a0", " ");
  return plain(contentsOf(editor)) === plain(text);
}

/** The editor's text, with a line for each block. Empty for an editor that shows a placeholder. */
export function contentsOf(editor: HTMLElement): string {
  const drawn = linesOf(editor).join("\n");
  // CodeMirror draws only the lines in view, but hands over all that are selected.
  if (!isCodeMirror(editor) || !editor.querySelector(".cm-gap")) return drawn;
  if (focusedElement() !== editor) return drawn;
  selectAll(editor);
  const whole = transfer(editor, "copy");
  fireKey(editor, "keydown", plainKey("ArrowRight"));
  return whole;
}

/** Whether an edit at the selection would go into the editor, and nowhere else. */
export function holdsSelection(editor: Element): boolean {
  const selection = selectionAround(editor);
  return (
    focusedElement() === editor &&
    editor.contains(selection?.anchorNode ?? null) &&
    editor.contains(selection?.focusNode ?? null)
  );
}

export function selectionAround(editor: Element): Selection | null {
  // Chrome gives each shadow root a `getSelection` of its own.
  return (rootOf(editor) as Document).getSelection();
}

function clear(editor: HTMLElement): void {
  selectAll(editor);
  if (contentsOf(editor) === "" && !editor.querySelector("img[src], hr, table")) return;
  if (isProseMirror(editor) && !fireKey(editor, "keydown", plainKey("Backspace"))) return;
  if (fireBeforeInput(editor, "deleteContentBackward") && holdsSelection(editor)) edit("delete");
}

function insert(editor: HTMLElement, text: string): void {
  const lines = text.split("\n");
  selectContents(editor);
  if (!fireBeforeInput(editor, "insertText", text)) return;
  if (!holdsSelection(editor)) throw notActionable("focusLost", "unknown");
  // One edit for each line would reach ProseMirror as so many presses of Enter.
  if (lines.length <= (isProseMirror(editor) ? 1 : MAX_EDITED_LINES)) {
    edit("insertText", text);
    return;
  }
  const blocks = document.createDocumentFragment();
  for (const line of lines) {
    const block = blocks.appendChild(document.createElement(isProseMirror(editor) ? "p" : "div"));
    if (!isProseMirror(editor)) block.style.whiteSpace = "pre-wrap";
    block.append(line === "" ? document.createElement("br") : line);
  }
  editor.replaceChildren(blocks);
  const last = editor.lastChild ?? editor;
  selectionAround(editor)?.collapse(last, last.childNodes.length);
  fireInput(editor, "insertText", text);
}

/**
 * An editor with its own model is sent the Select All key, since the DOM may hold only part of its
 * text.
 */
function selectAll(editor: HTMLElement): void {
  if (focusedElement() !== editor) throw notActionable("focusLost");
  const modifier = navigator.userAgent.includes("Mac") ? "meta" : "ctrl";
  const asked = isCodeMirror(editor) || isProseMirror(editor);
  if (!asked || fireKey(editor, "keydown", { ...plainKey("a"), [modifier]: true })) {
    selectContents(editor);
  }
}

function selectContents(editor: HTMLElement): void {
  selectionAround(editor)?.selectAllChildren(editor);
  // The browser fires `selectionchange` in a later task, which would be after the edit.
  fire(document, new Event("selectionchange"));
  if (!holdsSelection(editor)) throw notActionable("focusLost");
}

/**
 * CodeMirror closes brackets and indents as one types, but takes a paste as it is. The event
 * carries data of its own: the system's clipboard is neither read nor written.
 */
function transfer(editor: HTMLElement, type: "paste" | "copy", text?: string): string {
  const clipboardData = new DataTransfer();
  if (text !== undefined) clipboardData.setData("text/plain", text);
  fire(editor, new ClipboardEvent(type, { ...BUBBLING, clipboardData }));
  return clipboardData.getData("text/plain");
}

function linesOf(editor: HTMLElement): string[] {
  const lines: string[] = [];
  let open: string | null = null;
  const endLine = (): void => {
    if (open !== null) lines.push(open);
    open = null;
  };
  const visit = (parent: Node): void => {
    for (const node of parent.childNodes) {
      if (node instanceof Text) {
        // Editors keep the caret in an empty block with a zero-width no-break space.
        if (node.data !== "") open = (open ?? "") + node.data.replace(/^\ufeff$/, "");
      } else if (node instanceof HTMLBRElement) {
        open ??= "";
        endLine();
      } else if (node instanceof HTMLElement && node.isContentEditable) {
        const isBlock = !getComputedStyle(node).display.startsWith("inline");
        if (isBlock) endLine();
        visit(node);
        if (isBlock) endLine();
      }
    }
  };
  visit(editor);
  // In preformatted text, a final line break only gives the last line its height.
  open &&= (open as string).replace(/\n$/, "");
  endLine();
  return lines;
}

function isProseMirror(editor: HTMLElement): boolean {
  return editor.classList.contains("ProseMirror");
}

function isCodeMirror(editor: HTMLElement): boolean {
  return editor.classList.contains("cm-content");
}
