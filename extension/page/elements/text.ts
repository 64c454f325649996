// Comparing text, and gathering it without asking for styles.

import { flatChildren } from "../read";
import { SOFT_SPACE } from "../read/writer";
import { attribute, matches } from "./dom";

/** Stands for content that a `@selector` rule hides. */
export const REDACTED = "\uFDD0";

/** Elements whose children are never drawn as text. */
export const UNDRAWN = "script, style, template, noscript, head, desc, datalist";

/** How a redaction reads in text that the caller was shown. */
export const REDACTION = /\[redacted:[a-z_]*\]/i;

/** A lone soft space stays soft. */
export function squeeze(text: string): string {
  return text.replace(/\s+/g, (run) => (run === SOFT_SPACE ? run : " ")).trim();
}

/** The text with its soft spaces taken as gaps, and as none. */
export function spellingsOf(text: string): string[] {
  return text.includes(SOFT_SPACE)
    ? [" ", ""].map((gap) => text.replaceAll(SOFT_SPACE, gap))
    : [text];
}

/** A string from the page, which may not imitate a redaction. */
export function fromPage(text: string | null): string {
  return text ? squeeze(text.replaceAll(REDACTED, "")) : "";
}

/** What is left to compare once case, spacing, invisible characters and wide forms are set aside. */
export function keyOf(text: string): string {
  if (!/[^\t-~]/.test(text)) return text.replace(/\s+/g, "").toLowerCase();
  return text
    .normalize("NFKC")
    .replace(/[\s\p{Default_Ignorable_Code_Point}]+/gu, "")
    .toLowerCase()
    .replaceAll("ς", "σ");
}

/** Like `keyOf`, but words stay apart: the host's measure of two names being the same. */
export function foldOf(text: string): string {
  return text.split(/\s+/).map(keyOf).filter(Boolean).join(" ");
}

/**
 * The text below an element, hidden or not, stopping soon after `max` units. It serves to filter
 * and to digest, and must never be reported.
 */
export function rawText(top: Element, max: number, skips = UNDRAWN): string {
  let text = "";
  let nodesLeft = max * 4;
  const visit = (element: Element): void => {
    const label = attribute(element, "aria-label") ?? attribute(element, "alt");
    if (label) text += `${label} `;
    for (const child of flatChildren(element)) {
      if (text.length > max || nodesLeft-- < 0) return;
      if (child instanceof Text) text += child.data.slice(0, max * 4).replace(/\s+/g, " ");
      else if (child instanceof Element && !matches(child, skips)) visit(child);
    }
  };
  visit(top);
  return text;
}
