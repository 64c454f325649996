// Which tabs are guarded, and the rules that follow from that.
//
// A tab that a page opens sends its first request before any rule can name it. So while a guard
// stands, tabs that the worker has not yet sorted are sent to the checkpoint too. There each one
// either inherits its opener's guard, or turns out to be the user's and is let go.

import type { Guard } from "../../shared/wire";
import { allow, detour, install, refuseFiles, type Opening, type Rule } from "./rules";

export interface Watch {
  guard: Guard;
  /** The guard's own passes, and those that the host has given since. */
  openings: Opening[];
  /** The hosts whose pages may open tabs from here. */
  hosts: Set<string>;
  /** The other tabs that its page may be able to steer: its opener, and those that it opened. */
  kin: Set<number>;
  /** The tab was opened under this guard, so it is closed if it is stopped while empty. */
  fresh: boolean;
  /** When the command acted. `Infinity` until it has, and neither quiet nor input counts before. */
  actedAt: number;
  /** When the command acted or a navigation last made progress. */
  stirredAt: number;
  timer?: ReturnType<typeof setTimeout>;
}

export const CHECKPOINT = chrome.runtime.getURL("checkpoint");
/** Stands for the tab's id in the checkpoint URL of a tab that is not sorted yet. */
export const NEW_TAB = "new";
/** Comes before the tab's id in the checkpoint URL of a download. */
export const FILE = "file-";

export const watches = new Map<number, Watch>();
/** Tabs that are being created for a command, and so have no id yet. */
export const births = new Set<Promise<unknown>>();

/** Tabs that await the answer to a request which no guard covered. It may be the user's download. */
export const usersRequests = new Set<number>();

const sorted = new Set<number>([chrome.tabs.TAB_ID_NONE]);
/** Known only to the rules, so a page that names the checkpoint itself gets nothing from it. */
let secret = crypto.randomUUID();

/** Also clears the rules of an earlier worker. */
const started = sortTabs().then(() => install(rules));

export async function sync(): Promise<void> {
  await started;
  await install(rules);
}

export function isSecret(candidate: string): boolean {
  return candidate === secret;
}

/** Requests that are already on their way to the checkpoint will be stopped there. */
export function changeSecret(): void {
  secret = crypto.randomUUID();
}

/** Takes every tab that exists now out of the rules for new tabs. */
export async function sortTabs(): Promise<void> {
  const tabs = await chrome.tabs.query({});
  // By the end of another round trip, Chrome has said which of them a guarded page opened.
  await Promise.allSettled([chrome.runtime.getPlatformInfo(), ...births]);
  for (const { id } of tabs) if (id !== undefined) sorted.add(id);
}

export function hostsOf(url: string): string[] {
  // By way of the origin, which a blob: URL has too.
  return /^(blob:)?https?:/.test(url) ? [new URL(new URL(url).origin).hostname] : [];
}

function rules(): Rule[] {
  if (watches.size + births.size === 0) return [];
  const checkpoint = (tab: number | string): string => `${CHECKPOINT}?${secret}/${tab}/`;
  const excludedTabIds = [...new Set([...sorted, ...watches.keys()])];
  // The detour blanks a POST's Origin header, so the user's forms on other sites are spared it.
  const all = [detour("newTabs", { excludedTabIds, requestMethods: ["get"] }, checkpoint(NEW_TAB))];
  for (const [tabId, { openings, hosts, kin }] of watches) {
    const own = { tabIds: [tabId] };
    all.push(detour("tab", own, checkpoint(tabId)), ...allow("tab", own, openings));
    const file = checkpoint(FILE + String(tabId));
    if (!usersRequests.has(tabId)) all.push(...refuseFiles("tab", own, file));
    if (hosts.size === 0) continue;
    const initiatorDomains = [...hosts];
    const opened = { excludedTabIds, initiatorDomains };
    all.push(detour("newTabs", opened, checkpoint(NEW_TAB)), ...allow("newTabs", opened, openings));
    all.push(...refuseFiles("newTabs", opened, checkpoint(FILE + NEW_TAB)));
    if (kin.size === 0) continue;
    // What the page starts in those tabs is decided as if it were in its own.
    const steered = { tabIds: [...kin], initiatorDomains };
    all.push(detour("newTabs", steered, checkpoint(tabId)), ...allow("newTabs", steered, openings));
    const tabIds = steered.tabIds.filter((id) => !usersRequests.has(id));
    if (tabIds.length > 0) all.push(...refuseFiles("newTabs", { tabIds, initiatorDomains }, file));
  }
  return all;
}

chrome.tabs.onCreated.addListener(({ id }) => {
  if (id !== undefined && watches.size + births.size === 0) sorted.add(id);
});
chrome.tabs.onReplaced.addListener((added, removed) => {
  sorted.delete(removed);
  sorted.add(added);
});
chrome.tabs.onRemoved.addListener((tabId) => sorted.delete(tabId));
chrome.webNavigation.onCommitted.addListener(({ tabId }) => sorted.add(tabId));
