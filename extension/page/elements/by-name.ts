// Finds elements by name. Raw text is filtered first, so styles are fetched only for likely
// matches.

import type { Intent } from "../../shared/wire";
import { flatParent } from "../dom/flat-tree";
import { labelsOf } from "../dom/labels";
import { attributeOf, idReferences, isRootOrBody, matches, type Root } from "../dom/native";
import { isRedacted } from "../dom/selector-rules";
import { closest, inclusiveAncestors } from "../dom/traversal";
import { visibleText } from "../visibility/text/excerpt";
import { labelApartFromValue } from "./choices";
import { isBehindModal, isOutsideDialog } from "./front";
import { collapseWhitespace } from "./match-key";
import { explicitName, fullName, placeholderOf, visibleLabels } from "./name";
import { MAX_RAW, NamePattern } from "./name-pattern";
import { cleanPageText, COUNTER, rawGeneratedText, rawText } from "./raw-text";
import { controlFor, suitsIntent, visibleElementFor } from "./retarget";
import { acceptsText, hasClickHandlerHint, isClickable, isControl } from "./roles";
import { columnHeading, FIELD, shownName } from "./shown-name";

export interface NameMatch {
  control: Element;
  /** The text that matched, and the element that it came from. */
  text: string;
  source: Element;
}

/** How a match was made, from the most to the least likely meaning. */
const BY_LABEL = 0;
const BY_FIELD_NAME = 1;
const BY_PART = 2;
const BY_SHOWN_NAME = 2.25;
const BY_COLUMN = 2.5;
/** The best rank of a match that is not the kind of control that the action needs. */
const UNSUITED = 6;
/** Added to a rank. A dialog that leaves the page in use wins only a tie. */
const BEHIND_MODAL = 9;
const OUTSIDE_DIALOG = 0.1;

const NAMING_ATTRIBUTES = [
  "aria-label",
  "placeholder",
  "aria-placeholder",
  "data-placeholder",
  "title",
  "alt",
  "name",
];
const HAS_NAMING_ATTRIBUTE = NAMING_ATTRIBUTES.map((name) => `[${name}]`).join();
const INPUT_BUTTONS = "input:is([type=submit i], [type=button i], [type=reset i], [type=image i])";

/** How many ancestors of a text node are tried as the element that the text names. */
const MAX_ANCESTORS = 32;
/** After this many matches a name is ambiguous, whatever else the page holds. */
const MAX_RANKED = 200;

/** The best-ranked matches, at most `limit`. If several rank equally, all are returned. */
export function matchByName(
  roots: Root[],
  name: string,
  intent: Intent,
  limit: number,
): NameMatch[] {
  const pattern = new NamePattern(name);
  const found = new Map<Element, NameMatch & { rank: number }>();
  let topRanked = 0;
  function* sources(): Generator<Element> {
    yield* likelySources(roots, pattern);
    const suited = [...found.values()].some(
      ({ control, rank }) => rank < UNSUITED && suitsIntent(control, intent),
    );
    if (!suited) yield* indirectSources(roots, pattern);
  }
  for (const source of sources()) {
    // Once there are enough matches to report, only a control can still rank higher.
    if (found.size >= limit && !mayBeControl(source)) continue;
    const match = matchOf(source, pattern, intent);
    if (!match || (found.get(match.control)?.rank ?? Infinity) <= match.rank) continue;
    found.set(match.control, match);
    if ((match.rank === 0 && ++topRanked === limit) || found.size === MAX_RANKED) break;
  }
  const all = [...found.values()].sort((a, b) => a.rank - b.rank);
  // The search stopped early, so an equal match may follow. Return several, which is ambiguous.
  if (found.size === MAX_RANKED) return all.slice(0, limit);
  // Only the host knows which text a redaction label stands for, so keep every match for one.
  const best = pattern.isExact ? all.filter(({ rank }) => rank === all[0]?.rank) : all;
  // Keep only the innermost match. A click on it bubbles to its wrappers.
  const wrappers = new Set(
    best.flatMap(({ control }) => [...inclusiveAncestors(flatParent(control))]),
  );
  return best.filter(({ control }) => !pattern.isExact || !wrappers.has(control)).slice(0, limit);
}

/** The elements whose raw text or attributes could give that name. Hidden ones too. */
export function* likelySources(roots: Root[], pattern: NamePattern): Generator<Element> {
  const seen = new Set<Element>();
  function* upFrom(start: Element | null): Generator<Element> {
    let left = MAX_ANCESTORS;
    for (
      let at = start;
      at && !seen.has(at) && !isRootOrBody(at) && left-- > 0;
      at = flatParent(at)
    ) {
      seen.add(at);
      const raw = rawText(at, MAX_RAW);
      if (raw.length > MAX_RAW) return;
      if (pattern.mayOccurIn(raw)) yield at;
    }
  }
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (pattern.mayStartWith((node as Text).data)) yield* upFrom(flatParent(node));
    }
    for (const element of root.querySelectorAll(HAS_NAMING_ATTRIBUTE)) {
      if (
        NAMING_ATTRIBUTES.some((name) => pattern.mayStartWith(attributeOf(element, name) ?? ""))
      ) {
        yield element;
        yield* upFrom(flatParent(element));
      }
    }
    yield* root.querySelectorAll(INPUT_BUTTONS);
    for (const element of root.querySelectorAll("[aria-labelledby]")) {
      const labels = idReferences(element, "aria-labelledby");
      if (pattern.mayOccurIn(labels.map((label) => rawText(label, MAX_RAW)).join("")))
        yield element;
    }
  }
}

/** The controls whose name is not in their own markup. Finding these needs styles. */
function* indirectSources(roots: Root[], pattern: NamePattern): Generator<Element> {
  for (const root of roots) {
    for (const element of root.querySelectorAll(MAY_BE_NAMED)) {
      const isDrawn = rawGeneratedText(element).some(
        (piece) => piece === COUNTER || pattern.mayInclude(piece),
      );
      if (isDrawn || pattern.matches(columnHeading(element))) yield element;
    }
  }
}

const MAY_BE_NAMED = `${FIELD}, a, button, label, summary, [onclick], [tabindex], [role=button],
  [role=link], [role=tab], [role^=menuitem], [role=option]`;

function matchOf(
  source: Element,
  pattern: NamePattern,
  intent: Intent,
): (NameMatch & { rank: number }) | null {
  if (isRedacted(source)) return null;
  const control = controlFor(source, intent);
  if (!visibleElementFor(control)) return null;
  for (const [how, text, on] of namesOf(control, source, pattern)) {
    if (!pattern.matches(text)) continue;
    const fit = suitsIntent(control, intent) ? 0 : isClickable(control) ? 1 : 2;
    const depth = isBehindModal(control)
      ? BEHIND_MODAL
      : isOutsideDialog(control)
        ? OUTSIDE_DIALOG
        : 0;
    const rank = depth + fitRank(fit, how, intent);
    return { control, text, source: on, rank };
  }
  return null;
}

/**
 * Lower is better. For a click, how the name matched counts most. Otherwise the kind of control
 * does.
 */
function fitRank(fit: number, how: number, intent: Intent): number {
  if (intent.type !== "click" && intent.type !== "point") return fit * 3 + how;
  // A click on a column's name means its heading, not a field below it.
  return fit === 2 || how === BY_COLUMN ? UNSUITED + how : how * 2 + fit;
}

function* namesOf(
  control: Element,
  source: Element,
  pattern: NamePattern,
): Generator<[number, string, Element]> {
  yield [BY_LABEL, cleanPageText(attributeOf(control, "aria-label")), control];
  if (isClickable(control)) {
    yield [BY_LABEL, fullName(control).text, control];
    // A match on a redacted label would confirm a guess at its text.
    const labels = labelsOf(control).filter((label) => !isRedacted(label));
    for (const label of visibleLabels(control, labels)) yield [BY_LABEL, label, control];
    yield [BY_LABEL, placeholderOf(control), control];
    yield [BY_LABEL, labelApartFromValue(control), control];
    yield [BY_FIELD_NAME, cleanPageText(attributeOf(control, "title")), control];
  } else {
    yield [BY_PART, explicitName(control)?.text ?? "", control];
  }
  if (matches(control, "input, select, textarea, button")) {
    yield [BY_FIELD_NAME, cleanPageText(attributeOf(control, "name")), control];
  }
  if (source !== control || !acceptsText(control)) yield* partNames(source, pattern);
  const { text } = shownName(control);
  yield [text === columnHeading(control) ? BY_COLUMN : BY_SHOWN_NAME, text, control];
}

function* partNames(source: Element, pattern: NamePattern): Generator<[number, string, Element]> {
  if (visibleElementFor(source) !== source) return;
  const text = visibleText(source, pattern.maxTextLength);
  if (text.length < pattern.maxTextLength) yield [BY_PART, collapseWhitespace(text), source];
  yield [
    BY_PART,
    cleanPageText(attributeOf(source, "aria-label") ?? attributeOf(source, "alt")),
    source,
  ];
  yield [BY_PART, placeholderOf(source), source];
}

function mayBeControl(source: Element): boolean {
  return (
    closest(source, (at) => isControl(at) || matches(at, "label")) !== null ||
    hasClickHandlerHint(source)
  );
}
