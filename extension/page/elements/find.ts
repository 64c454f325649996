// Listing what can be acted on.

import type { ElementInfo, Found } from "../../shared/wire";
import { flatParent } from "../read";
import { memoized } from "../read/pass";
import { describe } from "./describe";
import { attribute, closest, descendants, matches, referenced } from "./dom";
import { isControl, isEditor, isScripted, roleOf } from "./kinds";
import { fullName, GATHERED, labelsOf, placeholderOf, seenText } from "./name";
import { contextOf } from "./row";
import { surfaceOf } from "./surface";
import { keyOf, rawText, REDACTION, UNDRAWN } from "./text";

/** Walks only as far as the page of results reaches. */
export function find(query: string | null, skip: number, limit: number): Omit<Found, "layout"> {
  const wanted = wordsOf(query ?? "");
  const elements: ElementInfo[] = [];
  let passed = 0;
  for (const element of descendants(document.documentElement, holdsNothing)) {
    if (!isControl(element) && !standsAlone(element)) continue;
    if (!mayMention(element, wanted) || !surfaceOf(element) || !mentions(element, wanted)) continue;
    if (passed++ < skip) continue;
    if (elements.length === limit) return { elements, more: true };
    elements.push(describe(element));
  }
  return { elements, more: false };
}

function holdsNothing(element: Element): boolean {
  if (matches(element, "input, area, map")) return false;
  return matches(element, `${UNDRAWN}, option`) || getComputedStyle(element).display === "none";
}

/** A scripted clickable that is not just a part of a control, or a box around some. */
function standsAlone(element: Element): boolean {
  if (!isScripted(element)) return false;
  if (matches(element, "[role=tablist], [role=radiogroup], [role=tabpanel], [role=menu]")) {
    return false;
  }
  const owner = closest(flatParent(element), (at) => isControl(at) || matches(at, "label"));
  return !owner || isEditor(owner) || matches(owner, "[role=listbox], [role=treeitem]");
}

function wordsOf(query: string): string[] {
  return query
    .split(REDACTION)
    .flatMap((part) => part.split(/\s+/))
    .map(keyOf)
    .filter(Boolean);
}

/** A first sieve that asks for no styles. It lets through all that `mentions` would. */
function mayMention(element: Element, wanted: string[]): boolean {
  if (wanted.length === 0) return true;
  const sources = [element, ...labelsOf(element), ...referenced(element, "aria-labelledby")];
  const texts = [
    roleOf(element),
    placeholderOf(element),
    ...["title", "value", "type"].map((name) => attribute(element, name) ?? ""),
    ...sources.map((source) => rawText(source, GATHERED)),
  ];
  if (holdsAll(texts, wanted)) return true;
  const context = contextOf(element);
  return context !== null && holdsAll([...texts, contextText(context)], wanted);
}

const contextText = memoized((context) => rawText(context, GATHERED * 2));

function mentions(element: Element, wanted: string[]): boolean {
  if (wanted.length === 0) return true;
  const context = contextOf(element);
  const nearby = context ? seenText(context) : "";
  return holdsAll([roleOf(element), fullName(element).text, nearby], wanted);
}

function holdsAll(texts: string[], wanted: string[]): boolean {
  const key = keyOf(texts.join(""));
  return wanted.every((word) => key.includes(word));
}
