// An element's surroundings: the row that a ref is bound to, and the text that tells twins apart.

import { flatParent, isRedacted, isVisible } from "../read";
import { memoized } from "../read/pass";
import { attribute, builtIn, isPage, isWithin, lineage, matches, queryAll } from "./dom";
import { takesText } from "./kinds";
import { fullName } from "./name";
import { keyOf, rawText, squeeze, UNDRAWN } from "./text";

const ROW = "tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]";
const CELL = "td, th, [role=cell], [role=gridcell]";
const DIALOG = "dialog, [role=dialog], [role=alertdialog]";
const HEADING = "h1, h2, h3, h4, h5, h6, legend, [role=heading]";
const FIELD = "input, textarea, select, [contenteditable], [role=textbox], [role=combobox]";
/** What changes when a person fills a row in, and the rows nested in it. */
const UNSTEADY = `${UNDRAWN}, ${FIELD}, ${ROW}, output, [aria-live], [role=alert], [role=status],
  [role=checkbox], [role=radio], [role=switch], [role=listbox], [role=menu], [role=tooltip]`;

const MAX_CLIMB = 10;
const ROW_TEXT = 600;
const SMALL = 300;

/** A row stays an element's row when its fellows are removed and it no longer looks like one. */
const rows = new WeakMap<Element, Element | null>();

/** The words that identify the element's row, whatever is typed or checked in it. */
export function rowText(element: Element): string {
  const row = rowOf(element);
  return row ? squeeze(rawText(row, ROW_TEXT, UNSTEADY)) : "";
}

/** The element whose text says where this one stands: its row, a small container, or a heading. */
export const contextOf = memoized((element): Element | null => {
  const row = rowOf(element);
  if (row) return row;
  let passed = element;
  for (const ancestor of above(element)) {
    if (isPage(ancestor) || !isSmall(ancestor)) break;
    if (steadyKey(ancestor) !== steadyKey(element) && hasProse(ancestor)) return ancestor;
    passed = ancestor;
  }
  return headingBefore(passed);
});

const isSmall = memoized((element) => rawText(element, SMALL).length <= SMALL);

const steadyKey = memoized((element) => keyOf(rawText(element, SMALL * 2, UNSTEADY)));

/** Other controls' captions say nothing about this one. */
const hasProse = memoized(
  (element) => keyOf(rawText(element, SMALL, `${UNSTEADY}, a, button, label`)) !== "",
);

function rowOf(element: Element): Element | null {
  const known = rows.get(element);
  if (known === null || (known && isWithin(element, known))) return known;
  const row = above(element).find((ancestor) => isRow(ancestor, element)) ?? null;
  rows.set(element, row);
  return row;
}

function isRow(container: Element, element: Element): boolean {
  if (isPage(container) || matches(container, CELL)) return false;
  if (matches(container, DIALOG)) return queryAll(container, FIELD).length === 0;
  const words = steadyKey(container);
  if (words === steadyKey(element)) return false;
  if (matches(container, ROW)) return true;
  // Plain boxes are rows if they repeat the control under other words.
  return fellowsOf(container).some(
    (fellow) => steadyKey(fellow) !== words && holdsTwin(fellow, element),
  );
}

/** The nearest siblings that are built like this one. */
function fellowsOf(container: Element): Element[] {
  const fellows: Element[] = [];
  for (const side of ["previousElementSibling", "nextElementSibling"] as const) {
    let sibling = builtIn(container, side);
    for (let step = 0; sibling && step < 2; step++, sibling = builtIn(sibling, side)) {
      if (builtIn(sibling, "localName") === builtIn(container, "localName")) fellows.push(sibling);
    }
  }
  return fellows;
}

function holdsTwin(fellow: Element, element: Element): boolean {
  const caption = (of: Element): string =>
    takesText(of) || matches(of, FIELD) ? fullName(of).text : rawText(of, 60).trim();
  const wanted = caption(element);
  const like = queryAll(fellow, CSS.escape(builtIn(element, "localName"))).slice(0, 30);
  return like.some(
    (other) => attribute(other, "type") === attribute(element, "type") && caption(other) === wanted,
  );
}

function headingBefore(element: Element): Element | null {
  let stepsLeft = 40;
  for (const level of lineage(element)) {
    let sibling = builtIn(level, "previousElementSibling");
    for (; sibling && stepsLeft-- > 0; sibling = builtIn(sibling, "previousElementSibling")) {
      if (matches(sibling, HEADING) && isVisible(sibling) && !isRedacted(sibling)) return sibling;
    }
  }
  return null;
}

function above(element: Element): Element[] {
  const ancestors: Element[] = [];
  for (let at = flatParent(element); at && ancestors.length < MAX_CLIMB; at = flatParent(at)) {
    ancestors.push(at);
  }
  return ancestors;
}
