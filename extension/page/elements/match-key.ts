// Normalizes text, so that different spellings of a name compare as equal.

import { SOFT_SPACE } from "../visibility/text/writer";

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

/** What is left to compare once case, spacing, invisible characters and wide forms are set aside. */
export function compactKey(text: string): string {
  if (!/[^\t-~]/.test(text)) return text.replace(/\s+/g, "").toLowerCase();
  return text
    .normalize("NFKC")
    .replace(/[\s\p{Default_Ignorable_Code_Point}]+/gu, "")
    .toLowerCase()
    .replaceAll("ς", "σ");
}

/** Like `keyOf`, but words stay apart: the host's measure of two names being the same. */
export function matchKey(text: string): string {
  return text.split(/\s+/).map(compactKey).filter(Boolean).join(" ");
}
