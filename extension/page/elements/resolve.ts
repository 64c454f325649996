// Resolves a target to candidates, each with the effects that the intended action would have.

import { PageFault } from "../../shared/fault";
import type { Candidate, Excerpt, Intent, Resolved, Selector, Target } from "../../shared/wire";
import { matches, type Root } from "../dom/native";
import { isRedacted } from "../dom/selector-rules";
import { allRoots, focusedElement } from "../dom/traversal";
import { excerptOf } from "../visibility/text/excerpt";
import { matchByName, type NameMatch } from "./by-name";
import { matchBySelector } from "./by-selector";
import { findConcealed } from "./concealed";
import { describe, touchedText } from "./describe";
import { elementOf } from "./handles";
import { MAX_NAME_TEXT } from "./match-key";
import { controlFor, visibleElementFor } from "./retarget";
import { effectsInSetting } from "./setting";

const MAX_CANDIDATES = 20;

export function resolve(target: Target, intent: Intent): Omit<Resolved, "layout"> {
  const candidate = (element: Element, match?: NameMatch): Candidate => {
    const info = describe(element);
    const matched = match ? matchedText(match, info.name) : null;
    const touched = touchedText(element, intent);
    return { element: info, matched, touched, effects: effectsInSetting(element, intent) };
  };
  const resolved = { byName: [], bySelector: [] };
  switch (target.type) {
    case "handle": {
      const element = elementOf(target.handle);
      if (!visibleElementFor(element) && element !== focusedElement()) {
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
      const named = matchByName(roots, target.name, intent, MAX_CANDIDATES);
      const selected = target.selector ? selectedControls(roots, target.selector, intent) : [];
      return {
        ...resolved,
        byName: named.map((match) => candidate(match.control, match)),
        bySelector: selected.map((control) => candidate(control)),
        concealed: named.length === 0 ? findConcealed(roots, target.name) : undefined,
      };
    }
  }
}

function matchedText({ control, source, text }: NameMatch, name: Excerpt): Excerpt {
  return source === control && text === name.text ? name : excerptOf(source, text, MAX_NAME_TEXT);
}

function selectedControls(roots: Root[], selector: Selector, intent: Intent): Element[] {
  const controls = new Set<Element>();
  for (const element of matchBySelector(roots, selector)) {
    if (controls.add(controlFor(element, intent)).size === MAX_CANDIDATES) break;
  }
  return [...controls];
}
