// Finds the elements whose pseudo-elements may hold text. Asking Chrome for a pseudo-element's style
// is slow, so on a large page only the elements that a style rule points at are asked.

import { domCached } from "../dom/dom-cache";
import { shadowRootOf } from "../dom/flat-tree";
import { matches, parentNodeOf, isElement, rootOf } from "../dom/native";
import { withoutPrivateUse } from "./icon-fonts";
import type { Pseudo } from "./pseudo-element";
import type { RenderState } from "./render-state";
import { splitList } from "./style-sharing";

/** False only if no pseudo-element of it has text or changes a counter. */
export function mayGenerateText(element: Element, tag: string): boolean {
  const hosts = knownHosts();
  return hosts === null || matches(element, hosts.any) || hasShadowStyles(element, tag);
}

/** Those of its pseudo-elements that may have text. */
export function pseudosWithText({ element, nearShadow }: RenderState): readonly Pseudo[] {
  const hosts = knownHosts();
  if (hosts === null || nearShadow) return PSEUDOS;
  if (!matches(element, hosts.any)) return NONE;
  return PSEUDOS.filter((pseudo) => matches(element, hosts[pseudo]));
}

const PSEUDOS: Pseudo[] = ["::marker", "::before", "::after"];
const NONE: Pseudo[] = [];

function knownHosts(): HostSelectors | null {
  return ++lookups().count < MIN_ELEMENTS ? null : hostSelectors();
}

type HostSelectors = Record<Pseudo | "any", string>;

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
const hostSelectors = domCached((): HostSelectors | null => {
  const selectors = new Set(["q::before", "q::after"]);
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
            if (PSEUDO.test(one)) selectors.add(one);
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
  if (selectors.size > MAX_SELECTORS) return null;
  const hostsOf = (ending: string): string => {
    const hosts = [...selectors]
      .filter((one) => one.endsWith(ending))
      .map((one) => one.replace(PSEUDO, "").replace(/(?<=^|[ >+~])$/, "*"));
    // `:is` forgives a selector that only a style sheet may hold, such as one with `::part`.
    return `:is(${[...new Set(hosts)].join()})`;
  };
  return {
    any: hostsOf(""),
    "::marker": hostsOf("::marker"),
    "::before": hostsOf("::before"),
    "::after": hostsOf("::after"),
  };
});

function hasText({ style, cssRules }: CSSStyleRule): boolean {
  const content = withoutPrivateUse(style.content);
  const counts = style.counterIncrement + style.counterReset + style.counterSet !== "";
  return counts || cssRules.length > 0 || !/^(?:|none|normal|" ?")$/.test(content);
}
