// Accessible names, computed in the order of https://www.w3.org/TR/accname-1.2/#computation-steps
// but with limits on hidden and secret text.
//
// dom-accessibility-api follows the standard, so it copies an embedded field's value (even a
// password) and any amount of hidden text into a name. It also stops at closed shadow roots and has
// no hook for redaction. A test checks that the two agree on ordinary markup.

import { cachedPerNode } from "../dom/dom-cache";
import { labelsOf } from "../dom/labels";
import { flatChildren, flatParent } from "../dom/flat-tree";
import {
  attributeOf,
  boxOf,
  idReferences,
  isCssVisible,
  isRootOrBody,
  matches,
  tagOf,
} from "../dom/native";
import { isDrawnCode } from "../dom/drawn-codes";
import { isSecretField } from "../dom/secret-fields";
import { isRedacted, REDACTED, stripMarks } from "../dom/selector-rules";
import { closest } from "../dom/traversal";
import { isIconText } from "../visibility/icon-fonts";
import { mayGenerateText } from "../visibility/pseudo-rules";
import { renderStateOf } from "../visibility/render-state";
import { drawnText, visibleText } from "../visibility/text/excerpt";
import { generatedText, placeOf } from "../visibility/text/generated";
import { SOFT_SPACE } from "../visibility/text/marks";
import { Gap, MIN_WORD_GAP } from "../visibility/text/writer";
import { isVisible } from "../visibility/visibility";
import { collapseWhitespace, matchKey, MAX_NAME_TEXT } from "./match-key";
import { cleanPageText, NON_TEXT_ELEMENTS, rawText } from "./raw-text";
import { acceptsText, isClickable, isInput, roleOf } from "./roles";

export interface Name {
  /**
   * May be longer than `shown`, so that the sanitizer can detect a secret that the cut would split.
   */
  text: string;
  /** How much of it may be shown. */
  shown: number;
}

/** The most that is shown of a name that is visible on the page, and of one that is not. */
const MAX_VISIBLE_NAME = 200;
const MAX_INVISIBLE_NAME = 100;
/** A label that is not rendered at all counts only if it is this short as a whole. */
const MAX_UNRENDERED_LABEL = 60;

const FROM_VALUE = "select, [role=combobox], [role=listbox], [role=textbox], [role=searchbox]";
const DEFAULT_BUTTON_NAMES = new Map([
  ["submit", "Submit"],
  ["image", "Submit"],
  ["reset", "Reset"],
]);

/** The accessible name, which the policy decides on. */
export const fullName = cachedPerNode((element) => computeName(element, false));

/** The name with the words that CSS draws, and without an icon's glyph or its repeat of the text. */
export function drawnName(element: Element): Name {
  return computeName(element, true);
}

function computeName(element: Element, drawn: boolean): Name {
  if (isRootOrBody(element) && !acceptsText(element)) return invisibleName("");
  if (isRedacted(element)) return invisibleName(REDACTED);
  const clickable = isClickable(element);
  const explicit = explicitName(element, drawn);
  if (explicit && (clickable || !["generic", "paragraph"].includes(roleOf(element))))
    return explicit;
  if (!clickable) {
    const isContainer = rawText(element, MAX_NAME_TEXT).length > MAX_NAME_TEXT;
    return { text: isContainer ? "" : shortText(element, drawn), shown: MAX_VISIBLE_NAME };
  }
  const labels = labelsOf(element);
  return (
    fromElements(labels, element, drawn) ??
    attributeName(inputButtonName(element)) ??
    (acceptsText(element) || matches(element, FROM_VALUE)
      ? null
      : fromElements([element], element, drawn)) ??
    attributeName(attributeOf(element, "title")) ??
    invisibleName(placeholderOf(element))
  );
}

/** The words that a person sees on the element or on its labels. Never a field's value. */
export function visibleLabels(element: Element, labels = labelsOf(element)): string[] {
  const texts = labels
    .filter((label) => isVisible(label))
    .map((label) => contentOf(label, element, isVisibleNode, false));
  if (element instanceof HTMLInputElement) texts.push(cleanPageText(inputButtonName(element)));
  else if (!acceptsText(element) && !matches(element, "select, [role=listbox]")) {
    if (!isRootOrBody(element) && isClickable(element)) texts.push(shortVisibleText(element));
  }
  return texts.filter(Boolean);
}

export function placeholderOf(element: Element): string {
  return cleanPageText(
    attributeOf(element, "placeholder") ??
      attributeOf(element, "aria-placeholder") ??
      attributeOf(element, "data-placeholder"),
  ).slice(0, MAX_NAME_TEXT);
}

export const shortVisibleText = cachedPerNode((element) =>
  collapseWhitespace(visibleText(element, MAX_NAME_TEXT)),
);

function shortText(element: Element, drawn: boolean): string {
  return drawn ? collapseWhitespace(drawnText(element, MAX_NAME_TEXT)) : shortVisibleText(element);
}

/** The name from `aria-labelledby`, `aria-label` or `alt`, ignoring the element's content. */
export function explicitName(element: Element, drawn = false): Name | null {
  return (
    fromElements(idReferences(element, "aria-labelledby"), element, drawn) ??
    attributeName(attributeOf(element, "aria-label")) ??
    (matches(element, "img, area") ? attributeName(attributeOf(element, "alt")) : null)
  );
}

/** What the browser draws on an input that is a button. */
function inputButtonName(element: Element): string | null {
  if (!isInput(element, "button", "submit", "reset", "image")) return null;
  const { type } = element as HTMLInputElement;
  const explicit = attributeOf(element, type === "image" ? "alt" : "value");
  return explicit ?? DEFAULT_BUTTON_NAMES.get(type) ?? null;
}

function fromElements(sources: Element[], named: Element, drawn: boolean): Name | null {
  const text = collapseWhitespace(
    sources.map((source) => sourceText(source, named, drawn)).join(" "),
  );
  if (!text) return null;
  if (text.length <= MAX_INVISIBLE_NAME) return invisibleName(text);
  // A long name could smuggle hidden text, so keep only its visible part, if it has one.
  const readable = (source: Element): string =>
    isValueHolder(source) ? "" : shortText(source, drawn);
  const seen = collapseWhitespace(sources.map(readable).join(" "));
  return seen
    ? { text: seen.slice(0, MAX_NAME_TEXT), shown: MAX_VISIBLE_NAME }
    : invisibleName(text);
}

function sourceText(source: Element, named: Element, drawn: boolean): string {
  if (isRedacted(source)) return REDACTED;
  const label = cleanPageText(attributeOf(source, "aria-label"));
  if (label || isValueHolder(source) || matches(source, NON_TEXT_ELEMENTS)) return label;
  if (closest(source, isSecretField)) return "";
  if (isDisplayed(source)) {
    // If there is visible text, add only screen-reader text to it. If there is none, as on an icon
    // button, accept text that is hidden in any way.
    const meant = (node: Node): boolean => isVisibleNode(node) || isForScreenReaders(node, source);
    return (
      contentOf(source, named, meant, drawn) || contentOf(source, named, isDisplayedNode, drawn)
    );
  }
  const text = contentOf(source, named, () => true, drawn);
  return text.length <= MAX_UNRENDERED_LABEL ? text : "";
}

/** The text and text alternatives below `top`, in the nodes that `counts` accepts. */
function contentOf(
  top: Element,
  named: Element,
  counts: (node: Node) => boolean,
  drawn: boolean,
): string {
  let text = "";
  let nodesLeft = 2000;
  const alternatives: { start: number; end: number }[] = [];
  const gap = (space: string): void => {
    if (space !== SOFT_SPACE || !text.endsWith(space)) text += space;
  };
  const visit = (parent: Element): void => {
    if (getComputedStyle(parent).getPropertyValue("-webkit-text-security") !== "none") return;
    const generates = drawn && mayGenerateText(parent, tagOf(parent));
    if (generates) text += generatedWords(parent, "::before");
    for (const child of flatChildren(parent)) {
      if (text.length > MAX_NAME_TEXT || nodesLeft-- < 0) return;
      if (child instanceof Element) visitElement(child);
      else if (child instanceof Text && (child.data.trim() === "" || counts(child))) {
        const isIcon = drawn && isIconText(child.data, renderStateOf(parent).cachedStyle);
        text += isIcon || isDrawnCode(child) ? " " : stripMarks(child.data).replace(/\s+/g, " ");
      }
    }
    if (generates) text += generatedWords(parent, "::after");
  };
  const visitElement = (element: Element): void => {
    if (element === named || matches(element, NON_TEXT_ELEMENTS) || isValueHolder(element)) return;
    if (element instanceof HTMLBRElement) text += " ";
    if (!counts(element)) return;
    if (isRedacted(element)) text += REDACTED;
    else if (attributeOf(element, "aria-hidden") !== "true") {
      const explicit = textAlternativeOf(element);
      const [before, after] = explicit ? [" ", " "] : gapsAround(getComputedStyle(element));
      gap(before);
      if (explicit) alternatives.push({ start: text.length, end: (text += explicit).length });
      else visit(element);
      gap(after);
    }
  };
  visit(top);
  for (const { start, end } of drawn ? alternatives.reverse() : []) {
    const rest = text.slice(0, start) + text.slice(end);
    if (` ${matchKey(rest)} `.includes(` ${matchKey(text.slice(start, end))} `)) text = rest;
  }
  return collapseWhitespace(text).slice(0, MAX_NAME_TEXT);
}

/** A pseudo-element's visible text, unless it is only a sign such as an arrow or an asterisk. */
function generatedWords(element: Element, pseudo: "::before" | "::after"): string {
  const host = renderStateOf(element);
  const generated = host.hidden ? null : generatedText(host, pseudo);
  if (!generated || typeof generated === "string" || generated.state.cachedStyle.masked) return "";
  if (!/[\p{L}\p{N}]/u.test(generated.text)) return "";
  const { before, after } = placeOf(generated.state, host, pseudo);
  return (before === Gap.None ? "" : " ") + generated.text + (after === Gap.None ? "" : " ");
}

/** The separators before and after an element's text, from its `display`, margin and padding. */
function gapsAround(style: CSSStyleDeclaration): [string, string] {
  if (style.display !== "inline") return style.display === "contents" ? ["", ""] : [" ", " "];
  const gap = (margin: string, padding: string): string =>
    parseFloat(margin) + parseFloat(padding) >= MIN_WORD_GAP ? SOFT_SPACE : "";
  return [
    gap(style.marginInlineStart, style.paddingInlineStart),
    gap(style.marginInlineEnd, style.paddingInlineEnd),
  ];
}

function textAlternativeOf(element: Element): string {
  const title = element instanceof SVGElement ? element.querySelector(":scope > title") : null;
  const explicit = attributeOf(element, "aria-label") ?? attributeOf(element, "alt");
  return cleanPageText(explicit ?? (title && !isRedacted(title) ? title.textContent : null));
}

/**
 * A text node must be visible. An element need only be displayed, since its text is tested in turn.
 */
function isVisibleNode(node: Node): boolean {
  return node instanceof Element ? isDisplayed(node) : visibleText(node, 1) !== "";
}

function isDisplayedNode(node: Node): boolean {
  return !(node instanceof Element) || isDisplayed(node);
}

/** Detects the usual `sr-only` style: positioned, and either one pixel in size or off the page. */
function isForScreenReaders(node: Node, top: Element): boolean {
  if (node instanceof Element) return false;
  const follows = (at: Element): boolean => {
    if (!["absolute", "fixed"].includes(getComputedStyle(at).position)) return false;
    const { width, height, right } = boxOf(at);
    return (width <= 2 && height <= 2) || right + scrollX <= 0;
  };
  const holder = closest(flatParent(node), (at) => at === top || follows(at));
  return holder !== null && follows(holder);
}

/** A field's contents never enter a name: they may be secret, and typing would change the name. */
function isValueHolder(element: Element): boolean {
  return matches(element, "input, select") || acceptsText(element) || isSecretField(element);
}

function isDisplayed(element: Element): boolean {
  if (isCssVisible(element)) return true;
  const style = getComputedStyle(element);
  return style.display === "contents" && style.visibility === "visible";
}

function attributeName(value: string | null): Name | null {
  const text = cleanPageText(value);
  return text ? invisibleName(text) : null;
}

export function invisibleName(text: string): Name {
  return { text: text.slice(0, MAX_NAME_TEXT), shown: MAX_INVISIBLE_NAME };
}
