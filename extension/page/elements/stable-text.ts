// Texts that stay the same while a timer runs in them, so that a countdown voids no ref or approval.

import { refreshDomCaches } from "../dom/command";
import { cachedPerNode } from "../dom/dom-cache";
import { matches, queryAll } from "../dom/native";
import { shortVisibleText } from "./name";
import { maskDeclaredTimer } from "./time-text";
import { TimerTracker } from "./timer-tracker";

/** Elements whose value changes by itself. https://www.w3.org/TR/wai-aria-1.2/#timer */
const DECLARED_TIMER = "[role=timer], [role=progressbar], progress";
const SAMPLE_MS = 250;
const MAX_SAMPLED = 200;

/** The trackers that need samples, oldest first, each with the function that reads its text. */
const sampled = new Map<TimerTracker, () => string>();
let sampler: ReturnType<typeof setTimeout> | null = null;

/** Wraps a function that reads a text from an element, so that timers do not change its result. */
export function ignoringTimers(read: (element: Element) => string): (element: Element) => string {
  const trackers = new WeakMap<Element, TimerTracker>();
  return cachedPerNode((element) => {
    const text = read(element);
    if (!/\p{Nd}/u.test(text)) return text;
    const tracker = trackers.get(element) ?? new TimerTracker();
    trackers.set(element, tracker);
    const stable = tracker.stableText(text, now());
    if (tracker.needsSamples(now())) startSampling(tracker, () => read(element));
    return stable;
  });
}

/** An element's own text, masked if the element is a declared timer. */
export function maskIfTimer(element: Element, text: string): string {
  return matches(element, DECLARED_TIMER) ? maskDeclaredTimer(text) : text;
}

/** Masks the declared timers inside an element where they occur in its name. */
export function maskTimersInName(element: Element, name: string): string {
  if (!/\p{Nd}/u.test(name)) return name;
  return [...queryAll(element, DECLARED_TIMER)].slice(0, 4).reduce((masked, timer) => {
    const text = shortVisibleText(timer);
    const literal = text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    const parts = masked.split(new RegExp(`(?<!\\d[.,]?)${literal}(?![.,]?\\d)`));
    // If the text occurs twice, one of the two may be an amount.
    return text && parts.length === 2 ? parts.join(maskDeclaredTimer(text)) : masked;
  }, name);
}

/** A tracker needs samples for a few seconds only, so an unused page is not polled. */
function startSampling(tracker: TimerTracker, read: () => string): void {
  sampled.delete(tracker);
  sampled.set(tracker, read);
  const [oldest] = sampled.keys();
  if (oldest && sampled.size > MAX_SAMPLED) sampled.delete(oldest);
  sampler ??= setTimeout(sampleAll, SAMPLE_MS);
}

function sampleAll(): void {
  sampler = null;
  refreshDomCaches();
  for (const [tracker, read] of sampled) {
    tracker.sample(read(), now());
    if (!tracker.needsSamples(now())) sampled.delete(tracker);
  }
  if (sampled.size > 0) sampler = setTimeout(sampleAll, SAMPLE_MS);
}

function now(): number {
  return performance.now() / 1000;
}
