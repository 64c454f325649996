// Gathers text without asking whether it is visible.

import { cachedPerNode } from "../dom/dom-cache";
import { flatChildren } from "../dom/flat-tree";
import { attributeOf, matches, queryAll, tagOf } from "../dom/native";
import { stripMarks } from "../dom/selector-rules";
import { mayGenerateText } from "../visibility/pseudo-rules";
import { parseContent } from "../visibility/text/css-content";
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

/** Stands for a counter's value in `rawGeneratedText`. */
export const COUNTER = "0";
const MAX_PARTS = 100;

/** The strings that CSS adds to the element and to the first elements in it. Use it only to filter. */
export function rawGeneratedText(top: Element): string[] {
  const inside = queryAll(top, "*");
  const strings = [...ownGeneratedText(top)];
  for (let index = 0; index < Math.min(inside.length, MAX_PARTS); index++)
    strings.push(...ownGeneratedText(inside[index] as Element));
  return strings;
}

const ownGeneratedText = cachedPerNode((element): string[] => {
  if (!mayGenerateText(element, tagOf(element))) return [];
  return ["::before", "::after"]
    .flatMap((pseudo) => parseContent(getComputedStyle(element, pseudo).content))
    .map((part) => (part.type === "text" ? part.text : part.type === "counter" ? COUNTER : ""))
    .filter((text) => /[\p{L}\p{N}]/u.test(text));
});
