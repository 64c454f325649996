// The only code that runs in a page's own world. Chrome lets no other world follow a `javascript:`
// address. The step gets a random name and nothing else, and its result is not read.

import type { DecidedElement, Pin } from "../shared/wire";

/** Longer than any action may take to reach its click. */
const LISTEN_MS = 10_000;

/**
 * If the policy decided on running a script, leaves a listener for its address in the frame, and
 * returns the event's name. Only the page script in the decided document is told that name. It
 * sends the event in the task in which it has checked the document and the address.
 */
export function listenForScript(
  tabId: number,
  { frame }: Pin,
  element: DecidedElement | null,
): string | null {
  if (!element?.effects.on.script && !element?.effects.activates?.script) return null;
  const channel = crypto.randomUUID();
  // Chrome runs a frame's injections in order, so this one comes before the action.
  chrome.scripting
    .executeScript({
      target: { tabId, frameIds: [frame] },
      world: "MAIN",
      injectImmediately: true,
      func: followOnce,
      args: [channel, LISTEN_MS],
    })
    // The action finds that there is no listener, or fails for the same reason.
    .catch(() => undefined);
  return channel;
}

/** Runs in the page, so it can use nothing outside itself. It can do only what the page can. */
function followOnce(channel: string, listenMs: number): void {
  const follow = (event: Event): void => {
    event.preventDefault();
    location.href = (event as CustomEvent<string>).detail;
  };
  window.addEventListener(channel, follow, { once: true, signal: AbortSignal.timeout(listenMs) });
}
