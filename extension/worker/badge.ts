// Keeps the toolbar icon, its badge and its tooltip up to date. It tells Chrome only what has changed.

import { hostOf } from "../shared/activity-wording";
import type { View } from "../shared/ui-protocol";
import { lookOf, type Look } from "./badge-look";
import { onAnyTab } from "./events";

const NAME = chrome.runtime.getManifest().name;
const ICON = { 16: "icons/16.png", 32: "icons/32.png" };
const WORKING_ICON = { 16: "icons/working-16.png", 32: "icons/working-32.png" };

let view: View | undefined;
let shown: Look | undefined;
/** The tabs that `shown` was made from. There are none while no client works. */
let tabs: chrome.tabs.Tab[] = [];
let queued = false;
let queue = clearTabTexts();

export function showBadge(current: View): void {
  view = current;
  repaint();
}

/** Changes that come while a paint is waiting share it. */
function repaint(): void {
  if (queued) return;
  queued = true;
  queue = queue.then(paint).catch(console.error);
}

async function paint(): Promise<void> {
  queued = false;
  if (!view) return;
  tabs = view.activity.length > 0 ? await chrome.tabs.query({}) : [];
  const [before, look] = [shown, lookOf(view, tabs)];
  shown = look;
  const { text, color, working, tabTexts } = look;
  if (text !== before?.text) void chrome.action.setBadgeText({ text });
  if (color !== before?.color) {
    void chrome.action.setBadgeBackgroundColor({ color });
    void chrome.action.setBadgeTextColor({ color: "#ffffff" });
  }
  if (titleOf(look) !== (before && titleOf(before))) {
    void chrome.action.setTitle({ title: titleOf(look) });
  }
  if (working !== before?.working) {
    void chrome.action.setIcon({ path: working ? WORKING_ICON : ICON });
  }
  for (const tabId of new Set([...(before?.tabTexts.keys() ?? []), ...tabTexts.keys()])) {
    const own = tabTexts.get(tabId);
    if (own !== before?.tabTexts.get(tabId)) setTabText(tabId, own);
  }
}

function titleOf({ notes }: Look): string {
  return `${NAME}: ${notes.join("\n")}`;
}

/** Without a text, the tab shows the shared one again. */
function setTabText(tabId: number, text?: string): void {
  // The tab may have closed.
  chrome.action.setBadgeText({ tabId, text }).catch(() => undefined);
}

/** A tab's own text outlives a worker that was killed, and would hide every later badge. */
async function clearTabTexts(): Promise<void> {
  for (const { id } of await chrome.tabs.query({})) if (id !== undefined) setTabText(id);
}

for (const event of [
  "onActivated",
  "onAttached",
  "onCreated",
  "onDetached",
  "onMoved",
  "onRemoved",
] as const) {
  chrome.tabs[event].addListener(() => {
    if (view?.activity.length) repaint();
  });
}
onAnyTab((event, tabId) => {
  if (event.type !== "committed" || event.frame !== 0) return;
  // Chrome has just dropped the tab's own text.
  const lostText = shown?.tabTexts.delete(tabId);
  const changedHost =
    view?.activity.some((each) => each.tabId === tabId) &&
    hostOf(event.url) !== hostOf(tabs.find(({ id }) => id === tabId)?.url);
  if (lostText || changedHost) repaint();
});
