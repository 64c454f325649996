// Turning a target into candidates, each with what the intended action would do to it.

import type { Candidate, Excerpt, Intent, Resolved, Selector, Target } from "../../shared/wire";
import { PageFault } from "../../shared/fault";
import { excerptOf, isRedacted } from "../read";
import { byName, type NameMatch } from "./by-name";
import { bySelector } from "./by-selector";
import { describe, touchedBy } from "./describe";
import { allRoots, focusedElement, matches, type Root } from "./dom";
import { effectsOf } from "./effects";
import { elementOf } from "./handles";
import { GATHERED } from "./name";
import { controlFor, surfaceOf } from "./surface";

const MAX_CANDIDATES = 20;

export function resolve(target: Target, intent: Intent): Omit<Resolved, "layout"> {
  const candidate = (element: Element, match?: NameMatch): Candidate => {
    const info = describe(element);
    const matched = match ? matchedText(match, info.name) : null;
    const touched = touchedBy(element, intent);
    return { element: info, matched, touched, effects: effectsOf(element, intent) };
  };
  const resolved = { byName: [], bySelector: [] };
  switch (target.type) {
    case "handle": {
      const element = elementOf(target.handle);
      if (!surfaceOf(element) && element !== focusedElement()) {
        throw new PageFault({ type: "notActionable", reason: "hidden", by: null });
      }
      return { ...resolved, byName: [candidate(element)] };
    }
    case "focused": {
      const element = focusedElement();
      const elsewhere = matches(element, "iframe, frame, object, embed") || isRedacted(element);
      return elsewhere ? resolved : { ...resolved, byName: [candidate(element)] };
    }
    case "text": {
      const roots = allRoots();
      const named = byName(roots, target.name, intent, MAX_CANDIDATES);
      const selected = target.selector ? selectedControls(roots, target.selector, intent) : [];
      return {
        ...resolved,
        byName: named.map((match) => candidate(match.control, match)),
        bySelector: selected.map((control) => candidate(control)),
      };
    }
  }
}

function matchedText({ control, bearer, text }: NameMatch, name: Excerpt): Excerpt {
  return bearer === control && text === name.text ? name : excerptOf(bearer, text, GATHERED);
}

function selectedControls(roots: Root[], selector: Selector, intent: Intent): Element[] {
  const controls = new Set<Element>();
  for (const element of bySelector(roots, selector)) {
    if (controls.add(controlFor(element, intent)).size === MAX_CANDIDATES) break;
  }
  return [...controls];
}
