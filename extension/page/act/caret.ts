// Places the selection in an editor, so that one with a document model of its own follows.

import type { Key } from "../../shared/wire";
import { rootOf } from "../dom/native";
import { focusedElement } from "../dom/traversal";
import { contentsOf } from "../elements/editor-text";
import { fire, fireBeforeInput, fireKeystroke, plainKey } from "./events";
import { notActionable } from "./pinned-element";
import { microtasks } from "./wait";

export function selectAllKey(): Key {
  return { ...plainKey("a"), [navigator.userAgent.includes("Mac") ? "meta" : "ctrl"]: true };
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

export async function selectAll(editor: HTMLElement): Promise<void> {
  await moveCaret(editor, "forward");
  if (isEmpty(editor)) return;
  // Only the editor can select its blocks as such. Were all its text selected already, a block
  // editor would take the shortcut to mean the whole document.
  const isTaken = !fireKeystroke(editor, selectAllKey());
  await microtasks();
  if (!holdsSelection(editor)) throw notActionable("focusLost");
  if (isTaken && selectionAround(editor)?.type === "Range") return;
  selectionAround(editor)?.selectAllChildren(editor);
  await announceSelection(editor);
}

/** Throws unless the caret stays at that end: the host has checked only that end for secrets. */
export async function moveToEnd(editor: HTMLElement, mode: "append" | "prepend"): Promise<void> {
  // An editor that has just got the focus may put its last selection back, once.
  for (let attempt = 0; attempt < 2; attempt++) {
    await moveCaret(editor, mode === "append" ? "forward" : "backward");
    if (isAtEnd(editor, mode)) return;
  }
  // In a background tab, some editors move their selection only for keys.
  await selectAll(editor);
  fireKeystroke(editor, plainKey(mode === "append" ? "ArrowRight" : "ArrowLeft"));
  await microtasks();
  if (!holdsSelection(editor) || !isAtEnd(editor, mode)) throw notActionable("focusLost");
}

export function isAtEnd(editor: HTMLElement, mode: "append" | "prepend"): boolean {
  const selection = selectionAround(editor);
  if (!selection?.focusNode || selection.type !== "Caret") return false;
  const { focusNode, focusOffset } = selection;
  const beyond = new Range();
  beyond.selectNodeContents(editor);
  if (mode === "append") beyond.setStart(focusNode, focusOffset);
  else beyond.setEnd(focusNode, focusOffset);
  const rest = beyond.cloneContents();
  for (const part of rest.querySelectorAll("[contenteditable=false], style, script, [hidden]")) {
    part.remove();
  }
  return rest.textContent.trim() === "";
}

export function isEmpty(editor: HTMLElement): boolean {
  return contentsOf(editor) === "" && !editor.querySelector("img[src], hr, table");
}

async function moveCaret(editor: HTMLElement, direction: "forward" | "backward"): Promise<void> {
  if (focusedElement() !== editor) throw notActionable("focusLost");
  if (!holdsSelection(editor)) selectionAround(editor)?.collapse(editor, 0);
  selectionAround(editor)?.modify("move", direction, "documentboundary");
  await announceSelection(editor);
}

async function announceSelection(editor: HTMLElement): Promise<void> {
  // The browser fires `selectionchange` in a later task, which would be after the edit.
  fire(document, new Event("selectionchange"));
  // Editors that read the selection on a timer do so at once before any input, even an empty one.
  fireBeforeInput(editor, "");
  await microtasks();
  if (!holdsSelection(editor)) throw notActionable("focusLost");
}
