// The user's `@selector` rules for this frame.

import { PageFault } from "../../shared/fault";
import { domCached } from "./dom-cache";
import { flatParent } from "./flat-tree";
import { matches } from "./native";

/** Stands for content that a rule hides. The host turns it into a redaction. */
export const REDACTED = "\uFDD0";

/**
 * Throws if this browser cannot parse a rule, since ignoring the rule would reveal what it hides.
 */
export function setSelectorRules(selectors: string[]): void {
  rules = ["*"];
  const probe = document.createDocumentFragment();
  for (const selector of selectors) {
    try {
      probe.querySelector(selector);
    } catch {
      const message = `this browser cannot parse the @selector rule ${JSON.stringify(selector)}`;
      throw new PageFault({ type: "internal", message });
    }
  }
  rules = selectors;
}

/** Whether a rule matches the element itself. */
export function matchesSelectorRule(element: Element): boolean {
  // Test each rule alone. In a joined list, an unclosed bracket or comment would disable the rest.
  for (const rule of rules) if (matches(element, rule)) return true;
  return false;
}

/** Whether a rule matches the element or anything that it is rendered inside. */
export function isRedacted(element: Element): boolean {
  if (rules.length === 0) return false;
  const known = redactedCache();
  const path: Element[] = [];
  let redacted: boolean | undefined;
  for (let at: Element | null = element; at && redacted === undefined; at = flatParent(at)) {
    path.push(at);
    redacted = known.get(at) ?? (matchesSelectorRule(at) || undefined);
  }
  for (const at of path) known.set(at, redacted ?? false);
  return redacted ?? false;
}

/** Removes `REDACTED` and the other marks from a page's text, so that the page cannot fake one. */
export function stripMarks(text: string): string {
  return text.replace(/[\uFDD0-\uFDEF]/g, "");
}

let rules: string[] = [];
const redactedCache = domCached(() => new Map<Element, boolean>());
