// Accessible names, in the order of the W3C's algorithm but under this project's rules.
//
// dom-accessibility-api is not used here because it does what the standard says: it copies an
// embedded field's value (a password's too) and any amount of hidden text into a name. It also
// stops at closed shadow roots, and has no hook for redaction. The tests compare the two.

import {
  flatChildren,
  flatParent,
  isRedacted,
  isSecretField,
  isVisible,
  visibleText,
} from "../read";
import { memoized } from "../read/pass";
import { NARROWEST_MARGIN, SOFT_SPACE } from "../read/writer";
import {
  attribute,
  boxOf,
  closest,
  isPage,
  isRendered,
  matches,
  referenced,
  type Root,
  rootOf,
} from "./dom";
import { isClickable, isInput, roleOf, takesText } from "./kinds";
import { fromPage, rawText, REDACTED, squeeze, UNDRAWN } from "./text";

export interface Name {
  /** Runs on past `shown`, so that the sanitizer can see a secret that the cut would split. */
  text: string;
  /** How much of it may be shown. */
  shown: number;
}

/** The most that is shown of a name that a person can read on the page, and of one they cannot. */
const SEEN = 200;
const UNSEEN = 100;
/** A label that is not rendered at all counts only if it is this short as a whole. */
const UNRENDERED = 60;
/** Enough for the longest target, and for what follows a cut. */
export const GATHERED = 600;

const MAX_LABELS = 16;
const FROM_VALUE = "select, [role=combobox], [role=listbox], [role=textbox], [role=searchbox]";
const DEFAULT_CAPTIONS = new Map([
  ["submit", "Submit"],
  ["image", "Submit"],
  ["reset", "Reset"],
]);

/** The element's name, cut so that no word or number is left in part. */
export function nameOf(element: Element): string {
  const { text, shown } = fullName(element);
  if (text.length <= shown) return text;
  return `${text.slice(0, shown + 1).replace(/[\d\s-]*\S*$/, "")}…`;
}

export const fullName = memoized(computeName);

function computeName(element: Element): Name {
  if (isPage(element) && !takesText(element)) return unseen("");
  if (isRedacted(element)) return unseen(REDACTED);
  const clickable = isClickable(element);
  const stated = statedName(element);
  if (stated && (clickable || !["generic", "paragraph"].includes(roleOf(element)))) return stated;
  if (!clickable) {
    const isPane = rawText(element, GATHERED).length > GATHERED;
    return { text: isPane ? "" : seenText(element), shown: SEEN };
  }
  const labels = labelsOf(element);
  return (
    fromElements(labels, element) ??
    attributeName(captionOf(element)) ??
    (takesText(element) || matches(element, FROM_VALUE)
      ? null
      : fromElements([element], element)) ??
    attributeName(attribute(element, "title")) ??
    unseen(placeholderOf(element))
  );
}

/** The words that a person sees on the element or on its labels. Never a field's value. */
export function visibleLabels(element: Element): string[] {
  const texts = labelsOf(element)
    .filter((label) => isVisible(label))
    .map((label) => contentOf(label, element, isLegible));
  if (element instanceof HTMLInputElement) texts.push(fromPage(captionOf(element)));
  else if (!takesText(element) && !matches(element, "select, [role=listbox]")) {
    if (!isPage(element) && isClickable(element)) texts.push(seenText(element));
  }
  return texts.filter(Boolean);
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  if (!matches(element, "button, input, select, textarea")) return [];
  return labelsIn(rootOf(element)).get(element) ?? [];
}

/** Each control's own `labels` would search the whole tree again. */
const labelsIn = memoized((root: Root) => {
  const labels = new Map<Element | null, HTMLLabelElement[]>();
  for (const label of root.querySelectorAll("label")) {
    const { control } = label;
    labels.set(control, [...(labels.get(control) ?? []).slice(0, MAX_LABELS - 1), label]);
  }
  return labels;
});

export function placeholderOf(element: Element): string {
  return fromPage(
    attribute(element, "placeholder") ??
      attribute(element, "aria-placeholder") ??
      attribute(element, "data-placeholder"),
  ).slice(0, GATHERED);
}

export const seenText = memoized((element) => squeeze(visibleText(element, GATHERED)));

/** The name that attributes give the element, whatever it holds. */
export function statedName(element: Element): Name | null {
  return (
    fromElements(referenced(element, "aria-labelledby"), element) ??
    attributeName(attribute(element, "aria-label")) ??
    (matches(element, "img, area") ? attributeName(attribute(element, "alt")) : null)
  );
}

/** What the browser draws on an input that is a button. */
function captionOf(element: Element): string | null {
  if (!isInput(element, "button", "submit", "reset", "image")) return null;
  const { type } = element as HTMLInputElement;
  const stated = attribute(element, type === "image" ? "alt" : "value");
  return stated ?? DEFAULT_CAPTIONS.get(type) ?? null;
}

function fromElements(sources: Element[], named: Element): Name | null {
  const text = squeeze(sources.map((source) => sourceText(source, named)).join(" "));
  if (!text) return null;
  if (text.length <= UNSEEN) return unseen(text);
  // Too long to take on trust: keep what a person can read, if there is any.
  const seen = squeeze(sources.map(readable).join(" "));
  return seen ? { text: seen.slice(0, GATHERED), shown: SEEN } : unseen(text);
}

function readable(source: Element): string {
  return isField(source) ? "" : seenText(source);
}

function sourceText(source: Element, named: Element): string {
  if (isRedacted(source)) return REDACTED;
  const label = fromPage(attribute(source, "aria-label"));
  if (label || isField(source) || matches(source, UNDRAWN)) return label;
  if (closest(source, isSecretField)) return "";
  if (isDrawn(source)) {
    // An icon button's only words may be hidden in any way. Beside visible words, only text that
    // is meant for screen readers counts.
    const meant = (node: Node): boolean => isLegible(node) || isForScreenReaders(node, source);
    return contentOf(source, named, meant) || contentOf(source, named, isPresent);
  }
  const text = contentOf(source, named, () => true);
  return text.length <= UNRENDERED ? text : "";
}

/** The text and text alternatives below `top`, in the nodes that `counts` accepts. */
function contentOf(top: Element, named: Element, counts: (node: Node) => boolean): string {
  let text = "";
  let nodesLeft = 2000;
  const gap = (space: string): void => {
    if (space !== SOFT_SPACE || !text.endsWith(space)) text += space;
  };
  const visit = (parent: Element): void => {
    if (getComputedStyle(parent).getPropertyValue("-webkit-text-security") !== "none") return;
    for (const child of flatChildren(parent)) {
      if (text.length > GATHERED || nodesLeft-- < 0) return;
      if (child instanceof Element) visitElement(child);
      else if (child instanceof Text && (child.data.trim() === "" || counts(child))) {
        text += child.data.replaceAll(REDACTED, "").replace(/\s+/g, " ");
      }
    }
  };
  const visitElement = (element: Element): void => {
    if (element === named || matches(element, UNDRAWN) || isField(element)) return;
    if (element instanceof HTMLBRElement) text += " ";
    if (!counts(element)) return;
    if (isRedacted(element)) text += REDACTED;
    else if (attribute(element, "aria-hidden") !== "true") {
      const stated = alternativeOf(element);
      const [before, after] = stated ? [" ", " "] : gapsAround(getComputedStyle(element));
      gap(before);
      if (stated) text += stated;
      else visit(element);
      gap(after);
    }
  };
  visit(top);
  return squeeze(text).slice(0, GATHERED);
}

/** What keeps its words from their neighbours' on each side: its kind of box, or its spacing. */
function gapsAround(style: CSSStyleDeclaration): [string, string] {
  if (style.display !== "inline") return style.display === "contents" ? ["", ""] : [" ", " "];
  const gap = (margin: string, padding: string): string =>
    parseFloat(margin) + parseFloat(padding) >= NARROWEST_MARGIN ? SOFT_SPACE : "";
  return [
    gap(style.marginInlineStart, style.paddingInlineStart),
    gap(style.marginInlineEnd, style.paddingInlineEnd),
  ];
}

function alternativeOf(element: Element): string {
  const title = element instanceof SVGElement ? element.querySelector(":scope > title") : null;
  const stated = attribute(element, "aria-label") ?? attribute(element, "alt");
  return fromPage(stated ?? (title && !isRedacted(title) ? title.textContent : null));
}

/** Elements are entered if they are rendered; it is their text that is judged. */
function isLegible(node: Node): boolean {
  return node instanceof Element ? isDrawn(node) : visibleText(node, 1) !== "";
}

function isPresent(node: Node): boolean {
  return !(node instanceof Element) || isDrawn(node);
}

/** The usual recipe: taken out of the flow, and then shrunk to a pixel or moved off the page. */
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
function isField(element: Element): boolean {
  return matches(element, "input, select") || takesText(element) || isSecretField(element);
}

function isDrawn(element: Element): boolean {
  if (isRendered(element)) return true;
  const style = getComputedStyle(element);
  return style.display === "contents" && style.visibility === "visible";
}

function attributeName(value: string | null): Name | null {
  const text = fromPage(value);
  return text ? unseen(text) : null;
}

function unseen(text: string): Name {
  return { text: text.slice(0, GATHERED), shown: UNSEEN };
}
