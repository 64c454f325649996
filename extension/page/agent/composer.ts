// Writes a prompt into the ProseMirror composer. It is not pasted: the site would make an attachment
// of a long one.

import { holdsSelection, selectAll, selectionAround } from "../act/caret";
import { deleteSelection } from "../act/editor";
import { edit, fireBeforeInput, fireInput } from "../act/events";
import { notActionable } from "../act/pinned-element";

/** Replaces all that the focused composer holds. `confirm` throws if the page has moved. */
export async function writePrompt(
  editor: HTMLElement,
  prompt: string,
  confirm: () => void,
): Promise<void> {
  await selectAll(editor);
  await deleteSelection(editor);
  confirm();
  await selectAll(editor);
  if (!fireBeforeInput(editor, "insertText", prompt)) return;
  if (!holdsSelection(editor)) throw notActionable("focusLost");
  const lines = prompt.split("\n");
  if (lines.length === 1) {
    edit("insertText", prompt);
    return;
  }
  // One edit for each line would reach ProseMirror as so many presses of Enter.
  const blocks = document.createDocumentFragment();
  for (const line of lines) {
    const block = blocks.appendChild(document.createElement("p"));
    block.append(line === "" ? document.createElement("br") : line);
  }
  editor.replaceChildren(blocks);
  const last = editor.lastChild ?? editor;
  selectionAround(editor)?.collapse(last, last.childNodes.length);
  fireInput(editor, "insertText", prompt);
}
