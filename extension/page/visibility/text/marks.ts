// Takes marks out of a text, or spells them, for the places where the host does not.

import { MARK } from "../../../shared/wire";

/** A gap made only by CSS. The host shows it as a space, but also detects secrets that span it. */
export const SOFT_SPACE = "\u200A";

const LABEL = new RegExp(`${MARK.labelStart}[^${MARK.labelEnd}]*${MARK.labelEnd}?`, "g");
const SCRIPT_AFTER_DIGIT = new RegExp(
  `(?<=\\d)[${MARK.superscriptStart}${MARK.subscriptStart}]`,
  "g",
);
const ANY_MARK = /[\uFDD1-\uFDEF]/g;

/** The text in which the host looks for secrets: without labels or any other mark. */
export function unmarked(text: string): string {
  return text.replace(LABEL, "").replace(SCRIPT_AFTER_DIGIT, SOFT_SPACE).replace(ANY_MARK, "");
}

/** The labels and other marks in the text, and nothing else. */
export function marksIn(text: string): string {
  return text.match(new RegExp(`${LABEL.source}|${ANY_MARK.source}`, "g"))?.join("") ?? "";
}

/** As `unmarked`, but with `^` between a digit and its exponent, so that 10⁶ is not 106. */
export function unmarkedWithPowers(text: string): string {
  return unmarked(text.replace(new RegExp(`(?<=\\d)${MARK.superscriptStart}`, "g"), "^"));
}

/** A label holds no marks, so a formula's scripts are spelled before it becomes one. */
export function spellScripts(text: string): string {
  return text
    .replaceAll(MARK.superscriptStart, "^(")
    .replaceAll(MARK.subscriptStart, "_(")
    .replace(ANY_MARK, ")")
    .replace(/([_^])\(([\p{L}\p{N}]+)\)/gu, "$1$2");
}

/** Where to cut the text at or before `max`, so that no label is split. */
export function cutOutsideLabel(text: string, max: number): number {
  const start = text.lastIndexOf(MARK.labelStart, max - 1);
  return start > text.lastIndexOf(MARK.labelEnd, max - 1) ? start : max;
}
