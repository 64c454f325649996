// Gathers text without fetching styles.

import { flatChildren } from "../dom/flat-tree";
import { attributeOf, matches } from "../dom/native";
import { REDACTED } from "../dom/selector-rules";
import { collapseWhitespace } from "./match-key";

/** Elements whose children are never drawn as text. */
export const NON_TEXT_ELEMENTS = "script, style, template, noscript, head, desc, datalist";

/** Collapses white space and removes `REDACTED`, so that a page cannot fake a redaction. */
export function cleanPageText(text: string | null): string {
  return text ? collapseWhitespace(text.replaceAll(REDACTED, "")) : "";
}

/**
 * The text inside an element, hidden or not, up to a little over `max` units. It includes hidden
 * and redacted text, so use it only to filter or to hash, and never report it.
 */
export function rawText(top: Element, max: number, skips = NON_TEXT_ELEMENTS): string {
  let text = "";
  let nodesLeft = max * 4;
  const visit = (element: Element): void => {
    const label = attributeOf(element, "aria-label") ?? attributeOf(element, "alt");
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
