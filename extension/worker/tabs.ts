// The commands about tabs that run no script in a page.

import { PageFault } from "../shared/fault";
import type { FrameInfo, Located, TabInfo, TabKey, Tabs } from "../shared/wire";
import { blobTop, isBlob } from "./blob-frames";
import { isFetching } from "./in-flight";
import { entryOf, focusedAt, tabIdOf } from "./registry";
import { withDeadline, TIMED_OUT } from "./time";

export type Tab = chrome.tabs.Tab & { id: number };

const MAX_TITLE = 4096;
const CLOSE_MS = 4000;
/** Stands for the document id of a tab that has no document. */
const NO_DOCUMENT = "none";

export async function listTabs(withCurrent: boolean): Promise<Tabs> {
  const [all, window] = await Promise.all([
    chrome.tabs.query({}),
    withCurrent
      ? chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(() => undefined)
      : undefined,
  ]);
  const tabs = all
    .filter(isReachable)
    .sort((a, b) => a.windowId - b.windowId || a.index - b.index)
    .map(describe);
  const current = tabs.find((tab) => tab.active && tab.windowId === window?.id);
  return { tabs, current: current?.key ?? null, focusedAt: focusedAt() };
}

export async function locate(key: TabKey): Promise<Located> {
  return { ...(await locateById(idOf(key))), fetching: isFetching(idOf(key)) };
}

export async function locateById(tabId: number): Promise<Omit<Located, "fetching">> {
  const [tab, frames] = await Promise.all([getTab(tabId), framesOf(tabId)]);
  if (endedWithoutPage(tab)) {
    // Chrome lists no frame, which the host would take for a page that has yet to arrive.
    const top = { frame: 0, parent: null, document: NO_DOCUMENT, url: urlOf(tab), failed: true };
    return { tab: describe(tab), frames: [top] };
  }
  if (tab.discarded || !tab.url) return { tab: describe(tab), frames: [] };
  const top = isBlob(tab.url) ? await blobTop(tabId) : [];
  return { tab: describe(tab), frames: [...top, ...frames] };
}

/** Whether the tab's first request gave it no page: a 204 or 205, a download, or a stopped load. */
export function endedWithoutPage(tab: Tab): boolean {
  return !tab.url && tab.status === "complete" && !tab.discarded;
}

export async function close(key: TabKey, expectedUrl: string, deadline: number): Promise<null> {
  const { id } = await getTabAt(key, expectedUrl);
  if (
    (await withDeadline(Math.min(deadline, Date.now() + CLOSE_MS), chrome.tabs.remove(id))) ===
    TIMED_OUT
  ) {
    // The page asks "Leave site?", and the user may still agree.
    throw new PageFault({ type: "unavailable", reason: "blocked" }, "unknown");
  }
  return null;
}

export function idOf(key: TabKey): number {
  const tabId = tabIdOf(key);
  if (tabId === undefined) throw new PageFault({ type: "tabNotFound" });
  return tabId;
}

export async function findTab(tabId: number): Promise<Tab | undefined> {
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  return tab && isReachable(tab) ? tab : undefined;
}

export async function getTab(tabId: number): Promise<Tab> {
  const tab = await findTab(tabId);
  if (!tab) throw new PageFault({ type: "tabNotFound" });
  return tab;
}

/** Fails with `moved` unless the tab still shows the URL that the host decided on. */
export async function getTabAt(key: TabKey, expectedUrl: string): Promise<Tab> {
  const tab = await getTab(idOf(key));
  if (urlOf(tab) !== expectedUrl) throw new PageFault({ type: "moved" });
  return tab;
}

export async function framesOf(tabId: number): Promise<FrameInfo[]> {
  const frames = await chrome.webNavigation.getAllFrames({ tabId }).catch(() => null);
  return (frames ?? [])
    .filter((frame) => frame.documentLifecycle === "active")
    .sort((a, b) => a.frameId - b.frameId)
    .map((frame) => ({
      frame: frame.frameId,
      parent: frame.parentFrameId < 0 ? null : frame.parentFrameId,
      document: frame.documentId,
      url: frame.url,
      failed: frame.errorOccurred,
    }));
}

export function describe(tab: Tab): TabInfo {
  return {
    ...entryOf(tab.id),
    windowId: tab.windowId,
    index: tab.index,
    title: (tab.title ?? "").slice(0, MAX_TITLE).toWellFormed(),
    url: urlOf(tab),
    active: tab.active,
    pinned: tab.pinned,
    discarded: tab.discarded,
    status: tab.status ?? "complete",
  };
}

function urlOf(tab: chrome.tabs.Tab): string {
  return tab.url || (tab.pendingUrl ?? "");
}

/** The extension's own pages get no key, so no command can name the approval window. */
function isReachable(tab: chrome.tabs.Tab): tab is Tab {
  return (tab.id ?? -1) >= 0 && !tab.incognito && !urlOf(tab).startsWith(`${location.origin}/`);
}
