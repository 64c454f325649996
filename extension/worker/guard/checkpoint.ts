// The rules redirect guarded requests here, before they leave the browser. A request is held until
// the host has decided. It is then sent on unchanged, or answered with "204 No Content".

import { ABORTED, emit, onAnyTab, type TabEvent } from "../events";
import { ask } from "../link";
import {
  BROWSER,
  currentState,
  dispatch,
  identifyTabs,
  isExpressible,
  stoppers,
  syncRules,
} from "./adapter";
import { covers } from "./allowance";
import { parseCheckpointUrl, type Redirected } from "./checkpoint-url";
import { admittedNavigations } from "./rules";
import { decidersOf, type GuardedTab, type Scope } from "./state";

/** The part of a service worker's `FetchEvent` that is used here. The DOM's types lack it. */
interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

let lastRequestId = 0;

self.addEventListener("fetch", (event) => {
  const fetch = event as FetchEvent;
  if (fetch.request.url.startsWith(BROWSER.checkpoint)) fetch.respondWith(respond(fetch.request));
});

// Chrome keeps a sandboxed popup away from service workers, so its request ends in an error page,
// unsent. It is decided like any other, and if it is allowed it is sent again as a GET.
onAnyTab((event, tabId) => {
  if (event.type !== "failed" || event.frame !== 0 || event.error === ABORTED) return;
  const redirected = parse(event.url);
  if (!redirected) return;
  const inherited = redirected.scope.type === "new" && currentState().guarded.has(tabId);
  const scope: Scope = inherited ? { type: "guarded", tabId } : redirected.scope;
  admit({ ...redirected, scope }, "GET")
    .then((admitted) => (admitted ? chrome.tabs.update(tabId, { url: redirected.url }) : undefined))
    .catch(console.error);
});

function parse(address: string): Redirected | undefined {
  return parseCheckpointUrl(BROWSER.checkpoint, currentState().secret, address);
}

async function respond({ url: address, method }: Request): Promise<Response> {
  const redirected = parse(address);
  const admitted = redirected && (await admit(redirected, method).catch(() => false));
  // A 307 keeps the method and body. A 204 keeps the page, but needs a type or Chrome downloads it.
  return admitted
    ? Response.redirect(redirected.url, 307)
    : new Response(null, { status: 204, headers: { "content-type": "text/html" } });
}

/** Whether to send the request on. It then meets the rules again, so they are updated first. */
async function admit({ reason, scope, url }: Redirected, method: string): Promise<boolean> {
  if (scope.type === "new") await identifyTabs();
  if (reason === "download") {
    // If no command caused it, the download is the user's. Its response is gone, so it is fetched
    // again, unless that would repeat a POST.
    if ((await reportDownload(scope)) || method !== "GET") return false;
  } else if (scope.type !== "new") {
    const undecided = decidersOf(currentState(), scope).filter(([, tab]) => {
      const decided = reason === "send" ? admittedNavigations(tab) : tab.guard.allowances;
      return !decided.some((allowance) => covers(allowance, url, method));
    });
    if (undecided.length > 0) return hold(scope.tabId, undecided, url, method);
  }
  await syncRules();
  return true;
}

async function hold(
  tabId: number,
  deciders: [number, GuardedTab][],
  url: string,
  method: string,
): Promise<boolean> {
  const id = ++lastRequestId;
  const stopping = Promise.withResolvers<false>();
  stoppers.set(id, () => {
    stopping.resolve(false);
  });
  dispatch({ type: "held", tabId, request: { id, deciders: deciders.map(([each]) => each) } });
  let stopped = true;
  try {
    for (const [, { guard }] of deciders) {
      const question = ask({ type: "navigation", guard: guard.id, url, method });
      const answer = await Promise.race([question, stopping.promise]);
      if (!answer || answer.type !== "allow") {
        // A newer request in the same tab may yet fill it.
        if (currentState().held.get(tabId)?.id === id) await closeIfFreshAndEmpty(tabId);
        return false;
      }
      const { allowance } = answer;
      // Without a rule that lets it through, the request would return here for ever.
      if (!covers(allowance, url, method) || !(await isExpressible(allowance))) {
        stopped = false;
        return false;
      }
      dispatch({ type: "allowed", guardId: guard.id, allowance, line: { method, url } });
    }
    stopped = false;
    await syncRules();
    return true;
  } finally {
    stoppers.delete(id);
    dispatch({ type: "released", tabId, requestId: id, stopped, now: Date.now() });
  }
}

/** Reports a dropped download to the commands that may have caused it. Returns whether any did. */
async function reportDownload(scope: Scope): Promise<boolean> {
  const download = { type: "download" } as const;
  if (scope.type === "new") {
    // The response came before any rule named its tab. If a guarded page opened it, it is still empty.
    const tabIds = [...currentState().guarded.keys()];
    const closed = await Promise.all(tabIds.map((tabId) => closeIfFreshAndEmpty(tabId, download)));
    return closed.includes(true);
  }
  const tabIds = decidersOf(currentState(), scope).map(([tabId]) => tabId);
  for (const tabId of new Set([scope.tabId, ...tabIds])) emit(tabId, download);
  await closeIfFreshAndEmpty(scope.tabId);
  return true;
}

/** Closes a tab that was opened under a guard and shows nothing. `cause` is emitted just before. */
async function closeIfFreshAndEmpty(tabId: number, cause?: TabEvent): Promise<boolean> {
  if (!currentState().guarded.get(tabId)?.fresh) return false;
  // The tab may have been closed meanwhile.
  const { url = "" } = await chrome.tabs.get(tabId).catch(() => ({ url: "" }));
  if (!["", "about:blank"].includes(url) && !url.startsWith(BROWSER.checkpoint)) return false;
  if (cause) emit(tabId, cause);
  await chrome.tabs.remove(tabId).catch(() => undefined);
  return true;
}
