// Normalizes text, so that different spellings of a name compare as equal.

import { SOFT_SPACE } from "../visibility/text/marks";

/**
 * How much of a name is gathered: enough for the longest target, plus context for the sanitizer.
 */
export const MAX_NAME_TEXT = 600;

/** How a redaction reads in text that the caller was shown. */
export const REDACTION_LABEL = /\[redacted:[a-z_]*\]/i;

/** Collapses each run of white space to one space. A single soft space is kept as it is. */
export function collapseWhitespace(text: string): string {
  return text.replace(/\s+/g, (run) => (run === SOFT_SPACE ? run : " ")).trim();
}

/** Both readings of a text with soft spaces: with spaces there, and without. */
export function spellingsOf(text: string): string[] {
  return text.includes(SOFT_SPACE)
    ? [" ", ""].map((gap) => text.replaceAll(SOFT_SPACE, gap))
    : [text];
}

/**
 * Two names are the same if their keys are equal. The host makes the final match with the same key,
 * so change both together. https://www.unicode.org/reports/tr15/
 */
export function matchKey(text: string): string {
  const folded = /[^\t\n -~]/.test(text) ? foldUnicode(text) : text.toLowerCase();
  return folded.replace(/\s+/g, " ").trim();
}

/** The match key without its spaces, for texts whose spacing depends on styles. */
export function compactKey(text: string): string {
  return matchKey(text).replaceAll(" ", "");
}

/** What the host's sanitizer drops: default-ignorable and control characters, and noncharacters. */
const INVISIBLE = /(?![\t-\r\u0085\uFDD0])[\p{DI}\p{Cc}\p{NChar}\uFFF9-\uFFFB]/gu;

function foldUnicode(text: string): string {
  return text
    .replace(INVISIBLE, "")
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replace(/[\u2018-\u201B\u02BC\u2032]/g, "'")
    .replace(/[\u201C-\u201F\u00AB\u00BB]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replaceAll("\u0085", " ");
}
