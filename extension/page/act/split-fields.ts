// Fields whose text ends up in several elements: a row of code boxes, or chips.

import { flatParent } from "../dom/flat-tree";
import { isRootOrBody, matches, queryAll } from "../dom/native";
import { isSecretField } from "../dom/secret-fields";
import { isRedacted } from "../dom/selector-rules";
import { closest, inclusiveAncestors } from "../dom/traversal";
import { isDisabled, isReadOnly, type TextField } from "../elements/roles";
import { isVisible } from "../visibility/visibility";

/** How many levels above a field its other boxes and its chips are looked for. */
const MAX_DEPTH = 3;
/** A box for one character is about square. */
const MAX_BOX_WIDTH = 80;

/**
 * The field and the like boxes after it, one for each character. Empty if there are too few. The
 * policy decided on the first, so the others must be of its kind.
 */
export function codeBoxes(first: TextField, count: number): TextField[] {
  const isBox = (box: Element): box is HTMLInputElement =>
    box instanceof HTMLInputElement &&
    (box.maxLength === 1 || box.offsetWidth <= MAX_BOX_WIDTH) &&
    box.type === first.type &&
    box.form === first.form &&
    box.maxLength === first.maxLength &&
    (isSecretField(first) || !isSecretField(box)) &&
    isVisible(box) &&
    !isRedacted(box) &&
    !isDisabled(box) &&
    !isReadOnly(box);
  for (const group of groupsAround(first)) {
    const inputs = [...queryAll(group, "input:not([type=hidden i]), textarea, select")];
    if (inputs.length === 1) continue;
    const boxes = inputs.slice(inputs.indexOf(first)).slice(0, count);
    if (boxes.length === count) return boxes.every(isBox) ? boxes : [];
  }
  return [];
}

/**
 * Call it before typing. The result gives the chips that the page has since made of the text, or
 * none unless each of its entries is a chip or still in the field.
 */
export function watchChips(field: TextField, text: string): () => Element[] {
  const group = groupsAround(field).at(-1);
  if (!group || !(field instanceof HTMLInputElement)) return () => [];
  const entries = text.split(/[,;]/).map(lettersOf).filter(Boolean);
  const showing = (entry: string): Element[] =>
    [...queryAll(group, "*")].filter(
      (each) => lettersOf(each.textContent) === entry && isChip(each, field),
    );
  const before = new Set(queryAll(group, "*"));
  return () => {
    const left = lettersOf(field.value);
    const made = left === "" ? entries : entries.at(-1) === left ? entries.slice(0, -1) : [];
    const chips = made.map((entry) => showing(entry).find((each) => !before.has(each)));
    return chips.every((chip) => chip !== undefined) ? chips : [];
  };
}

/** A suggestion or a complaint may repeat the text too. */
function isChip(element: Element, field: Element): boolean {
  const isEcho = (at: Element): boolean =>
    matches(at, "[role=alert], [role=status], [role=listbox], [role=menu]") && !at.contains(field);
  return !closest(element, isEcho) && isVisible(element) && !isRedacted(element);
}

function groupsAround(field: Element): Element[] {
  const groups = [...inclusiveAncestors(flatParent(field))].slice(0, MAX_DEPTH);
  return groups.filter((group, level) => level === 0 || !isRootOrBody(group));
}

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]|×/gu, "").toLowerCase();
}
