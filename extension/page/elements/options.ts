// Finds the option that a caller's value means, in a native select or an ARIA list.

import { attributeOf, idReferences, isCssVisible, matches, scrollMetric } from "../dom/native";
import { isRedacted } from "../dom/selector-rules";
import { allRoots, descendants, inclusiveAncestors, isWithin } from "../dom/traversal";
import { collapseWhitespace, matchKey, spellingsOf } from "./match-key";
import { fullName, shortVisibleText } from "./name";
import { visibleElementFor } from "./retarget";
import { hasClickHandlerHint, isControl, roleOf } from "./roles";
import { shownName } from "./shown-name";

const MAX_POPUP_DEPTH = 8;

/** The options that a person would find in the open list. */
export function offeredOptions(select: HTMLSelectElement): HTMLOptionElement[] {
  const listed = (at: Element | null): boolean =>
    !at || at === select || (getComputedStyle(at).display !== "none" && listed(at.parentElement));
  return [...select.options].filter((option) => !isRedacted(option) && listed(option));
}

/** Matches by label, or else by value. Several options with the same value count as one. */
export function matchingOptions(select: HTMLSelectElement, value: string): HTMLOptionElement[] {
  const options = offeredOptions(select);
  const labelled = options.filter((option) => isExactLabel(option.label, value));
  const matching =
    labelled.length > 0 ? labelled : options.filter((option) => option.value === value);
  const values = new Set(matching.map((option) => option.value));
  return values.size === 1 ? matching.slice(0, 1) : matching;
}

/**
 * Exact, apart from white space and invisible characters. The host checks the value as it is written,
 * so a looser match here could bypass a rule or confirm a guess at redacted text. See `labelFor`.
 */
export function isExactLabel(label: string, value: string): boolean {
  const plain = (text: string): string =>
    collapseWhitespace(text.replace(/\p{Default_Ignorable_Code_Point}/gu, ""));
  return spellingsOf(label).some((spelling) => plain(spelling) === plain(value));
}

/** The lists that the combobox says are its own. */
export function listsOf(combobox: Element): Element[] {
  const lists = ["aria-controls", "aria-owns"].flatMap((name) => idReferences(combobox, name));
  return roleOf(combobox) === "listbox" ? [...lists, combobox] : lists;
}

/** The floating box that holds a part of the combobox's list, or else that part. */
export function popupAround(part: Element, combobox: Element): Element {
  const apart = [...inclusiveAncestors(part)].filter((at) => !isWithin(combobox, at));
  const floats = (at: Element): boolean =>
    /^(?:absolute|fixed)$/.test(getComputedStyle(at).position) && roleOf(at) !== "option";
  return apart.slice(0, MAX_POPUP_DEPTH).find(floats) ?? part;
}

/**
 * The options in the list that the combobox controls, or else those that appeared when it opened.
 */
export function ariaOptionsOf(combobox: Element, others: Set<Element>): Element[] {
  const lists = listsOf(combobox);
  if (lists.length === 0) return visibleAriaOptions().filter((option) => !others.has(option));
  const rowsThat = (shows: (element: Element) => boolean): Element[] => [
    ...new Set(lists.flatMap((list) => rowsOf(list, combobox, shows))),
  ];
  const visible = rowsThat((element) => visibleElementFor(element) !== null);
  // A list that fades in by script stays transparent in a background tab, which draws no frames.
  const mayBeStalled = document.hidden && attributeOf(combobox, "aria-expanded") === "true";
  return visible.length === 0 && mayBeStalled ? rowsThat(isLaidOut) : visible;
}

function rowsOf(list: Element, combobox: Element, shows: (element: Element) => boolean): Element[] {
  const within = (box: Element, isRow: (at: Element) => boolean): Element[] =>
    [...descendants(box)].filter((at) => isRow(at) && shows(at));
  const options = within(list, (at) => roleOf(at) === "option");
  if (options.length > 0) return options;
  // A list for screen readers alone may stand beside the rows that are drawn, which have no role.
  return within(
    shows(list) ? list : popupAround(list, combobox),
    (at) =>
      matches(at, "[role^=menuitem], [role=treeitem]") ||
      (!isControl(at) && hasClickHandlerHint(at)),
  );
}

function isLaidOut(element: Element): boolean {
  return isCssVisible(element) && scrollMetric(element, "clientWidth") > 1 && !isRedacted(element);
}

export function visibleAriaOptions(): Element[] {
  return allRoots()
    .flatMap((root) => [...root.querySelectorAll("[role=option]")])
    .filter((option) => visibleElementFor(option));
}

/**
 * Matches only the option's text. The policy saw just the value, since a closed list has no
 * options.
 */
export function hasLabel(option: Element, value: string): boolean {
  return textsOf(option).some((text) => isExactLabel(text, value));
}

/**
 * The page's spelling of the option that `value` names in another spelling, or else `value` itself.
 * The host, which alone knows whether that label is redacted, decides whether to select it.
 */
export function labelFor(list: Element, value: string): string {
  if (list instanceof HTMLSelectElement && matchingOptions(list, value).length > 0) return value;
  const labels = optionLabels(list).flatMap(spellingsOf);
  if (labels.some((label) => isExactLabel(label, value))) return value;
  const key = matchKey(value);
  const [only, ...others] = new Set(labels.filter((label) => matchKey(label) === key));
  return only !== undefined && others.length === 0 ? only : value;
}

function optionLabels(list: Element): string[] {
  if (list instanceof HTMLSelectElement) return offeredOptions(list).map(({ label }) => label);
  const isOpen = roleOf(list) === "listbox" || attributeOf(list, "aria-expanded") === "true";
  const options = isOpen ? ariaOptionsOf(list, new Set()) : [];
  return options.flatMap(textsOf);
}

function textsOf(option: Element): string[] {
  return [fullName(option).text, shortVisibleText(option), shownName(option).text];
}
