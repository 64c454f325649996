// Finds out whether a child frame answers at all, so that a hung one delays a page only once.

import type { Pin } from "../shared/wire";
import { onAnyTab } from "./events";
import { TIMED_OUT, withDeadline } from "./time";

interface Ping {
  tabId: number;
  sentAt: number;
  answered: Promise<unknown>;
}

/** The pings that have no answer yet, by document id. A document has at most one. */
const unanswered = new Map<string, Ping>();

/**
 * Whether the document answers a ping within `patienceMs`. The time counts from its oldest
 * unanswered ping, so a document that stays silent is reported at once from then on.
 */
export async function isResponsive(tabId: number, pin: Pin, patienceMs: number): Promise<boolean> {
  const { sentAt, answered } = unanswered.get(pin.document) ?? ping(tabId, pin);
  return (await withDeadline(sentAt + patienceMs, answered)) !== TIMED_OUT;
}

/** Resolves once the frame has run a script. */
export function pingFrame(tabId: number, frame: number): Promise<unknown> {
  const target = { tabId, frameIds: [frame] };
  const answer = chrome.scripting.executeScript({
    target,
    injectImmediately: true,
    func: () => true,
  });
  // A refusal is an answer too. The job that follows finds out the reason.
  return answer.catch(() => undefined);
}

function ping(tabId: number, { frame, document }: Pin): Ping {
  const answered = pingFrame(tabId, frame).then(() => unanswered.delete(document));
  const sent = { tabId, sentAt: Date.now(), answered };
  unanswered.set(document, sent);
  return sent;
}

// A document that has gone may never answer.
onAnyTab((event, tabId) => {
  if (event.type !== "removed" && !(event.type === "committed" && event.frame === 0)) return;
  for (const [document, sent] of unanswered) if (sent.tabId === tabId) unanswered.delete(document);
});
