// An element's context: the row that its ref is bound to, and the text that tells it from elements
// with the same name.

import { cachedPerNode } from "../dom/dom-cache";
import { flatParent } from "../dom/flat-tree";
import { attributeOf, isRootOrBody, matches, nativeProperty, queryAll, tagOf } from "../dom/native";
import { isRedacted } from "../dom/selector-rules";
import { inclusiveAncestors, isWithin } from "../dom/traversal";
import { markedText } from "../visibility/text/excerpt";
import { isVisible } from "../visibility/visibility";
import { collapseWhitespace, compactKey, MAX_NAME_TEXT } from "./match-key";
import { momentOf } from "./moment";
import { fullName } from "./name";
import { NON_TEXT_ELEMENTS, rawText } from "./raw-text";
import { acceptsText } from "./roles";
import { markIfControl, rowIdentity } from "./row-controls";
import { ignoringTimers, maskIfTimer } from "./stable-text";

const ROW = "tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]";
const CELL = "td, th, [role=cell], [role=gridcell]";
const DIALOG = "dialog, [role=dialog], [role=alertdialog]";
export const HEADING = "h1, h2, h3, h4, h5, h6, legend, [role=heading]";
const FIELD = "input, textarea, select, [contenteditable], [role=textbox], [role=combobox]";
/** Left out of a row's text: what changes when a person works in the row, and nested rows. */
const VOLATILE = `${NON_TEXT_ELEMENTS}, ${FIELD}, ${ROW}, output, [aria-live], [role=alert], [role=status],
  [role=checkbox], [role=radio], [role=switch], [role=listbox], [role=menu], [role=tooltip], [role=toolbar]`;

const MAX_ANCESTORS = 10;
const MAX_ROW_TEXT = 600;
const MAX_SMALL_TEXT = 300;

/** Cached for good, because a row may no longer look like one once its siblings are removed. */
const rows = new WeakMap<Element, Element | null>();

/** The text that identifies the element's row. Filling the row in does not change it, nor do timers. */
export function rowText(element: Element): string {
  const row = rowOf(element);
  return row ? rowIdentity(row, stableRowText(row)) : "";
}

const stableRowText = ignoringTimers((row) => {
  // The spaces keep a timer apart from a number or word in the next element.
  const separate = (element: Element, text: string): string =>
    ` ${markIfControl(element, momentOf(element, text) ?? maskIfTimer(element, text))} `;
  return collapseWhitespace(rawText(row, MAX_ROW_TEXT, VOLATILE, separate));
});

/** The element that gives this one its context: its row, a small container, or a heading. */
export const contextOf = cachedPerNode((element): Element | null => {
  const row = rowOf(element);
  if (row) return row;
  let outermost = element;
  for (const ancestor of nearAncestors(element)) {
    if (isRootOrBody(ancestor) || !isSmall(ancestor)) break;
    if (stableKey(ancestor) !== stableKey(element) && hasProse(ancestor)) return ancestor;
    outermost = ancestor;
  }
  return headingBefore(outermost);
});

/** A context's visible text, with its marks. */
export const nearbyText = cachedPerNode((context) =>
  collapseWhitespace(markedText(context, MAX_NAME_TEXT)),
);

const isSmall = cachedPerNode(
  (element) => rawText(element, MAX_SMALL_TEXT).length <= MAX_SMALL_TEXT,
);

const stableKey = cachedPerNode((element) =>
  compactKey(rawText(element, MAX_SMALL_TEXT * 2, VOLATILE)),
);

/** Whether it has text other than the labels of controls, which give no context. */
const hasProse = cachedPerNode(
  (element) => compactKey(rawText(element, MAX_SMALL_TEXT, `${VOLATILE}, a, button, label`)) !== "",
);

export function rowOf(element: Element): Element | null {
  const known = rows.get(element);
  if (known === null || (known && isWithin(element, known))) return known;
  const row = nearAncestors(element).find((ancestor) => isRow(ancestor, element)) ?? null;
  rows.set(element, row);
  return row;
}

function isRow(container: Element, element: Element): boolean {
  if (isRootOrBody(container) || matches(container, CELL)) return false;
  if (matches(container, DIALOG)) return queryAll(container, FIELD).length === 0;
  const words = stableKey(container);
  if (words === stableKey(element)) return false;
  if (matches(container, ROW)) return true;
  // Any other element is a row if a sibling has the same control with different text.
  return similarSiblings(container).some(
    (similar) => stableKey(similar) !== words && hasSameControl(similar, element),
  );
}

/** The nearest siblings with the same tag. */
function similarSiblings(container: Element): Element[] {
  const siblings: Element[] = [];
  for (const side of ["previousElementSibling", "nextElementSibling"] as const) {
    let sibling = nativeProperty(container, side);
    for (let step = 0; sibling && step < 2; step++, sibling = nativeProperty(sibling, side)) {
      if (nativeProperty(sibling, "localName") === nativeProperty(container, "localName"))
        siblings.push(sibling);
    }
  }
  return siblings;
}

function hasSameControl(similar: Element, element: Element): boolean {
  const label = (of: Element): string =>
    acceptsText(of) || matches(of, FIELD) ? fullName(of).text : rawText(of, 60).trim();
  const wanted = label(element);
  const like = [...queryAll(similar, CSS.escape(tagOf(element)))].slice(0, 30);
  return like.some(
    (other) =>
      attributeOf(other, "type") === attributeOf(element, "type") && label(other) === wanted,
  );
}

export function headingBefore(element: Element): Element | null {
  let stepsLeft = 40;
  for (const level of inclusiveAncestors(element)) {
    let sibling = nativeProperty(level, "previousElementSibling");
    for (
      ;
      sibling && stepsLeft-- > 0;
      sibling = nativeProperty(sibling, "previousElementSibling")
    ) {
      if (matches(sibling, HEADING) && isVisible(sibling) && !isRedacted(sibling)) return sibling;
    }
  }
  return null;
}

function nearAncestors(element: Element): Element[] {
  const ancestors: Element[] = [];
  for (let at = flatParent(element); at && ancestors.length < MAX_ANCESTORS; at = flatParent(at)) {
    ancestors.push(at);
  }
  return ancestors;
}
