// Decides which elements provably have the same `CachedStyle`.
//
// Two elements do if their parents do, they have the same tag and classes, and no selector can tell
// them apart. A selector made only of tags, classes and ancestry cannot. Every other selector on
// the page is tested on each element, and the results become part of its key.
//
// Sharing is switched off by CSS that is unknown, unreadable or too large, which only costs time.
// It is also switched off by `var()`: a variable is computed where it is used, and
// `CSS.registerProperty` can put `sibling-index()` in one without any trace in a style sheet.

import { domCached } from "../dom/dom-cache";
import { shadowRootOf } from "../dom/flat-tree";

/**
 * - `{ shared }`: it shares a style with every element that has this key and the same parent style.
 * - `own`: it shares with no other element, but its children may share with each other.
 * - `apart`: neither it nor its descendants may share.
 */
export type StyleKey = { shared: string } | "own" | "apart";

export function styleKey(element: Element, tag: string): StyleKey {
  // A shadow tree has its own sheets, which also style its host and what is slotted into it.
  if (shadowRootOf(element, tag)) return "apart";
  if (++lookups().count < MIN_ELEMENTS) return "own";
  const page = sheetAnalysis();
  if (!page) return "apart";
  if (!PLAIN_TAGS.has(tag) || !(element instanceof HTMLElement)) return "own";
  let kind = tag;
  let hasId = false;
  if (element.hasAttributes()) {
    for (const name of element.getAttributeNames()) {
      if (name === "class") kind += ` .${element.className}\0`;
      else if (name === "href" || name === "open") kind += ` ${name}`;
      else if (name === "id") hasId = true;
      else if (!PLAIN_ATTRIBUTE.test(name)) return "own";
    }
  }
  if (page.animated.has(element)) return "own";
  if (hasId) kind += " id";
  let tests = page.tests.get(kind);
  if (!tests) {
    // A page where every element has classes of its own has nothing to share.
    if (page.tests.size >= MAX_KINDS) return "own";
    page.tests.set(kind, (tests = testsFor(element, page.distinguishing)));
  }
  if (tests.any === "" || !element.matches(tests.any)) return { shared: kind };
  return { shared: kind + tests.each.map((one) => (element.matches(one) ? "+" : "-")).join("") };
}

/** Beyond these limits, analysing the style sheets costs more than sharing saves. */
const MAX_RULES = 3000;
const MAX_DISTINGUISHING = 300;
const MAX_KINDS = 300;
const MAX_SELECTOR = 2000;
/** For fewer elements than this, fetching each one's style is faster. */
const MIN_ELEMENTS = 200;

/**
 * For the properties in `CachedStyle`, the user-agent sheet styles these by tag and ancestry alone.
 */
const PLAIN_TAGS = new Set(
  (
    "a abbr article aside b blockquote br button cite code dd details div dl dt em footer h1 h2 h3 h4 h5 h6 " +
    "header i kbd label li nav ol p pre section small span strong sub summary sup table tbody td th tr u ul var wbr"
  ).split(" "),
);
const PLAIN_ATTRIBUTE = /^(?:title|role|rel|target|tabindex|scope|(?:data|aria)-.*)$/;

/** Tags, classes, descendants and children. An escape is part of a name. */
const BY_ANCESTRY = /^(?:[\w\s.,>*-]|\\.)*$/;
/** Functions whose value is the same on every element. */
const UNIFORM_FUNCTIONS = new Set(
  (
    "blur brightness calc clamp color cubic-bezier drop-shadow grayscale hsl hsla inset invert " +
    "linear-gradient max min minmax oklch radial-gradient rect repeat rgb rgba rotate scale steps " +
    "translate translateX translateY url"
  ).split(" "),
);
/** Properties that affect nothing in `CachedStyle`, on the element or its descendants. */
const UNCACHED_PROPERTY =
  /^(?:--|margin|padding|border|outline|text-decoration-(?!line)|cursor|box-shadow|content$|(?:min-|max-)?(?:width|height))/;

interface SheetAnalysis {
  /** The selectors that may tell two elements of one tag, class and ancestry apart. */
  distinguishing: DistinguishingSelector[];
  /** For each kind of element, the distinguishing selectors that could match it. */
  tests: Map<string, Tests>;
  animated: Set<Element | null>;
}

interface DistinguishingSelector {
  selector: string;
  /** A looser selector that every match also matches: a tag, classes, and `[id]` for an id. */
  subject: string;
}

interface Tests {
  any: string;
  each: string[];
}

const lookups = domCached(() => ({ count: 0 }));

const sheetAnalysis = domCached((): SheetAnalysis | null => {
  const distinguishing = distinguishingSelectors();
  if (!distinguishing || distinguishing.length > MAX_DISTINGUISHING) return null;
  const effects = document.getAnimations().map(({ effect }) => effect);
  const animated = new Set(
    effects.map((effect) => (effect instanceof KeyframeEffect ? effect.target : null)),
  );
  return { distinguishing: distinguishing.map(withSubject), tests: new Map(), animated };
});

function testsFor(element: Element, distinguishing: DistinguishingSelector[]): Tests {
  const each = distinguishing
    .filter(({ subject }) => element.matches(subject))
    .map(({ selector }) => selector);
  return { any: each.join(), each };
}

function withSubject(selector: string): DistinguishingSelector {
  const last =
    maskNested(selector)
      .split(/[ >+~]/)
      .at(-1) ?? "";
  const tag = /^[a-z\d]+(?=$|[.#:])/.exec(last)?.[0] ?? "*";
  const classes = last.match(/\.[a-z][\w-]*(?=$|[.#:])/gi)?.join("") ?? "";
  return { selector, subject: tag + classes + (last.includes("#") ? "[id]" : "") };
}

function distinguishingSelectors(): string[] | null {
  const selectors = new Set(["summary:first-of-type"]);
  const lists: CSSRuleList[] = [];
  const add = (sheet: CSSStyleSheet | null): void => {
    if (sheet && !sheet.disabled) lists.push(sheet.cssRules);
  };
  let left = MAX_RULES;
  try {
    [...document.styleSheets, ...document.adoptedStyleSheets].forEach(add);
    if (lists.reduce((sum, list) => sum + list.length, 0) > MAX_RULES) return null;
    for (let list = lists.pop(); list; list = lists.pop()) {
      if ((left -= list.length) < 0) return null;
      for (const rule of list) {
        if (rule instanceof CSSStyleRule) {
          const selector = rule.selectorText;
          const { style } = rule;
          if (rule.cssRules.length > 0) return null;
          if (BY_ANCESTRY.test(selector) && isUniform(style.cssText)) continue;
          const names = [...style].filter((name) => !UNCACHED_PROPERTY.test(name));
          if (!names.every((name) => isUniform(style.getPropertyValue(name)))) return null;
          if (names.length === 0) continue;
          // `&` and `:scope` mean the root in a style sheet, but the element itself in `matches`.
          if (/&|:scope/.test(selector) || selector.length > MAX_SELECTOR) return null;
          for (const one of splitList(selector)) {
            if (!BY_ANCESTRY.test(one) && !maskNested(one).includes("::")) selectors.add(one);
          }
        } else if (rule instanceof CSSImportRule) {
          if (rule.cssText.includes("scope")) return null;
          add(rule.styleSheet);
        } else if (GROUPING_RULES.has(rule.constructor.name)) {
          lists.push((rule as CSSGroupingRule).cssRules);
        } else if (!SELECTORLESS_RULES.has(rule.constructor.name)) {
          return null;
        }
      }
    }
  } catch {
    // A sheet from another origin.
    return null;
  }
  return [...selectors];
}

/**
 * Whether these values compute to the same on every element. Container units do not. Nor does an
 * empty value, which is how a longhand reads when its shorthand holds a variable.
 */
function isUniform(css: string): boolean {
  if (/^$|\\|\dcq/i.test(css)) return false;
  const calls = css.match(/(?<![\w-])[\w-]+(?=\()/g) ?? [];
  return calls.every((name) => UNIFORM_FUNCTIONS.has(name));
}

/** Overwrites the selector's escapes, strings and brackets with `%`, keeping its length. */
function maskNested(selector: string): string {
  const blank = (part: string): string => "%".repeat(part.length);
  let text = selector.replace(/\\(?:[\da-f]{1,6} ?|.)|"(?:[^"\\]|\\.)*"/gis, blank);
  for (let before = ""; text !== before;) {
    before = text;
    text = text.replace(/\([^()]*\)|\[[^[\]]*\]/g, blank);
  }
  return text;
}

export function splitList(list: string): string[] {
  let at = 0;
  return maskNested(list)
    .split(",")
    .map(({ length }) => list.slice(at, (at += length + 1) - 1).trim());
}

/** At-rules whose condition is the same for every element, then at-rules that select no element. */
const GROUPING_RULES = new Set(["CSSMediaRule", "CSSSupportsRule", "CSSLayerBlockRule"]);
const SELECTORLESS_RULES = new Set([
  "CSSFontFaceRule",
  "CSSKeyframesRule",
  "CSSLayerStatementRule",
  "CSSPageRule",
  "CSSPropertyRule",
  "CSSCounterStyleRule",
]);
