// The user's `@selector` rules for this frame.

import { PageFault } from "../../shared/fault";
import { domCached } from "./dom-cache";
import { flatParent } from "./flat-tree";
import { matches } from "./native";

/** Stands for content that a rule hides. The host turns it into a redaction. */
export const REDACTED = "\uFDD0";

/** Fails the command if this browser cannot parse a rule, rather than show what it was to hide. */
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

/** Whether a rule matches this very element. */
export function matchesSelectorRule(element: Element): boolean {
  // One by one: in a joined list, an unclosed bracket or comment would swallow the later rules.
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

/** A page's own text, without the character that only we may write. */
export function stripRedactionMarks(text: string): string {
  return text.includes(REDACTED) ? text.replaceAll(REDACTED, "") : text;
}

let rules: string[] = [];
const redactedCache = domCached(() => new Map<Element, boolean>());
