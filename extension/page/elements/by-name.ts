// Finding elements by the words on them. Text is sieved first, so that styles are asked for only
// where a match is likely.

import type { Intent } from "../../shared/wire";
import { flatParent, isRedacted, visibleText } from "../read";
import { attribute, closest, isPage, lineage, matches, referenced, type Root } from "./dom";
import { isClickable, isControl, isInert, isScripted, takesText } from "./kinds";
import { fullName, GATHERED, placeholderOf, statedName, visibleLabels } from "./name";
import { controlFor, suits, surfaceOf } from "./surface";
import { foldOf, fromPage, keyOf, rawText, REDACTION, squeeze } from "./text";

export interface NameMatch {
  control: Element;
  /** The text that matched, and the element that bears it. */
  text: string;
  bearer: Element;
}

/** How a match was made, from the most to the least likely meaning. */
const BY_LABEL = 0;
const BY_FIELD_NAME = 1;
const BY_PART = 2;

const NAMING_ATTRIBUTES = [
  "aria-label",
  "placeholder",
  "aria-placeholder",
  "data-placeholder",
  "title",
  "alt",
  "name",
];
const ATTRIBUTE_BEARERS = NAMING_ATTRIBUTES.map((name) => `[${name}]`).join();
const INPUT_BUTTONS = "input:is([type=submit i], [type=button i], [type=reset i], [type=image i])";
/** An element with more raw text than this is a container, not a thing with a name. */
const MAX_RAW = GATHERED * 4;
/** How far above a piece of text the element that it names may be. */
const MAX_CLIMB = 32;
/** After this many matches a name is ambiguous, whatever else the page holds. */
const MAX_WEIGHED = 200;

/** The best-ranked matches, at most `limit`. Equally good ones are twins, and all are returned. */
export function byName(roots: Root[], name: string, intent: Intent, limit: number): NameMatch[] {
  const wanted = new Wanted(name);
  const found = new Map<Element, NameMatch & { rank: number }>();
  let unbeatable = 0;
  for (const bearer of likelyBearers(roots, wanted)) {
    // With enough twins to report, only a control can still be a better match.
    if (found.size >= limit && !mayBeControl(bearer)) continue;
    const match = matchOf(bearer, wanted, intent);
    if (!match || (found.get(match.control)?.rank ?? Infinity) <= match.rank) continue;
    found.set(match.control, match);
    if ((match.rank === 0 && ++unbeatable === limit) || found.size === MAX_WEIGHED) break;
  }
  const all = [...found.values()].sort((a, b) => a.rank - b.rank);
  // The best so far may have a twin further on.
  if (found.size === MAX_WEIGHED) return all.slice(0, limit);
  // Only the host can tell which texts a redaction stands for, so none is ruled out here.
  const best = wanted.isExact ? all.filter(({ rank }) => rank === all[0]?.rank) : all;
  // A click on the innermost bearer of the words reaches its wrappers too.
  const wrappers = new Set(best.flatMap(({ control }) => [...lineage(flatParent(control))]));
  return best.filter(({ control }) => !wanted.isExact || !wrappers.has(control)).slice(0, limit);
}

/** A name, in which each `[REDACTED:…]` stands for any text. */
class Wanted {
  readonly #parts: string[];
  readonly #longest: string;

  constructor(name: string) {
    this.#parts = name.split(REDACTION).map(foldOf);
    this.#longest = keyOf(this.#parts.reduce((a, b) => (b.length > a.length ? b : a)));
  }

  get isExact(): boolean {
    return this.#parts.length === 1;
  }

  /** A text of this length is too long to match. */
  get reach(): number {
    return this.isExact ? this.#longest.length * 3 + 16 : GATHERED;
  }

  is(text: string): boolean {
    const key = foldOf(text);
    if (key === "" || this.isExact) return key !== "" && key === this.#parts[0];
    const [first = "", ...middle] = this.#parts;
    const last = middle.pop() ?? "";
    let at = first.length;
    for (const part of middle) {
      at = key.indexOf(part, at) + part.length;
      if (at < part.length) return false;
    }
    return key.startsWith(first) && key.endsWith(last) && at <= key.length - last.length;
  }

  /** Whether a matching element could begin with this piece of text. */
  mayOpenWith(piece: string): boolean {
    const key = piece.length > MAX_RAW ? "" : keyOf(piece);
    if (key === "") return false;
    if (this.isExact) return this.#longest.startsWith(key);
    return key.includes(this.#longest) || this.#longest.includes(key);
  }

  /** Whether leaving out the hidden parts of this text could give a match. */
  mayLieIn(raw: string): boolean {
    const key = keyOf(raw);
    let at = 0;
    for (const character of this.#longest) {
      at = key.indexOf(character, at) + 1;
      if (at === 0) return false;
    }
    return true;
  }
}

function* likelyBearers(roots: Root[], wanted: Wanted): Generator<Element> {
  const seen = new Set<Element>();
  function* upFrom(start: Element | null): Generator<Element> {
    let left = MAX_CLIMB;
    for (let at = start; at && !seen.has(at) && !isPage(at) && left-- > 0; at = flatParent(at)) {
      seen.add(at);
      const raw = rawText(at, MAX_RAW);
      if (raw.length > MAX_RAW) return;
      if (wanted.mayLieIn(raw)) yield at;
    }
  }
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (wanted.mayOpenWith((node as Text).data)) yield* upFrom(flatParent(node));
    }
    for (const element of root.querySelectorAll(ATTRIBUTE_BEARERS)) {
      if (NAMING_ATTRIBUTES.some((name) => wanted.mayOpenWith(attribute(element, name) ?? ""))) {
        yield element;
        yield* upFrom(flatParent(element));
      }
    }
    yield* root.querySelectorAll(INPUT_BUTTONS);
    for (const element of root.querySelectorAll("[aria-labelledby]")) {
      const labels = referenced(element, "aria-labelledby");
      if (wanted.mayLieIn(labels.map((label) => rawText(label, MAX_RAW)).join(""))) yield element;
    }
  }
}

function matchOf(
  bearer: Element,
  wanted: Wanted,
  intent: Intent,
): (NameMatch & { rank: number }) | null {
  if (isRedacted(bearer)) return null;
  const control = controlFor(bearer, intent);
  if (!surfaceOf(control)) return null;
  for (const [how, text, on] of namesOf(control, bearer, wanted)) {
    if (!wanted.is(text)) continue;
    const fit = suits(control, intent) ? 0 : isClickable(control) ? 1 : 2;
    const rank = (isBehindModal(control) ? 9 : 0) + fitRank(fit, how, intent);
    return { control, text, bearer: on, rank };
  }
  return null;
}

/** For a field the kind of control counts most; for a click, that the words are its whole name. */
function fitRank(fit: number, how: number, intent: Intent): number {
  if (intent.type !== "click" && intent.type !== "point") return fit * 3 + how;
  return fit === 2 ? 6 + how : how * 2 + fit;
}

function* namesOf(
  control: Element,
  bearer: Element,
  wanted: Wanted,
): Generator<[number, string, Element]> {
  yield [BY_LABEL, fromPage(attribute(control, "aria-label")), control];
  if (isClickable(control)) {
    yield [BY_LABEL, fullName(control).text, control];
    for (const label of visibleLabels(control)) yield [BY_LABEL, label, control];
    yield [BY_LABEL, placeholderOf(control), control];
    yield [BY_FIELD_NAME, fromPage(attribute(control, "title")), control];
  } else {
    yield [BY_PART, statedName(control)?.text ?? "", control];
  }
  if (matches(control, "input, select, textarea, button")) {
    yield [BY_FIELD_NAME, fromPage(attribute(control, "name")), control];
  }
  if (bearer === control && takesText(control)) return;
  if (surfaceOf(bearer) !== bearer) return;
  const text = visibleText(bearer, wanted.reach);
  if (text.length < wanted.reach) yield [BY_PART, squeeze(text), bearer];
  yield [BY_PART, fromPage(attribute(bearer, "aria-label") ?? attribute(bearer, "alt")), bearer];
  yield [BY_PART, placeholderOf(bearer), bearer];
}

/** Component kits mark what lies behind their dialogs with `aria-hidden`. */
function isBehindModal(element: Element): boolean {
  return isInert(element) || closest(element, (at) => matches(at, "[aria-hidden=true]")) !== null;
}

function mayBeControl(bearer: Element): boolean {
  return (
    closest(bearer, (at) => isControl(at) || matches(at, "label")) !== null || isScripted(bearer)
  );
}
