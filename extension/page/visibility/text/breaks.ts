// Puts back into a one-line text the lines and cells that a read would give it, because layout can
// label a secret. The host shows each break as a space: see `src/sanitize/layout.rs`.

import { MARK } from "../../../shared/wire";
import { cachedPerNode } from "../../dom/dom-cache";
import { matches } from "../../dom/native";
import { CELL, ROW } from "./headings";
import { unmarked } from "./marks";
import { TextWalker } from "./walker";

const LINE = "\u2028";
const BORDER = "\u2000|\u2000";
const ROW_START = `${LINE}|\u2000`;
const ROW_END = `\u2000|${LINE}`;

const MAX_TEXT = 2000;
const TIME_MS = 200;

/** A label, another mark, or one character of the text, each with the spacing before it. */
const UNIT = new RegExp(`(\\s*)(${MARK.labelStart}[^${MARK.labelEnd}]*|\\S)`, "g");

/** `text` with its breaks, if it is the element's content or a part of that. */
export function withBreaks(element: Element, text: string): string {
  const { solid, breaks } = layoutOf(element);
  let at = solid.indexOf(unmarked(text).replace(/\s/g, ""));
  if (at < 0 || breaks.size === 0) return text;
  const first = at;
  const borderAt = (index: number): string | undefined =>
    breaks.get(index)?.includes("|") ? breaks.get(index) : undefined;
  const broken = text.replace(UNIT, (whole, space: string, unit: string) => {
    if (unmarked(unit) === "") return whole;
    const index = at++;
    const isGap = space !== "" && index > first;
    return ((isGap ? breaks.get(index) : borderAt(index)) ?? space) + unit;
  });
  return broken + (borderAt(at) ?? "");
}

/** The element's text without spacing, and the break before each of its characters that has one. */
const layoutOf = cachedPerNode((element) => {
  const borders = new Map<number, string>();
  const add = (border: string): void => {
    const at = walker.out.text.length;
    borders.set(at, ((borders.get(at) ?? "") + border).replace(LINE + LINE, LINE));
  };
  let cells = 0;
  const walker: TextWalker = new TextWalker({
    budget: MAX_TEXT,
    formatted: false,
    marks: "none",
    timeMs: TIME_MS,
    onElement(state) {
      if (state.element === element) return null;
      if (matches(state.element, CELL) && cells++ > 0) add(BORDER);
      if (!matches(state.element, ROW)) return null;
      cells = 0;
      add(ROW_START);
      return () => {
        add(ROW_END);
      };
    },
  });
  walker.within(element);
  const text = walker.out.text.slice(0, MAX_TEXT);
  const breaks = new Map<number, string>();
  let solid = "";
  for (let at = 0; at <= text.length; at++) {
    const [border, character] = [borders.get(at), text.charAt(at)];
    if (border) breaks.set(solid.length, border);
    else if (character === "\n" && !breaks.has(solid.length)) breaks.set(solid.length, LINE);
    if (/\S/.test(character)) solid += character;
  }
  return { solid, breaks };
});
