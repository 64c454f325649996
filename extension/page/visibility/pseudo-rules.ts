// Finds the elements whose pseudo-elements may hold text. Asking Chrome for a pseudo-element's style
// is slow, so on a large page only the elements that a style rule points at are asked.

import { domCached } from "../dom/dom-cache";
import { shadowRootOf } from "../dom/flat-tree";
import { matches, parentNodeOf, isElement, rootOf } from "../dom/native";
import { withoutPrivateUse } from "./icon-fonts";
import { splitList } from "./style-sharing";

/** False only if no pseudo-element of it has text or changes a counter. */
export function mayGenerateText(element: Element, tag: string): boolean {
  if (++lookups().count < MIN_ELEMENTS) return true;
  const hosts = hostSelector();
  return hosts === null || matches(element, hosts) || hasShadowStyles(element, tag);
}

/** For fewer elements than this, asking each is faster than reading the style sheets. */
const MIN_ELEMENTS = 200;
const MAX_RULES = 30_000;
const MAX_SELECTORS = 200;
const PSEUDO = /::(?:before|after|marker)$/;

const lookups = domCached(() => ({ count: 0 }));

/** A shadow tree's sheets style the tree, its host, and what is slotted into it. */
function hasShadowStyles(element: Element, tag: string): boolean {
  if (rootOf(element) !== document || shadowRootOf(element, tag)) return true;
  const parent = parentNodeOf(element);
  return parent !== null && isElement(parent) && shadowRootOf(parent) !== null;
}

/** Null if the sheets cannot be read, or are too many or too intricate to be worth it. */
const hostSelector = domCached((): string | null => {
  const hosts = new Set(["q"]);
  const lists: { rules: CSSRuleList; nested: boolean }[] = [];
  let left = MAX_RULES;
  try {
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets])
      lists.push({ rules: sheet.cssRules, nested: false });
    for (let list = lists.pop(); list; list = lists.pop()) {
      if ((left -= list.rules.length) < 0) return null;
      for (const rule of list.rules) {
        const isStyle = rule instanceof CSSStyleRule;
        if (isStyle && /::(?:before|after|marker)/.test(rule.selectorText) && hasText(rule)) {
          if (list.nested || /&|:scope/.test(rule.selectorText)) return null;
          for (const one of splitList(rule.selectorText)) {
            if (PSEUDO.test(one)) hosts.add(one.replace(PSEUDO, "").replace(/(?<=^|[ >+~])$/, "*"));
          }
        }
        if (rule instanceof CSSImportRule) {
          if (rule.styleSheet) lists.push({ rules: rule.styleSheet.cssRules, nested: list.nested });
        } else if (isStyle || rule instanceof CSSGroupingRule) {
          const nested = list.nested || isStyle || rule.constructor.name === "CSSScopeRule";
          if (rule.cssRules.length > 0) lists.push({ rules: rule.cssRules, nested });
        }
      }
    }
  } catch {
    // A sheet from another origin.
    return null;
  }
  // `:is` forgives a selector that only a style sheet may hold, such as one with `::part`.
  return hosts.size > MAX_SELECTORS ? null : `:is(${[...hosts].join()})`;
});

function hasText({ style, cssRules }: CSSStyleRule): boolean {
  const content = withoutPrivateUse(style.content);
  const counts = style.counterIncrement + style.counterReset + style.counterSet !== "";
  return counts || cssRules.length > 0 || !/^(?:|none|normal|" ?")$/.test(content);
}
