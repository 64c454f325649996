// Normalizes text, so that different spellings of a name compare as equal.

import { SOFT_SPACE } from "../visibility/text/writer";

/** Enough for the longest target, and for what follows a cut. */
export const MAX_NAME_TEXT = 600;

/** How a redaction reads in text that the caller was shown. */
export const REDACTION_LABEL = /\[redacted:[a-z_]*\]/i;

/** A lone soft space stays soft. */
export function collapseWhitespace(text: string): string {
  return text.replace(/\s+/g, (run) => (run === SOFT_SPACE ? run : " ")).trim();
}

/** The text with its soft spaces taken as gaps, and as none. */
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
