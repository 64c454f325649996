// The text that CSS draws in a pseudo-element: strings, attributes, counters and quotes.

import { attributeOf } from "../../dom/native";
import { stripMarks } from "../../dom/selector-rules";
import { isIconText, withoutPrivateUse } from "../icon-fonts";
import { isOutOfFlow, type Pseudo, pseudoState, textVisibility } from "../pseudo-element";
import type { Rect } from "../rect";
import type { RenderState } from "../render-state";
import { countersAt } from "./counters";
import { formatCounter, parseContent, stringsIn } from "./css-content";
import { Gap, MIN_WORD_GAP } from "./writer";

export interface GeneratedText {
  text: string;
  state: RenderState;
  /** A counter in it is missing, or is spelled in digits where the page has other signs. */
  inexact: boolean;
}

/** `hidden` if nobody could read it, `unsure` if that is not known, and null if there is no text. */
export function generatedText(
  host: RenderState,
  pseudo: Pseudo,
): GeneratedText | "hidden" | "unsure" | null {
  const style = getComputedStyle(host.element, pseudo);
  let { content } = style;
  if (pseudo === "::marker" && content === "normal") content = host.cachedStyle.listStyleType;
  if (!/"[^"]|counter|quote/.test(content)) return null;
  if (content.length > MAX_CONTENT) return pseudoState(host, style) ? "unsure" : "hidden";
  let text = "";
  let inexact = false;
  for (const part of parseContent(content)) {
    if (part.type === "text") text += part.text;
    else if (part.type === "quote") text += quoteMark(host, style, part.opens);
    else if (style.display !== "none") {
      const nested = countersAt(host.element, pseudo)?.get(part.name) ?? [];
      const values = part.separator === null ? nested.slice(-1) : nested;
      const spelled = values.map((value) => formatCounter(value, part.style));
      inexact ||= values.length === 0 || spelled.includes(null);
      text += spelled.map((one, index) => one ?? values[index]).join(part.separator ?? "");
    }
  }
  text = withoutPrivateUse(stripMarks(text));
  const length = text.replace(/[\s\p{Cf}\p{M}]/gu, "").length;
  if (length === 0) return inexact ? "unsure" : null;
  const state = pseudoState(host, style);
  if (state && isIconText(text, state.cachedStyle)) return null;
  const visibility = state ? textVisibility(state, pseudo, length) : "hidden";
  if (!state || visibility !== "visible") return visibility === "unsure" ? visibility : "hidden";
  return { text, state, inexact };
}

/** The gaps around a pseudo-element's text, and a box that says which line it is on. */
export function placeOf(
  { style, display }: RenderState,
  host: RenderState,
  pseudo: Pseudo,
): { before: Gap; box: Rect; after: Gap } {
  const { left, right, top, bottom } = host.box;
  const height = parseFloat(style.fontSize) * 1.15;
  const isLast = pseudo === "::after";
  const isOneLine = bottom - top < height * 1.7;
  const y = isOneLine ? (top + bottom - height) / 2 : isLast ? bottom - height : top;
  const line = { left, right, top: y, bottom: y + height };
  if (display === "inline" && pseudo !== "::marker") {
    const gap = (margin: string, padding: string): Gap =>
      parseFloat(margin) + parseFloat(padding) >= MIN_WORD_GAP ? Gap.Space : Gap.None;
    const before = gap(style.marginInlineStart, style.paddingInlineStart);
    return { before, box: line, after: gap(style.marginInlineEnd, style.paddingInlineEnd) };
  }
  const isBeside =
    pseudo === "::marker" ||
    display.startsWith("inline") ||
    isOneLine ||
    isOutOfFlow(style) ||
    style.cssFloat !== "none" ||
    /flex|grid/.test(host.display);
  const gap = isBeside ? Gap.Space : Gap.Line;
  const x = isLast ? right : left;
  return { before: gap, box: { ...line, left: x, right: x }, after: gap };
}

const MAX_CONTENT = 20_000;
const MAX_QUOTE_DEPTH = 8;

/** What `quotes: auto` gives in the commonest languages: the outer pair, then the inner. */
const QUOTES: [RegExp, string][] = [
  [/^(?:de|cs|sk)\b/i, "„“‚‘"],
  [/^fr\b/i, "«»«»"],
  [/^(?:ru|uk)\b/i, "«»„“"],
  [/^(?:it|el)\b/i, "«»“”"],
  [/^ja\b/i, "「」『』"],
];

function quoteMark(host: RenderState, { quotes }: CSSStyleDeclaration, opens: boolean): string {
  let depth = 0;
  let left = MAX_QUOTE_DEPTH;
  for (let at = host.parent; at && left-- > 0; at = at.parent) if (at.tag === "q") depth++;
  const language = Element.prototype.closest.call(host.element, "[lang]");
  const code = language ? (attributeOf(language, "lang") ?? "") : "";
  const marks =
    quotes === "auto"
      ? (QUOTES.find(([pattern]) => pattern.test(code))?.[1] ?? "“”‘’").split("")
      : stringsIn(quotes);
  return marks[Math.min(depth * 2, marks.length - 2) + (opens ? 0 : 1)] ?? "";
}
