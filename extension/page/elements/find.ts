// Lists the elements that can be acted on.

import type { ElementInfo, Found } from "../../shared/wire";
import { cachedPerNode } from "../dom/dom-cache";
import { flatParent } from "../dom/flat-tree";
import { labelsOf } from "../dom/labels";
import { attributeOf, boxOf, idReferences, matches, queryAll } from "../dom/native";
import { closest, descendants } from "../dom/traversal";
import { labelApartFromValue } from "./choices";
import { describe } from "./describe";
import { compactKey, MAX_NAME_TEXT, REDACTION_LABEL } from "./match-key";
import { placeholderOf } from "./name";
import { COUNTER, NON_TEXT_ELEMENTS, rawGeneratedText, rawText } from "./raw-text";
import { visibleElementFor } from "./retarget";
import { hasClickHandlerHint, isControl, isEditor, roleOf } from "./roles";
import { contextOf, nearbyText } from "./row";
import { segmentsOf } from "./segments";
import { columnHeading, shownName } from "./shown-name";

/** In pixels. */
const MAX_FRAME_HEIGHT = 60;

/** Stops walking as soon as the requested page of results is full. */
export function find(query: string | null, skip: number, limit: number): Omit<Found, "layout"> {
  const wanted = wordsOf(query ?? "");
  const elements: ElementInfo[] = [];
  let matched = 0;
  for (const element of descendants(document.documentElement, hasNoControls)) {
    if (!isControl(element) && !isStandaloneClickable(element) && !segmentsOf(element)) continue;
    if (!mayMention(element, wanted) || !visibleElementFor(element) || !mentions(element, wanted))
      continue;
    if (matched++ < skip) continue;
    if (elements.length === limit) return { elements, more: true };
    elements.push(describe(element));
  }
  return { elements, more: false };
}

function hasNoControls(element: Element): boolean {
  if (matches(element, "input, area, map")) return false;
  // Editors keep these for measuring and for input methods.
  if (matches(element, "textarea[aria-hidden=true][readonly]")) return true;
  return (
    matches(element, `${NON_TEXT_ELEMENTS}, option`) || getComputedStyle(element).display === "none"
  );
}

/** Whether it is a scripted clickable that is neither part of a control nor a group of controls. */
function isStandaloneClickable(element: Element): boolean {
  if (!hasClickHandlerHint(element)) return false;
  // A menu that expands is its own button.
  const groups = `[role=tablist], [role=radiogroup], [role=tabpanel],
    [role=menu]:not([aria-expanded], [aria-haspopup])`;
  if (matches(element, groups)) return false;
  // The frame of a combobox or the track of a slider is a part of that control.
  const inside = matches(element, ":has(input[role=combobox], [role=slider])");
  if (inside && boxOf(element).height <= MAX_FRAME_HEIGHT) return false;
  const owner = closest(flatParent(element), (at) => isControl(at) || matches(at, "label"));
  return !owner || isEditor(owner) || matches(owner, "[role=listbox], [role=treeitem]");
}

/** White space, and the signs that the host spells marks with. */
const SEPARATOR = /\[label:|[\s^_~*()[\]]+/;

function wordsOf(query: string): string[] {
  return query
    .split(REDACTION_LABEL)
    .flatMap((part) => part.split(SEPARATOR))
    .map(compactKey)
    .filter(Boolean);
}

/** A quick filter that measures little. It accepts everything that `mentions` accepts. */
function mayMention(element: Element, wanted: string[]): boolean {
  if (wanted.length === 0) return true;
  const sources = [element, ...labelsOf(element), ...idReferences(element, "aria-labelledby")];
  const texts = [
    roleOf(element),
    placeholderOf(element),
    ...["title", "value", "type"].map((name) => attributeOf(element, name) ?? ""),
    ...sources.map(searchableText),
    columnHeading(element),
    labelApartFromValue(element),
  ];
  if (includesAll(texts, wanted)) return true;
  const context = contextOf(element);
  if (context) texts.push(searchableText(context));
  const generated = [
    ...sources.flatMap(rawGeneratedText),
    ...(context ? generatedIn(context) : []),
  ];
  if (generated.length === 0) return context !== null && includesAll(texts, wanted);
  // A word may be partly generated, and a counter's value is not known here.
  const pieces = generated.map(compactKey);
  const mayBeGenerated = (word: string): boolean =>
    pieces.some((piece) =>
      piece === COUNTER ? /\d/.test(word) : piece.includes(word) || word.includes(piece),
    );
  return includesAll(
    texts,
    wanted.filter((word) => !mayBeGenerated(word)),
  );
}

const generatedIn = cachedPerNode(rawGeneratedText);

/** All the text in it, and the titles that may be its icons' labels. */
const searchableText = cachedPerNode((element) => {
  const titled = [element, ...queryAll(element, "[title]")].slice(0, MAX_TITLES);
  const titles = titled.map((part) => attributeOf(part, "title") ?? "");
  return rawText(element, MAX_NAME_TEXT * 2) + titles.join("");
});

const MAX_TITLES = 100;

function mentions(element: Element, wanted: string[]): boolean {
  if (wanted.length === 0) return true;
  const context = contextOf(element);
  const nearby = context ? nearbyText(context) : "";
  return includesAll([roleOf(element), shownName(element).text, nearby], wanted);
}

function includesAll(texts: string[], wanted: string[]): boolean {
  const key = compactKey(texts.join(""));
  return wanted.every((word) => key.includes(word));
}
