// Finding the parts of a chatgpt.com page. Nothing in a message's prose counts as one of them, so
// neither a prompt nor an answer can imitate the site.

import type { AgentState } from "../../shared/wire";
import { shortVisibleText } from "../elements/name";
import { isEditor } from "../elements/roles";
import { isVisible } from "../visibility/visibility";
import { MARKUP, type Part, WORDING } from "./markup";

export function messages(): Element[] {
  return all("message").filter((message) => !isInside(message.parentElement, "message"));
}

/** The answer to the last prompt, if it has begun. */
export function latestAnswer(): Element | null {
  const last = messages().findLast((message) => message.checkVisibility());
  return last?.matches(css("answer")) ? last : null;
}

/** A stale, hidden composer may come first in the page. */
export function composer(): HTMLElement | null {
  const editors = shown("composer").flatMap((part) => [part, ...part.querySelectorAll("*")]);
  return editors.find(isEditor) ?? null;
}

/** The older layout has one button for sending and stopping. */
export function sendButton(): Element | null {
  return shown("send").find((button) => !button.matches(css("stop"))) ?? null;
}

export function agentState(): AgentState {
  if (shown("stop").length > 0) return "generating";
  const last = messages().at(-1);
  const follows = (part: Element): boolean =>
    !!last && (last.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
  const errors = outsideProse("failed").filter((part) => follows(part) && saysSomething(part));
  // The finished answer's controls may show only on hover, so they need not be visible.
  const finished = latestAnswer() !== null && outsideProse("finished").some(follows);
  if (finished && !errors.some((error) => last?.contains(error))) return "done";
  if (isLimited()) return "usageLimit";
  if (errors.length > 0) return "failed";
  if (last) return "unknown";
  if (isSignedOut()) return "signedOut";
  if (composer()) return "ready";
  return all("challenge").length > 0 || WORDING.challenge.test(document.title)
    ? "challenge"
    : "unknown";
}

function isLimited(): boolean {
  return outsideProse("notice").some((notice) => WORDING.usageLimit.test(shortVisibleText(notice)));
}

/** Signed out, the site may still offer a composer. */
function isSignedOut(): boolean {
  if (location.pathname.startsWith("/auth/") || shown("signIn").length > 0) return true;
  return [...document.querySelectorAll("button")].some(
    (button) => WORDING.signIn.test(button.textContent.trim()) && isVisible(button),
  );
}

/** The site keeps empty or hidden live regions in the page, which are not errors. */
function saysSomething(part: Element): boolean {
  return isVisible(part) && shortVisibleText(part) !== "";
}

function shown(part: Part): Element[] {
  return all(part).filter((element) => !isInside(element, "message") && isVisible(element));
}

function outsideProse(part: Part): Element[] {
  return all(part).filter((element) => !isInside(element, "prose", "composer"));
}

function isInside(element: Element | null, ...parts: Part[]): boolean {
  return element?.closest(parts.map(css).join()) != null;
}

function all(part: Part): Element[] {
  return [...document.querySelectorAll(css(part))];
}

function css(part: Part): string {
  return MARKUP[part].join();
}
