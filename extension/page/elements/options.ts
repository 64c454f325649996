// Which option a caller's value means.

import { isRedacted } from "../dom/selector-rules";
import { collapseWhitespace, spellingsOf } from "./match-key";

/** The options that a person would find in the open list. */
export function offeredOptions(select: HTMLSelectElement): HTMLOptionElement[] {
  const listed = (at: Element | null): boolean =>
    !at || at === select || (getComputedStyle(at).display !== "none" && listed(at.parentElement));
  return [...select.options].filter((option) => !isRedacted(option) && listed(option));
}

/** What the caller was shown comes first. Options with one value are one choice. */
export function matchingOptions(select: HTMLSelectElement, value: string): HTMLOptionElement[] {
  const options = offeredOptions(select);
  const labelled = options.filter((option) => isExactLabel(option.label, value));
  const matching =
    labelled.length > 0 ? labelled : options.filter((option) => option.value === value);
  const values = new Set(matching.map((option) => option.value));
  return values.size === 1 ? matching.slice(0, 1) : matching;
}

/**
 * Exact, but for runs of spacing and invisible characters. The host judges the value as written:
 * a looser match would let a respelling slip past a rule, or confirm a guess at redacted text.
 */
export function isExactLabel(label: string, value: string): boolean {
  const plain = (text: string): string =>
    collapseWhitespace(text.replace(/\p{Default_Ignorable_Code_Point}/gu, ""));
  return spellingsOf(label).some((spelling) => plain(spelling) === plain(value));
}
