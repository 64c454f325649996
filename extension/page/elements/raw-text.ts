// Gathers text without fetching styles.

import { flatChildren } from "../dom/flat-tree";
import { attributeOf, matches } from "../dom/native";
import { stripMarks } from "../dom/selector-rules";
import { collapseWhitespace } from "./match-key";

/** Elements whose children are never drawn as text. */
export const NON_TEXT_ELEMENTS = "script, style, template, noscript, head, desc, datalist";

/** Collapses white space and removes marks, so that a page cannot fake one. */
export function cleanPageText(text: string | null): string {
  return text ? collapseWhitespace(stripMarks(text)) : "";
}

/**
 * The text inside an element, hidden or not, up to a little over `max` units. It includes hidden
 * and redacted text, so use it only to filter or to hash, and never report it.
 * `rewrite` may replace the text of each element inside.
 */
export function rawText(
  top: Element,
  max: number,
  skips = NON_TEXT_ELEMENTS,
  rewrite?: (element: Element, text: string) => string,
): string {
  let length = 0;
  let nodesLeft = max * 4;
  const visit = (element: Element): string => {
    const label = attributeOf(element, "aria-label") ?? attributeOf(element, "alt");
    let text = label ? `${label} ` : "";
    length += text.length;
    for (const child of flatChildren(element)) {
      if (length > max || nodesLeft-- < 0) break;
      if (child instanceof Text) {
        const data = child.data.slice(0, max * 4).replace(/\s+/g, " ");
        length += data.length;
        text += data;
      } else if (child instanceof Element && !matches(child, skips)) {
        const inner = visit(child);
        text += rewrite && inner ? rewrite(child, inner) : inner;
      }
    }
    return text;
  };
  return visit(top);
}
