// Rows of small fields that together hold a code, a PIN or a card number.

import { cachedPerNode } from "./dom-cache";
import { flatDescendants, flatParent } from "./flat-tree";
import { attributeOf, boxOf, isElement, isText, matches } from "./native";

/** A kit may wrap each box in several elements, or in a component of its own. */
const MAX_LEVELS = 6;
const MAX_NODES = 250;
const MIN_BOXES = 4;
const MAX_BOXES = 12;
const MAX_GROUP_LENGTH = 6;
/** In pixels. A box for one character is about square. */
const MAX_WIDTH = 80;
const MAX_ASPECT = 1.3;

/** `isLabelled` says whether a field's own name or label is a secret's. */
export function isCodeBox(field: Element, isLabelled: (field: Element) => boolean): boolean {
  const size = sizeOf(field);
  if (size === null) return false;
  let container = flatParent(field);
  for (let level = 0; container && level < MAX_LEVELS; level++) {
    const boxes = boxesIn(container);
    if (!boxes) break;
    const alike = boxes.filter((box) => sizeOf(box) === size);
    // Further out, short fields belong together only if they stand in a row.
    const isNear = level < 2 && size !== "square";
    if ([1, 4, "square"].includes(size) && alike.length >= MIN_BOXES) {
      if (isNear || isRow(alike, container)) return true;
    }
    // Often only the first box is labelled.
    const [first] = boxes;
    if (first && boxes.length >= 3 && (isNear || isRow(boxes, container)) && isLabelled(first))
      return true;
    container = flatParent(container);
  }
  return false;
}

/** How many characters a short field takes, or else whether it looks made for one. */
const sizeOf = cachedPerNode((field): number | "square" | null => {
  if (field instanceof HTMLInputElement) {
    if (!["text", "tel", "number", "password"].includes(field.type)) return null;
    const { maxLength } = field;
    const isGroup = maxLength > 2 && maxLength <= 4;
    if (maxLength === 1 || isGroup) return maxLength;
    if (isSquare(field)) return "square";
    return maxLength > 0 && maxLength <= MAX_GROUP_LENGTH ? maxLength : null;
  }
  const editable = attributeOf(field, "contenteditable");
  return editable !== null && editable !== "false" && isSquare(field) ? "square" : null;
});

/** In a table, such a field is for a score or a day's hours. */
function isSquare(field: Element): boolean {
  const { width, height } = boxOf(field);
  if (width === 0 || width > Math.min(MAX_WIDTH, height * MAX_ASPECT)) return false;
  const parent = flatParent(field);
  return !parent || !matches(parent, "td, [role=gridcell], [role=cell]");
}

/** Null if the container is too large to be only a row of boxes. */
const boxesIn = cachedPerNode((container): Element[] | null => {
  const boxes: Element[] = [];
  let left = MAX_NODES;
  for (const node of flatDescendants(container)) {
    if (isElement(node) && sizeOf(node) !== null) boxes.push(node);
    if (left-- === 0 || boxes.length > MAX_BOXES) return null;
  }
  return boxes;
});

/** Whether they stand close together on one line, with no words between them. */
function isRow(boxes: Element[], container: Element): boolean {
  const rects = boxes.map(boxOf).sort((a, b) => a.left - b.left);
  const areClose = rects.every((rect, index) => {
    const previous = rects[index - 1] ?? rect;
    return Math.abs(rect.top - previous.top) < 4 && rect.left - previous.right < rect.width * 1.5;
  });
  if (!areClose) return false;
  let passed = 0;
  for (const node of flatDescendants(container)) {
    if (node === boxes[passed] && ++passed === boxes.length) break;
    const parent = passed > 0 && isText(node) && /[\p{L}.:/]/u.test(node.data) && flatParent(node);
    // A box's own text, a style sheet and a label for screen readers take no room between them.
    if (parent && !boxes.includes(parent) && boxOf(parent).width > 2) return false;
  }
  return true;
}
