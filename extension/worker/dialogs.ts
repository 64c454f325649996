// Notices a native dialog. Chrome tells extensions nothing of one, so the sign is a page that stops
// where a dialog is likely: inside the handler of an action, or as it is about to be left.

import { PageFault } from "../shared/fault";
import { HANDLER_MESSAGE, type HandlerMessage } from "../shared/page-protocol";
import type { Acted, Pin } from "../shared/wire";
import { onAnyTab, onTab } from "./events";
import type { NavigationTracker } from "./navigation-tracker";
import { findTab } from "./tabs";
import { TIMED_OUT, withDeadline } from "./time";
import { pingFrame } from "./unresponsive";

/** A single handler that takes this long is taken to wait on a dialog. */
const HANDLER_MS = 800;
/** How long a navigation may take to begin before the page is pinged. */
const BEGIN_MS = 400;
const PING_MS = 500;

/** For each tab that was found stopped, the frame that stopped. */
const stopped = new Map<number, number>();
/** For each document that is being acted on, what takes its reports. */
const listeners = new Map<string, (running: boolean) => void>();

/** The action's result, unless a handler stops the page first. The action is not cancelled. */
export async function unlessDialog<T>(tabId: number, pin: Pin, action: Promise<T>): Promise<T> {
  const dialog = Promise.withResolvers<never>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let depth = 0;
  // A handler that has changed the address is past any question, and is drawing the next view.
  const unsubscribe = onTab(tabId, ({ type }) => {
    if (type !== "rewritten") return;
    clearTimeout(timer);
    listeners.delete(pin.document);
  });
  const giveUp = async (): Promise<void> => {
    // Chrome shows no dialog for a background tab, so there the handler is only slow.
    if ((await findTab(tabId))?.active && depth > 0) dialog.reject(noteStopped(tabId, pin.frame));
  };
  listeners.set(pin.document, (running) => {
    depth += running ? 1 : -1;
    clearTimeout(timer);
    if (depth > 0) timer = setTimeout(() => void giveUp(), HANDLER_MS);
  });
  try {
    return await Promise.race([action, dialog.promise]);
  } finally {
    unsubscribe();
    clearTimeout(timer);
    listeners.delete(pin.document);
  }
}

/**
 * Throws if the page asks "Leave site?". Chrome does not wait long for a page that is only busy, so
 * a navigation that does not begin while the page is silent waits for the user.
 */
export async function checkLeaving(tabId: number, tracker: NavigationTracker): Promise<void> {
  const begun = tracker.begun();
  if ((await withDeadline(Date.now() + BEGIN_MS, begun)) !== TIMED_OUT) return;
  const sign = Promise.race([begun, pingFrame(tabId, 0)]);
  if ((await withDeadline(Date.now() + PING_MS, sign)) === TIMED_OUT) throw noteStopped(tabId, 0);
}

/** Throws if the tab was found stopped, and this frame is still silent. */
export async function checkNoDialog(tabId: number, { frame }: Pin): Promise<void> {
  if (!stopped.has(tabId)) return;
  const answer = await withDeadline(Date.now() + PING_MS, pingFrame(tabId, frame));
  if (answer === TIMED_OUT) throw blocked("no");
  if (frame === 0 || stopped.get(tabId) === frame) stopped.delete(tabId);
}

function noteStopped(tabId: number, frame: number): PageFault {
  stopped.set(tabId, frame);
  // What the action does in the end depends on the user's answer.
  return blocked("unknown");
}

function blocked(acted: Acted): PageFault {
  return new PageFault({ type: "unavailable", reason: "blocked" }, acted);
}

chrome.runtime.onMessage.addListener((message: unknown, { documentId }) => {
  const { type, running } = Object(message) as Partial<HandlerMessage>;
  if (type === HANDLER_MESSAGE && documentId) listeners.get(documentId)?.(running === true);
});

onAnyTab((event, tabId) => {
  const replaced = event.type === "committed" && event.frame === 0;
  if (replaced || event.type === "removed") stopped.delete(tabId);
});
