// The headings of the columns that an element stands in. A read shows them above the element, but an
// excerpt's context seldom reaches that far, and a heading such as "Password" labels a secret.

import { cachedPerNode } from "../../dom/dom-cache";
import { flatChildren, flatParent } from "../../dom/flat-tree";
import { boxOf, isElement, isRootOrBody, matches, queryAll } from "../../dom/native";
import { closest, inclusiveAncestors } from "../../dom/traversal";

export const ROW = "tr, [role=row]";
export const CELL = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
const TABLE = "table, [role=table], [role=grid], [role=treegrid]";
const HEADER_CELL = "thead td, thead th, th + th, [role=columnheader]";

/** The first rows may be a caption, or headings of groups of columns. */
const FIRST_ROWS = 2;
const MAX_HEADER_ROWS = 6;
const MAX_CELLS = 100;
/** A fixed header may be a table of its own, this many levels above. */
const MAX_LEVELS = 4;

/** For the element's cell, or for each of its cells if it is a row: the cells that may head it. */
export function headingsOf(element: Element): Element[][] {
  const own = closest(element, (at) => matches(at, `${ROW}, ${CELL}`));
  const row = own && closest(own, (at) => matches(at, ROW));
  const table = row && (closest(row, (at) => matches(at, TABLE)) ?? flatParent(row));
  if (!table) return [];
  const headers = headerRows(table).filter((header) => header !== row);
  return (own === row ? cellsOf(row) : [own]).map((cell) => {
    // Boxes tell a cell's column whatever spans the table has.
    const { left, right } = boxOf(cell);
    const isAbove = (heading: Element): boolean => {
      const box = cachedBox(heading);
      return box.left < right - 2 && box.right > left + 2;
    };
    return headers.flatMap((header) => cellsOf(header).filter(isAbove).slice(0, 2));
  });
}

/** The row's cells that take up a column. */
const cellsOf = cachedPerNode((row): Element[] => {
  const cellsIn = (parent: Element, depth: number): Element[] =>
    [...flatChildren(parent)].filter(isElement).flatMap((child) => {
      if (matches(child, CELL)) return getComputedStyle(child).display === "none" ? [] : [child];
      return depth > 0 ? cellsIn(child, depth - 1) : [];
    });
  return cellsIn(row, 2).slice(0, MAX_CELLS);
});

const cachedBox = cachedPerNode(boxOf);

const headerRows = cachedPerNode((table): Element[] => {
  const rows = new Set(
    Array.prototype.slice.call(queryAll(table, ROW), 0, FIRST_ROWS) as Element[],
  );
  for (const around of [...inclusiveAncestors(table)].slice(0, MAX_LEVELS)) {
    if (isRootOrBody(around)) break;
    const cells = queryAll(around, HEADER_CELL);
    for (const cell of cells) {
      const row = closest(cell, (at) => matches(at, ROW));
      if (rows.size === MAX_HEADER_ROWS) break;
      if (row) rows.add(row);
    }
    if (cells.length > 0) break;
  }
  return [...rows];
});
