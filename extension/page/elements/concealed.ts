// Finds a control that has a name but is not showing, and the visible element that would reveal it.
// Only controls count, so this confirms no guess at any other hidden text.

import type { Concealed, Excerpt } from "../../shared/wire";
import { hoverRules } from "../dom/hover";
import { attributeOf, idReferences, isRootOrBody, matches, type Root, rootOf } from "../dom/native";
import { isRedacted, REDACTED } from "../dom/selector-rules";
import { closest, inclusiveAncestors } from "../dom/traversal";
import { splitList } from "../visibility/style-sharing";
import { isVisible } from "../visibility/visibility";
import { likelySources } from "./by-name";
import { describe } from "./describe";
import { fullName } from "./name";
import { NamePattern } from "./name-pattern";
import { cleanPageText, NON_TEXT_ELEMENTS, rawText } from "./raw-text";
import { controlAround, visibleElementFor } from "./retarget";

const MAX_CONTROLS = 20;
const MAX_SURROUNDING_TEXT = 20_000;
const CONTEXT_LENGTH = 200;
/** The properties that pages hide and show things with. */
const REVEALING =
  /^(?:display|visibility|opacity|left|right|top|bottom|transform|scale|clip|clip-path|(?:max-)?(?:height|width))$/;

export function findConcealed(roots: Root[], name: string): Concealed | undefined {
  const pattern = new NamePattern(name);
  // With a wildcard, a hidden name could be spelled out letter by letter.
  if (!pattern.isExact) return undefined;
  const tried = new Set<Element>();
  for (const source of likelySources(roots, pattern)) {
    const control = controlAround(source);
    if (!control || tried.has(control) || isRedacted(source) || isRedacted(control)) continue;
    const { text } = fullName(control);
    if (visibleElementFor(control) || !pattern.matches(text)) continue;
    if (tried.add(control).size > MAX_CONTROLS) break;
    const hidden = hiddenAncestors(control);
    const opener = hidden.flatMap(openersOf).find(isOffered);
    const by = opener ?? hoverTargets(hidden).find(isOffered);
    if (by) return { matched: inContext(text, control, hidden), by: describe(by), hover: !opener };
  }
  return undefined;
}

function isOffered(element: Element): boolean {
  return !isRootOrBody(element) && visibleElementFor(element) !== null;
}

/** The control and the hidden boxes around it, innermost first. */
function hiddenAncestors(control: Element): Element[] {
  const chain = [...inclusiveAncestors(control)];
  return chain.slice(0, Math.max(1, chain.findIndex(isVisible)));
}

/** The elements whose markup says that a click on them shows this one. */
function openersOf(hidden: Element): Element[] {
  const id = CSS.escape(attributeOf(hidden, "id") ?? "");
  const references = ["aria-controls", "aria-owns", "popovertarget", "commandfor"];
  const selector = references.map((name) => `[${name}~="${id}"]`).join();
  const parent = Reflect.get(Node.prototype, "parentElement", hidden);
  const previous = Reflect.get(Element.prototype, "previousElementSibling", hidden);
  const closed =
    "[aria-expanded=false], [aria-haspopup]:not([aria-haspopup=false], [aria-expanded])";
  return [
    parent?.matches("details:not([open])") ? parent.querySelector(":scope > summary") : null,
    ...rootOf(hidden).querySelectorAll(selector),
    ...(matches(hidden, "[role=tabpanel], [role=menu]")
      ? idReferences(hidden, "aria-labelledby")
      : []),
    ...[previous, parent].filter((near) => near && matches(near, closed)),
  ].filter((opener) => opener !== null);
}

/** The elements whose `:hover` changes how one of the hidden ones shows. */
function hoverTargets(hidden: Element[]): Element[] {
  const rules = [...new Set(hidden.map(rootOf))].flatMap(hoverRules);
  return rules
    .filter(({ style }) => [...style].some((property) => REVEALING.test(property)))
    .flatMap(({ selector }) => splitList(selector))
    .flatMap((selector) => {
      const [, hovered, rest] = /^(.+?):hover(.*)$/.exec(selector) ?? [];
      const shown = hidden.find((at) => hovered && matchesForgivingly(at, `${hovered}${rest}`));
      if (!hovered || !shown) return [];
      const near = [...inclusiveAncestors(shown)].flatMap((at) => [
        ...(/[+~]/.test(rest ?? "")
          ? [Reflect.get(Element.prototype, "previousElementSibling", at)]
          : []),
        at,
      ]);
      return near.find((at) => at && matchesForgivingly(at, hovered) && isVisible(at)) ?? [];
    });
}

/** `:is` matches nothing for a selector that is not valid alone, where `matches` would throw. */
function matchesForgivingly(element: Element, selector: string): boolean {
  return matches(element, `:is(${selector})`);
}

/** The name with the hidden text around it, by which the host tells whether it is a secret. */
function inContext(text: string, control: Element, hidden: Element[]): Excerpt {
  const box = closest(control, (at) => !hidden.includes(at)) ?? control;
  const place = "\uFDEF";
  const rewrite = (element: Element, inner: string): string =>
    element === control ? place : isRedacted(element) ? REDACTED : ` ${inner} `;
  const all = rawText(box, MAX_SURROUNDING_TEXT, NON_TEXT_ELEMENTS, rewrite);
  const [before = "", after = ""] = all.split(place).map(cleanPageText);
  return {
    before: `${before} `.slice(-CONTEXT_LENGTH),
    text,
    after: ` ${after}`.slice(0, CONTEXT_LENGTH),
  };
}
