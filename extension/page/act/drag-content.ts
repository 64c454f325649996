// A drag must not enter text: that would be typing which the policy never saw, of text that may be
// redacted.

import { hasLayoutBox, isRootOrBody, queryAll } from "../dom/native";
import { closest, descendants, inclusiveAncestors } from "../dom/traversal";
import { compactKey } from "../elements/match-key";
import { rawText } from "../elements/raw-text";
import { acceptsText, isInput } from "../elements/roles";
import { isVisible } from "../visibility/visibility";

/** How far a code editor's text may lie below the box that holds its hidden field. */
const EDITOR_DEPTH = 8;
const MAX_TEXT = 200;

/** Whether it is a text field or lies in an editor, even in one that draws its own text. */
export function isInTextField(element: Element): boolean {
  if (closest(element, takesText)) return true;
  return [...inclusiveAncestors(element)].slice(0, EDITOR_DEPTH).some(holdsHiddenField);
}

/**
 * Takes files out of what the page put into the drag. If the destination has a field inside, which
 * its handler could fill, the dragged element's text and markup are taken out too.
 */
export function withholdContent(data: DataTransfer, dragged: Element, to: Element): void {
  for (let index = data.items.length - 1; index >= 0; index--) {
    if (data.items[index]?.kind === "file") data.items.remove(index);
  }
  if (![...descendants(to)].some(takesText)) return;
  const text = compactKey(rawText(dragged, MAX_TEXT));
  // Not `data.types`: Chrome caches that list, and reading it here would leave the page a stale one.
  for (const type of Array.from(data.items, (item) => item.type)) {
    const hasText = text !== "" && compactKey(data.getData(type)).includes(text);
    if (hasText || type === "text/html") data.clearData(type);
  }
}

function takesText(element: Element): boolean {
  return acceptsText(element) && !isInput(element, "range", "color");
}

function holdsHiddenField(box: Element): boolean {
  if (isRootOrBody(box)) return false;
  const fields = queryAll(box, ":scope > textarea, :scope > * > textarea");
  return [...fields].some((field) => hasLayoutBox(field) && !isVisible(field));
}
