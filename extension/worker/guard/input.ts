// Detects the user's own clicks and key presses in a guarded tab.

import { epoch } from "../registry";

const MESSAGE = "user-input";

/** Each frame reports the next input, once. The script reads nothing from the page. */
export function listenForInput(tabId: number, frame?: number): void {
  chrome.scripting
    .executeScript({
      target: frame === undefined ? { tabId, allFrames: true } : { tabId, frameIds: [frame] },
      injectImmediately: true,
      func: reportInput,
      args: [`chrome-browser-mcp.input.${epoch()}`, MESSAGE],
    })
    // Where no script can run, the guard still ends by its timer.
    .catch(() => undefined);
}

export function onInput(listener: (tabId: number, at: number) => void): void {
  chrome.runtime.onMessage.addListener((message: unknown, { tab }) => {
    const { type, at } = Object(message) as Record<string, unknown>;
    if (type === MESSAGE && typeof at === "number" && tab?.id !== undefined) listener(tab.id, at);
  });
}

/**
 * Runs in the page, so it can use nothing outside itself. It ignores `input` and `click` events,
 * because a script can cause trusted ones through `execCommand` and labels.
 */
function reportInput(key: string, type: string): void {
  const world = globalThis as Record<symbol, AbortController | undefined>;
  world[Symbol.for(key)]?.abort();
  const listening = (world[Symbol.for(key)] = new AbortController());
  const report = (event: Event): void => {
    if (!event.isTrusted) return;
    listening.abort();
    // A script that outlives its extension has no runtime.
    const runtime = chrome.runtime as typeof chrome.runtime | undefined;
    if (runtime?.id) runtime.sendMessage({ type, at: Date.now() }).catch(() => undefined);
  };
  for (const name of ["pointerdown", "keydown"]) {
    addEventListener(name, report, { capture: true, passive: true, signal: listening.signal });
  }
}
