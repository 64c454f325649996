// Where guarded requests arrive, before anything has left the browser. One is held here until the
// host has decided, and is then either sent on as it was or answered with "no content".

import { ABORTED, emit, onAnyTab } from "../events";
import { ask } from "../link";
import { admits, openingOf } from "./rules";
import {
  CHECKPOINT,
  FILE,
  isSecret,
  NEW_TAB,
  sortTabs,
  sync,
  watches,
  type Watch,
} from "./watches";

/** The part of a service worker's `FetchEvent` that is used here; the DOM's types lack it. */
interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

/** By tab: stops the request that waits there. A tab has one navigation at a time. */
const holds = new Map<number, () => void>();

export function isHeld(tabId: number): boolean {
  return holds.has(tabId);
}

export function stopHeld(tabId: number): void {
  holds.get(tabId)?.();
}

self.addEventListener("fetch", (event) => {
  const fetch = event as FetchEvent;
  if (fetch.request.url.startsWith(CHECKPOINT)) fetch.respondWith(respond(fetch.request));
});

// Chrome keeps a sandboxed popup away from service workers, so its request ends in an error page.
// Nothing has left the browser. It is decided like any other, and if passed is sent again, as a GET.
onAnyTab((event, tabId) => {
  if (event.type !== "failed" || event.frame !== 0 || event.error === ABORTED) return;
  const detour = parse(event.url);
  if (!detour) return;
  const { url } = detour;
  admit(watches.has(tabId) ? String(tabId) : NEW_TAB, url, "GET")
    .then((passed) => (passed ? chrome.tabs.update(tabId, { url }) : undefined))
    .catch(console.error);
});

/** `undefined` unless our own rules made this address. */
function parse(address: string): { tab: string; url: string } | undefined {
  if (!address.startsWith(CHECKPOINT)) return undefined;
  const [, secret = "", tab = "", url = ""] =
    /^\?([^/]+)\/([^/]+)\/(.+)$/.exec(address.slice(CHECKPOINT.length)) ?? [];
  return isSecret(secret) ? { tab, url } : undefined;
}

async function respond({ url: address, method }: Request): Promise<Response> {
  const detour = parse(address);
  const passed = detour && (await admit(detour.tab, detour.url, method).catch(() => false));
  // A 307 keeps the method and body. A 204 keeps the page; without a type it starts a download.
  return passed
    ? Response.redirect(detour.url, 307)
    : new Response(null, { status: 204, headers: { "content-type": "text/html" } });
}

/** A request that is sent on meets the rules again, so they are brought up to date first. */
async function admit(tab: string, url: string, method: string): Promise<boolean> {
  if (tab.startsWith(FILE)) return refuseFile(tab.slice(FILE.length));
  if (tab === NEW_TAB) await sortTabs();
  const tabId = Number(tab);
  const watch = watches.get(tabId);
  if (watch && !watch.openings.some((opening) => admits(opening, url, method))) {
    return hold(tabId, watch, url, method);
  }
  await sync();
  return true;
}

/** A new tab's first request may be answered before any rule names that tab. It is the empty one. */
async function refuseFile(tab: string): Promise<false> {
  if (tab === NEW_TAB) await sortTabs();
  else emit(Number(tab), { type: "download" });
  const suspects = tab === NEW_TAB ? [...watches.keys()] : [Number(tab)];
  const close = async (tabId: number): Promise<void> => {
    if (!watches.get(tabId)?.fresh || !(await isEmpty(tabId))) return;
    emit(tabId, { type: "download" });
    await chrome.tabs.remove(tabId);
  };
  await Promise.allSettled(suspects.map(close));
  return false;
}

async function hold(tabId: number, watch: Watch, url: string, method: string): Promise<boolean> {
  stopHeld(tabId);
  const cancelled = Promise.withResolvers<undefined>();
  const cancel = (): void => {
    cancelled.resolve(undefined);
  };
  holds.set(tabId, cancel);
  emit(tabId, { type: "held" });
  let stopped = true;
  try {
    const question = ask({ type: "navigation", guard: watch.guard.id, url, method });
    const answer = await Promise.race([question, cancelled.promise]);
    if (answer?.type !== "allow") {
      if (watch.fresh && holds.get(tabId) === cancel && (await isEmpty(tabId)))
        await chrome.tabs.remove(tabId);
      return false;
    }
    stopped = false;
    const opening = await openingOf(answer.allowance);
    watches.get(tabId)?.openings.push(opening);
    await sync();
    return admits(opening, url, method);
  } finally {
    if (holds.get(tabId) === cancel) {
      holds.delete(tabId);
      emit(tabId, { type: "released", stopped });
    }
  }
}

async function isEmpty(tabId: number): Promise<boolean> {
  const { url = "" } = await chrome.tabs.get(tabId);
  return ["", "about:blank"].includes(url) || url.startsWith(CHECKPOINT);
}
