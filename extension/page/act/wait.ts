// Waiting in a way that works in a background tab, where timers are slow and no frames are drawn.

import { refreshDomCaches } from "../dom/command";
import { rootOf } from "../dom/native";

export const MUTATIONS = { subtree: true, childList: true, attributes: true, characterData: true };

/** The longest wait for a frame, since a tab may be hidden meanwhile. */
const FRAME_MS = 200;

/** Lets the microtasks that a handler queued run, as they would between a person's events. */
export async function microtasks(): Promise<void> {
  // Frameworks render a few promise steps after the event.
  for (let step = 0; step < 8; step++) await Promise.resolve();
  refreshDomCaches();
}

/** Lets the tasks that are already queued run. */
export async function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  refreshDomCaches();
}

/** Lets the page's timers of this length run. In a background tab, that takes up to a second. */
export async function delay(ms: number): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, ms));
  refreshDomCaches();
}

/** Lets the page draw, if it is showing, and then lets it render what that caused. */
export async function nextFrame(): Promise<void> {
  if (!document.hidden) await Promise.race([new Promise(requestAnimationFrame), delay(FRAME_MS)]);
  await nextTask();
  await nextTask();
}

/**
 * The first truthy result of `probe`, which is called again after each change to the page. Null
 * after `ms`, or up to a second later in a background tab.
 */
export async function until<T>(
  probe: () => T | null | undefined | false,
  ms: number,
  near: Node = document,
): Promise<T | null> {
  const giveUpAt = performance.now() + ms;
  let wake = (): void => undefined;
  const notify = (): void => {
    wake();
  };
  const observer = new MutationObserver(notify);
  for (const root of [document, rootOf(near)]) observer.observe(root, MUTATIONS);
  const timer = setTimeout(notify, ms + 1);
  try {
    for (;;) {
      refreshDomCaches();
      const answer = probe();
      if (answer) return answer;
      if (performance.now() >= giveUpAt) return null;
      await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    observer.disconnect();
    clearTimeout(timer);
  }
}
