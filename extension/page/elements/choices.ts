// What a scripted combobox shows as chosen: its own text, or the chips beside its input.

import { flatChildren } from "../dom/flat-tree";
import { labelsOf } from "../dom/labels";
import { attributeOf, idReferences, isRootOrBody, isText, matches, queryAll } from "../dom/native";
import { isRedacted, REDACTED } from "../dom/selector-rules";
import { descendants, inclusiveAncestors, isWithin } from "../dom/traversal";
import { isVisible } from "../visibility/visibility";
import { replacedSelect } from "./drawn-controls";
import { shortVisibleText } from "./name";
import { cleanPageText } from "./raw-text";
import { acceptsChoice, acceptsText, isTextField, roleOf } from "./roles";

const MAX_LEVELS = 4;
const MAX_ELEMENTS = 500;
const REMOVE_SIGN = /^[×✕✖]\s*|\s*[×✕✖]$/g;

/** The label of a combobox whose name also holds its value, and so changes with each choice. */
export function labelApartFromValue(element: Element): string {
  if (!acceptsChoice(element) || matches(element, "input, select")) return "";
  const labels = [
    ...idReferences(element, "aria-labelledby"),
    ...labelsOf(replacedSelect(element) ?? element),
  ];
  const texts = [...new Set(labels)]
    .filter((label) => !isWithin(label, element) && !isWithin(element, label) && !isRedacted(label))
    .map((label) => shortVisibleText(label));
  return texts.join(" ").trim() || cleanPageText(attributeOf(element, "aria-label"));
}

/** The text of each choice that shows in the field. What is typed in its input is not one. */
export function shownChoices(combobox: Element): string[] {
  if (!isTextField(combobox)) {
    return roleOf(combobox) === "listbox" ? [] : textBlocksIn(combobox, combobox);
  }
  // The input of such a field has no frame of its own, and the chips lie within the field's.
  let inner: Element = combobox;
  for (const box of [...inclusiveAncestors(combobox)].slice(1, MAX_LEVELS + 1)) {
    if (hasFrame(inner) || !holdsOnly(box, combobox)) break;
    const blocks = textBlocksIn(box, combobox);
    if (blocks.length > 0) return blocks;
    inner = box;
  }
  return [];
}

/** The visible text of each block in the box, apart from labels, hints and the open list. */
export function textBlocksIn(box: Element, combobox: Element): string[] {
  const hints = ["aria-describedby", "aria-controls"].flatMap((name) =>
    idReferences(combobox, name),
  );
  const isApart = (at: Element): boolean =>
    (hints.includes(at) && roleOf(at) !== "textbox") ||
    matches(at, "label, select, [role=menu]") ||
    isOpenList(at, combobox) ||
    getComputedStyle(at).display === "none";
  const blocks = new Set<Element>();
  let left = MAX_ELEMENTS;
  for (const element of [box, ...descendants(box, (at) => left-- <= 0 || isApart(at))]) {
    if (![...flatChildren(element)].some((node) => isText(node) && /\S/.test(node.data))) continue;
    const block = [...inclusiveAncestors(element)].find(
      (at) => at === box || getComputedStyle(at).display !== "inline",
    );
    if (block) blocks.add(block);
  }
  return [...blocks]
    .filter((block) => isVisible(block))
    .map((block) => (isRedacted(block) ? REDACTED : shortVisibleText(block)))
    .map((text) => text.replace(REMOVE_SIGN, ""))
    .filter(Boolean);
}

/** Some fields mark their chips as a list box too, so one inside the field counts only if it floats. */
function isOpenList(element: Element, combobox: Element): boolean {
  const list = "[role=listbox], [role=option]";
  if (!matches(element, `${list}, :has(${list})`)) return false;
  if (/^(?:absolute|fixed)$/.test(getComputedStyle(element).position)) return true;
  return matches(element, list) && !combobox.contains(element);
}

function hasFrame(element: Element): boolean {
  return parseFloat(getComputedStyle(element).borderBottomWidth) > 0;
}

function holdsOnly(box: Element, input: Element): boolean {
  if (isRootOrBody(box) || matches(box, "form, label")) return false;
  return ![...queryAll(box, "input, textarea, label")].some(
    (other) =>
      other !== input && (acceptsText(other) || matches(other, "label")) && isVisible(other),
  );
}
