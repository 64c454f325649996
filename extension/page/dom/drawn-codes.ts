// Codes that a page draws outside their field. The real input is unseen, and the page copies each
// character into a box of its own, or the whole value into an element under the input.

import { cachedPerNode } from "./dom-cache";
import { flatDescendants, flatParent } from "./flat-tree";
import {
  attributeOf,
  boxOf,
  isElement,
  isRootOrBody,
  isText,
  matches,
  type Root,
  rootOf,
} from "./native";
import { isSecretField } from "./secret-fields";
import { mentionsSecret } from "./secret-words";

/** One character, or a short number in groups. */
const PIECE = /^\s*(?:[\p{L}\p{N}]|\d[\d\s-]{1,14}|[A-Z\d]{4,10})\s*$/u;
const MAX_PIECE = 32;
const MAX_INPUTS = 5000;
/** How far above the input, and above a character, their common container may be. */
const INPUT_LEVELS = 3;
const TEXT_LEVELS = 6;
const MAX_NODES = 150;
const MIN_SLOTS = 4;
const MAX_SLOTS = 10;
const PRESSABLE = "a, button, [role=button], [role=link], [role=tab], [role=option]";

/** Whether the text is a part of a code that a secret field holds. */
export function isDrawnCode(node: Text): boolean {
  if (node.length > MAX_PIECE) return false;
  const inputs = inputsByContainer(rootOf(node));
  if (inputs.size === 0 || !PIECE.test(node.data)) return false;
  let container = flatParent(node);
  for (let level = 0; container && level < TEXT_LEVELS; level++) {
    const input = inputs.get(container);
    if (input === null) break;
    if (input && drawnIn(container).has(node)) return true;
    container = flatParent(container);
  }
  return false;
}

/** The elements that are just above a text input, each with that input, or null if it has several. */
const inputsByContainer = cachedPerNode((root: Root) => {
  const containers = new Map<Element, HTMLInputElement | null>();
  let left = MAX_INPUTS;
  const mirrors = new Map<Element, HTMLInputElement | null>();
  for (const input of root instanceof ShadowRoot ? root.querySelectorAll("input") : ALL) {
    if (left-- === 0) break;
    if (!mayHoldCode(input)) continue;
    const found = input.type === "hidden" ? mirrors : containers;
    let container = flatParent(input);
    for (let level = 0; container && level < INPUT_LEVELS && !isRootOrBody(container); level++) {
      found.set(container, found.has(container) ? null : input);
      container = flatParent(container);
    }
  }
  // A hidden input may only carry the real one's value for the form.
  return new Map([...mirrors, ...containers]);
});

/** A live collection, which Chrome recomputes only after the page has changed. */
const ALL = document.getElementsByTagName("input");

function mayHoldCode(input: HTMLInputElement): boolean {
  if (input.type === "hidden") return mentionsSecret(input.name);
  return ["text", "tel", "number", "password"].includes(input.type);
}

const drawnIn = cachedPerNode((container): Set<Node> => {
  const input = inputsByContainer(rootOf(container)).get(container);
  if (!input || !isUnseen(input)) return new Set();
  const nodes: Node[] = [];
  for (const node of flatDescendants(container)) if (nodes.push(node) > MAX_NODES) return new Set();
  const slots = slotsAmong(nodes.filter(isElement));
  // A field with no telling name is a code's if the page draws a box for each of its characters.
  const hasSlotEach = slots.length === input.maxLength;
  const isNamed = (): boolean => mentionsSecret(attributeOf(container, "aria-label"));
  if (!hasSlotEach && !isSecretField(input) && !isNamed()) return new Set();
  const isDrawn = (node: Text): boolean => {
    const parent = flatParent(node);
    return !!parent && (slots.some((slot) => slot.contains(node)) || liesUnder(parent, input));
  };
  return new Set(nodes.filter(isText).filter(isDrawn));
});

/** Whether a person cannot read the input's own value. */
function isUnseen(input: HTMLInputElement): boolean {
  const { width, height, right, bottom } = boxOf(input);
  const style = getComputedStyle(input);
  const isClear = (color: string): boolean => /^rgba\(.*, 0\)$/.test(color);
  return (
    Math.min(width, height) <= 8 ||
    right + scrollX <= 0 ||
    bottom + scrollY <= 0 ||
    Number(style.opacity) <= 0.1 ||
    !input.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true }) ||
    isClear(style.color) ||
    isClear(style.webkitTextFillColor) ||
    Math.abs(parseFloat(style.textIndent)) > 100 ||
    parseFloat(style.fontSize) < 2
  );
}

/** The outermost elements of one tag and size that hold a character each, or none yet. */
function slotsAmong(elements: Element[]): Element[] {
  const groups = new Map<string, Element[]>();
  for (const element of elements) {
    const { width, height } = boxOf(element);
    const holdsOne = width > 0 && element.textContent.replace(/[\s|]/g, "").length <= 1;
    if (!holdsOne || width > height * 3 || matches(element, `input, ${PRESSABLE}`)) continue;
    const key = `${element.localName} ${Math.round(height / 4)}`;
    const group = groups.get(key) ?? [];
    const isSeparator = /^\s*[-–·]\s*$/.test(element.textContent);
    if (!isSeparator && !group.at(-1)?.contains(element)) groups.set(key, [...group, element]);
  }
  const rows = [...groups.values()].filter(
    ({ length }) => length >= MIN_SLOTS && length <= MAX_SLOTS,
  );
  return rows[0] ?? [];
}

function liesUnder(element: Element, input: HTMLInputElement): boolean {
  const [own, field] = [boxOf(element), boxOf(input)];
  const [x, y] = [(own.left + own.right) / 2, (own.top + own.bottom) / 2];
  const isInside = x > field.left && x < field.right && y > field.top && y < field.bottom;
  return isInside && !matches(element, `label, ${PRESSABLE}`);
}
