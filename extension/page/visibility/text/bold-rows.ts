// Finds bold text that sets a row apart from its siblings, as an unread mail's is. Text that is bold
// in every row, or in running prose, is only style.

import { domCached } from "../../dom/dom-cache";
import { flatChildren, flatDescendants, flatParent } from "../../dom/flat-tree";
import { attributeOf, isElement, isText, tagOf } from "../../dom/native";
import { type RenderState, renderStateOf } from "../render-state";

/** Whether bold starts at this element, and the same place in another row is not bold. */
export function setsRowApart(state: RenderState): boolean {
  if (!state.cachedStyle.bold || !state.parent || state.parent.cachedStyle.bold) return false;
  if (ALWAYS_BOLD.test(kindOf(state))) return false;
  const ancestors: RenderState[] = [];
  for (let at: RenderState | null = state; at && ancestors.length < MAX_DEPTH; at = at.parent)
    ancestors.push(at);
  const row = ancestors.find((at) => ROW.test(kindOf(at))) ?? ancestors.find(looksLikeRow);
  if (!row?.parent) return false;
  const inside = ancestors.slice(0, ancestors.indexOf(row)).map(({ element }) => element);
  // A wrapper such as `b` may be missing from the other rows.
  while (inside[0] && isOnlyChild(inside[0])) inside.shift();
  const path = inside.reverse().map(stepTo);
  if (path.some(({ index }) => index < 0)) return false;
  const known = verdicts().get(row.parent.element) ?? new Map<string, boolean>();
  verdicts().set(row.parent.element, known);
  const key = [row.tag, ...path.map(({ tag, index }) => `${tag} ${index}`)].join();
  if (!known.has(key) && known.size < MAX_PLACES) known.set(key, hasPlainTwin(row, path));
  return known.get(key) ?? false;
}

const ROW = /^(?:tr|li|row|listitem|option|treeitem)$/;
const ALWAYS_BOLD = /^(?:th|h\d|heading|columnheader|rowheader|dt|caption|legend)$/;
const MAX_DEPTH = 8;
const MAX_CHILDREN = 40;
const MAX_ROWS = 300;
const MAX_PLACES = 30;

interface Step {
  tag: string;
  index: number;
}

/** By list, then by the place in a row. */
const verdicts = domCached(() => new Map<Element, Map<string, boolean>>());

function kindOf({ element, tag }: RenderState): string {
  return attributeOf(element, "role") ?? tag;
}

/** A box of several parts, next to another with the same tag and a class in common. */
function looksLikeRow({ element, tag }: RenderState): boolean {
  if (!/^(?:div|a|article)$/.test(tag) || element.childElementCount < 2) return false;
  return [element.previousElementSibling, element.nextElementSibling].some(
    (other) =>
      other !== null &&
      tagOf(other) === tag &&
      (other.className === element.className ||
        [...other.classList].some((name) => element.classList.contains(name))),
  );
}

function hasPlainTwin(row: RenderState, path: Step[]): boolean {
  if (!row.parent) return false;
  return childElements(row.parent.element, MAX_ROWS).some((other) => {
    let twin: Element | undefined = tagOf(other) === row.tag ? other : undefined;
    for (const { tag, index } of path) {
      twin = twin && childElements(twin, index + 1)[index];
      if (twin && tagOf(twin) !== tag) return false;
    }
    return twin !== undefined && startsPlain(twin);
  });
}

function startsPlain(element: Element): boolean {
  let left = MAX_CHILDREN;
  for (const node of flatDescendants(element)) {
    if (left-- === 0) break;
    const holder = isText(node) && /[\p{L}\p{N}]/u.test(node.data) ? flatParent(node) : null;
    const state = holder && renderStateOf(holder);
    if (state && !state.hidden) return !state.cachedStyle.bold;
  }
  return false;
}

function stepTo(element: Element): Step {
  const parent = flatParent(element);
  const index = parent ? childElements(parent, MAX_CHILDREN).indexOf(element) : -1;
  return { tag: tagOf(element), index };
}

function isOnlyChild(element: Element): boolean {
  for (const other of flatChildren(flatParent(element) ?? element)) {
    if (other !== element && (isElement(other) || (isText(other) && /\S/.test(other.data))))
      return false;
  }
  return true;
}

function childElements(parent: Element, max: number): Element[] {
  const elements: Element[] = [];
  for (const child of flatChildren(parent)) {
    if (isElement(child) && elements.push(child) === max) break;
  }
  return elements;
}
