// CSS `:hover` follows only the real pointer. So the hovered elements get an attribute, and while
// any has it, the page's `:hover` selectors match that attribute too. The selectors are changed in
// place: a copy in another sheet would lose its place in the cascade, and could not undo
// `:not(:hover)`.

import { nativeProperty, type Root, rootOf } from "./native";
import { inclusiveAncestors, isWithin } from "./traversal";

export const HOVER_ATTRIBUTE = "data-mcp-hover";

/** An escape, a string or a pseudo-element with its states, which all stay; or else `:hover`. */
const TOKEN = /\\.|"(?:\\.|[^"\\])*"|::[\w-]+(?:\([^)]*\))?(?::[\w-]+)*|:hover(?![\w-])/g;
const EXTENDED = `:is(:hover, [${HOVER_ATTRIBUTE}])`;

const marked = new Set<Element>();
const originalSelectors = new Map<CSSStyleRule, string>();

/** Applies the `:hover` rules of the element and its ancestors, until the pointer leaves them. */
export function startHover(element: Element): void {
  endHoverOutside(element);
  // An editor would take the attribute for a part of its document.
  const chain = [...inclusiveAncestors(element)].filter(
    (at) => !(at instanceof HTMLElement && nativeProperty(at, "isContentEditable")),
  );
  for (const at of chain) {
    Element.prototype.setAttribute.call(at, HOVER_ATTRIBUTE, "");
    marked.add(at);
  }
  for (const root of new Set(chain.map(rootOf))) extendSelectors(root);
  addEventListener("pointermove", yieldToUser, { capture: true, passive: true });
}

/** Ends the hover of each element that does not contain the pointer's new target. */
export function endHoverOutside(target: Element | null): void {
  for (const at of marked) {
    if (isWithin(target, at)) continue;
    Element.prototype.removeAttribute.call(at, HOVER_ATTRIBUTE);
    marked.delete(at);
  }
  if (marked.size > 0) return;
  for (const [rule, selector] of originalSelectors) rule.selectorText = selector;
  originalSelectors.clear();
  removeEventListener("pointermove", yieldToUser, { capture: true });
}

function yieldToUser(event: Event): void {
  if (event.isTrusted) endHoverOutside(null);
}

/** The rules that depend on a hover, with their selectors as the page wrote them. */
export function hoverRules(root: Root): { selector: string; style: CSSStyleDeclaration }[] {
  return [...styleRules(root)]
    .filter(({ selectorText }) => selectorText.includes(":hover"))
    .map((rule) => ({
      selector: originalSelectors.get(rule) ?? rule.selectorText,
      style: rule.style,
    }));
}

function extendSelectors(root: Root): void {
  for (const rule of styleRules(root)) extendSelector(rule);
}

function* styleRules(root: Root): Generator<CSSStyleRule> {
  const lists = [...root.styleSheets, ...root.adoptedStyleSheets].map(readableRules);
  for (const list of lists) {
    for (const rule of list) {
      if (rule instanceof CSSImportRule) lists.push(readableRules(rule.styleSheet));
      if (rule instanceof CSSStyleRule) yield rule;
      const isGroup = rule instanceof CSSStyleRule || rule instanceof CSSGroupingRule;
      if (isGroup && rule.cssRules.length > 0) lists.push(rule.cssRules);
    }
  }
}

function extendSelector(rule: CSSStyleRule): void {
  const selector = rule.selectorText;
  if (!selector.includes(":hover") || selector.includes(HOVER_ATTRIBUTE)) return;
  originalSelectors.set(rule, selector);
  rule.selectorText = selector.replace(TOKEN, (token) => (token === ":hover" ? EXTENDED : token));
}

function readableRules(sheet: CSSStyleSheet | null): Iterable<CSSRule> {
  try {
    return sheet?.cssRules ?? [];
  } catch {
    // A sheet from another origin, loaded without CORS.
    return [];
  }
}
