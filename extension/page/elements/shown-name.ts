// The name that a caller is shown. It reads as the control looks: with the text that CSS draws, and
// without the noise of icons. The policy decides on the accessible name instead.

import { cachedPerNode } from "../dom/dom-cache";
import { attributeOf, matches, queryAll } from "../dom/native";
import { isRedacted } from "../dom/selector-rules";
import { closest } from "../dom/traversal";
import { pictureBox } from "../visibility/pictures";
import { renderStateOf } from "../visibility/render-state";
import { drawnText } from "../visibility/text/excerpt";
import { labelApartFromValue } from "./choices";
import { collapseWhitespace, MAX_NAME_TEXT } from "./match-key";
import { drawnName, fullName, invisibleName, type Name } from "./name";
import { cleanPageText } from "./raw-text";
import { isClickable } from "./roles";

export const FIELD =
  "input, select, textarea, [role=textbox], [role=combobox], [role=checkbox], [role=switch], [role=radio], [role=spinbutton]";
const CELL = "td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]";
const MAX_PARTS = 20;

export const shownName = cachedPerNode((element): Name => {
  const drawn = drawnName(element);
  if (drawn.text !== "") return drawn;
  const title = isClickable(element) ? iconTitle(element) || labelApartFromValue(element) : "";
  if (title !== "") return invisibleName(title);
  // An icon's ligature is better than no name.
  const name = fullName(element);
  return name.text === "" ? invisibleName(columnHeading(element)) : name;
});

/** The shown name, truncated between words and never inside a number. */
export function nameOf(element: Element): string {
  const { text, shown } = shownName(element);
  if (text.length <= shown) return text;
  return `${text.slice(0, shown + 1).replace(/[\d\s-]*\S*$/, "")}…`;
}

/** The visible heading above a field in a table or grid. */
export const columnHeading = cachedPerNode((field): string => {
  const cell = matches(field, FIELD) ? closest(field, (at) => matches(at, CELL)) : null;
  const table = cell && closest(cell, (at) => matches(at, TABLE));
  if (!cell || !table) return "";
  const { left, right } = renderStateOf(cell).box;
  const middle = (left + right) / 2;
  // By position, so that spans and hidden columns need no counting. The lowest heading is the nearest.
  const heading = headingsOf(table).findLast((one) => {
    const { box } = renderStateOf(one);
    return one !== cell && box.left <= middle && middle < box.right;
  });
  return heading ? headingText(heading) : "";
});

const TABLE = "table, [role=table], [role=grid], [role=treegrid]";
const HEADING =
  ":scope > thead > tr > *, :scope > :not(tfoot) > tr:first-child:not(:has(> td:not(:empty))) > th, th[scope=col], [role=columnheader]";

const headingsOf = cachedPerNode((table) =>
  [...queryAll(table, HEADING)]
    .slice(0, 200)
    .filter((heading) => closest(heading, (at) => matches(at, TABLE)) === table)
    .filter((heading) => !isRedacted(heading) && headingText(heading) !== ""),
);

const headingText = cachedPerNode((heading) =>
  collapseWhitespace(drawnText(heading, MAX_NAME_TEXT)),
);

/** The tooltip of a visible icon in the element. */
function iconTitle(element: Element): string {
  const icon = [...queryAll(element, "[title]")]
    .slice(0, MAX_PARTS)
    .find((part) => !isRedacted(part) && pictureBox(renderStateOf(part)));
  return icon && !matches(element, `${FIELD}, [contenteditable]`)
    ? cleanPageText(attributeOf(icon, "title"))
    : "";
}
