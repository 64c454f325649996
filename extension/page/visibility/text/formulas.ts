// Decides where a formula's text comes from, and whether a person can see that text.

import { attributeOf, queryAll } from "../../dom/native";
import { isRedacted, REDACTED, stripMarks } from "../../dom/selector-rules";
import { pictureBox } from "../pictures";
import { type RenderState, renderStateOf } from "../render-state";
import { visibleBox } from "../visibility";
import { formulaBeside, formulaText, hasSameSymbols, isFormula, type TokenReader } from "./math";
import { spellScripts } from "./marks";

export interface Formula {
  text: string;
  /** It is drawn as a picture, so its text is only the page's word for what that shows. */
  isLabel: boolean;
}

/** The formula that the element draws, if it does. `visibleText` reads a part of the page. */
export function formulaAt(state: RenderState, visibleText: TokenReader): Formula | null {
  const { element, tag } = state;
  if ((tag === "g" || tag.endsWith("math")) && isFormula(element)) {
    if (!(element instanceof SVGElement))
      return { text: formulaText(element, visibleText), isLabel: false };
    const glyphs = (token: Element): string => visibleText(token) || outlinedText(token);
    return pictureBox(state) && asLabel(formulaText(element, glyphs));
  }
  const isDrawing =
    (tag === "span" || tag === "img") && attributeOf(element, "aria-hidden") === "true";
  const source = isDrawing ? formulaBeside(element) : null;
  if (!source || isRedacted(source) || [...queryAll(source, "*")].some(isRedacted)) return null;
  if (queryAll(element, "a, iframe, object, embed").length > 0) return null;
  let symbols = "";
  const text = formulaText(source, (token) => {
    const own = stripMarks(token.textContent);
    symbols += own;
    return own;
  });
  const drawn = visibleText(element);
  if (drawn.includes(REDACTED)) return null;
  // The MathML is unseen, so it may only put in order what the drawing shows.
  if (hasSameSymbols(symbols, drawn)) return { text, isLabel: false };
  return drawn === "" && pictureBox(state) ? asLabel(text) : null;
}

function asLabel(text: string): Formula {
  return { text: spellScripts(text), isLabel: true };
}

/** The characters that a token's outlines stand for, by their code points in `data-c`. */
function outlinedText(token: Element): string {
  const characters = Array.from(queryAll(token, "[data-c]"), (glyph) => {
    const code = parseInt(attributeOf(glyph, "data-c") ?? "", 16);
    if (isRedacted(glyph)) return REDACTED;
    const state = renderStateOf(glyph);
    const shows = code === 0x20 || code === 0xa0 || visibleBox(state, 0.1) !== null;
    return shows && code >= 0 && code <= 0x10ffff ? stripMarks(String.fromCodePoint(code)) : "";
  });
  return characters.join("");
}
