// What a part of the page says, apart from its controls and from what changes by itself.

import { flatChildren } from "../dom/flat-tree";
import { attributeOf, matches } from "../dom/native";
import { isRedacted, stripMarks } from "../dom/selector-rules";
import { renderStateOf } from "../visibility/render-state";
import { visibleText } from "../visibility/text/excerpt";
import { truncate } from "../visibility/text/truncate";
import { isButtonLike } from "./buttons";
import { collapseWhitespace } from "./match-key";
import { cleanPageText, NON_TEXT_ELEMENTS } from "./raw-text";
import { isEditor, isLink } from "./roles";
import { maskIfTimer } from "./stable-text";

export interface ProseOptions {
  max: number;
  /** Whether the text of links counts. */
  links: boolean;
  /** Whether to mask declared timers, and to give a date's moment instead of "1 minute ago". */
  stable: boolean;
}

const NOT_PROSE = `${NON_TEXT_ELEMENTS}, input, textarea, select, [role=textbox], [role=combobox],
  [role=toolbar], [role=tablist], [role=menu], [role=tooltip], [role=status], [role=log],
  [aria-live=polite]`;
const MAX_NODES = 3000;

/** The visible text inside an element, with a line for each block. Never what a rule hides. */
export function proseOf(top: Element, { max, links, stable }: ProseOptions): string {
  let [length, nodesLeft] = [0, MAX_NODES];
  const ofText = (node: Text): string => {
    if (!/\S/.test(node.data)) return " ";
    const text = collapseWhitespace(stripMarks(visibleText(node, max)));
    length += text.length;
    return `${/^\s/.test(node.data) ? " " : ""}${text}${/\s$/.test(node.data) ? " " : ""}`;
  };
  const ofElement = (element: Element): string => {
    const { hidden, display, tag } = renderStateOf(element);
    if (hidden) return "";
    if (matches(element, NOT_PROSE) || isRedacted(element) || isEditor(element)) return " ";
    if (isButtonLike(element) || (!links && isLink(element))) return " ";
    const moment = stable && !matches(element, "ins, del") && attributeOf(element, "datetime");
    const inner = moment ? cleanPageText(moment) : contentOf(element);
    const text = stable ? maskIfTimer(element, inner) : inner;
    if (tag !== "br" && (display === "inline" || display === "contents")) return text;
    return display.startsWith("inline") || display === "table-cell" ? ` ${text} ` : `\n${text}\n`;
  };
  const contentOf = (element: Element): string => {
    let text = "";
    for (const child of flatChildren(element)) {
      if (length > max || nodesLeft-- < 0) break;
      if (child instanceof Text) text += ofText(child);
      else if (child instanceof Element) text += ofElement(child);
    }
    return text;
  };
  if (isRedacted(top)) return "";
  const lines = contentOf(top).split("\n").map(collapseWhitespace);
  return truncate(lines.filter(Boolean).join("\n"), max);
}
