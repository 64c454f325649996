// The toolbar popup.

import type { Overview } from "../../shared/wire";
import { byId, fill, h, onPress, withCode } from "../dom";
import { PAUSE_COMMAND, type PageRequest, type View } from "../../shared/ui-protocol";
import { shortcutOf } from "../shortcuts";
import { statusNotices } from "../status";
import { WorkerPort } from "../worker-port";
import { access, grants, recent, working } from "./sections";

/** The host announces changes of status, but not each call. */
const REFRESH_MS = 1000;

const part = (id: string): HTMLElement => byId(id, HTMLElement);
const profile = byId("profile", HTMLInputElement);

let view: View | undefined;
/** The URL that the site card shows. Its buttons act on this one, even if the tab has moved on. */
let siteUrl = "";
let shownGrants = "";
let shownActivity = "";

const worker = new WorkerPort((next) => {
  if (next.profile !== view?.profile) profile.value = next.profile;
  view = next;
  showView(next);
  void refresh();
});
setInterval(() => void refresh(), REFRESH_MS);
void shortcutOf(PAUSE_COMMAND).then((keys) => {
  fill(part("shortcut"), ...(keys ? [h("kbd", "", keys), " pauses from any tab"] : []));
});

onPress(part("pause"), () => change({ type: "pause", paused: !view?.status.paused }));
onPress(part("review"), () => change({ type: "review" }));
onPress(part("allow"), () => change({ type: "allowSite", url: siteUrl }, "Allowed."));
onPress(part("block"), () => change({ type: "blockSite", url: siteUrl }, "Blocked."));
onPress(part("forget"), () => change({ type: "forgetReads" }, "Cleared."));
part("rename").addEventListener("submit", (event) => {
  event.preventDefault();
  void change({ type: "rename", profile: profile.value.trim() }, "Renamed.");
});

// The note covers the last controls, so the next click or key press removes it.
for (const name of ["click", "keydown"]) {
  addEventListener(name, () => {
    fill(part("note"));
  });
}

async function change(request: PageRequest, success = ""): Promise<void> {
  const answer = await worker.request(request);
  const refused = answer.type === "refused";
  const text = refused
    ? answer.message
    : ((answer.type === "done" ? answer.note : null) ?? success);
  part("note").className = `notice ${refused ? "bad" : "good"}`;
  fill(part("note"), ...(text ? withCode(text) : []));
  await refresh();
}

async function refresh(): Promise<void> {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  await showActivity(tab?.id);
  const url = tab?.url?.startsWith("http") ? tab.url : null;
  const answer = view?.connected ? await worker.request({ type: "overview", url }) : undefined;
  siteUrl = url ?? "";
  showOverview(answer?.type === "overview" ? answer.overview : undefined);
  if (view) document.body.ariaBusy = "false";
}

function showView(current: View): void {
  const { paused, prompts } = current.status;
  fill(part("chain"), ...statusNotices(current));
  part("pause").hidden = !current.connected;
  part("pause").ariaChecked = String(paused);
  part("review").hidden = prompts.length === 0;
  fill(part("review"), `Review ${prompts.length} waiting request${prompts.length > 1 ? "s" : ""}`);
}

async function showActivity(currentTab: number | undefined): Promise<void> {
  const tabs = view?.activity.length ? await chrome.tabs.query({}) : [];
  const rows = (view?.activity ?? []).flatMap((activity) => {
    const tab = tabs.find(({ id }) => id === activity.tabId);
    if (!tab) return [];
    return working(activity, tab, tab.id === currentTab, () => showTab(activity.tabId));
  });
  // Rebuilding the buttons would make them lose the keyboard focus.
  const shown = JSON.stringify([view?.activity, rows.map((row) => row.textContent)]);
  if (shown === shownActivity) return;
  shownActivity = shown;
  fill(part("working"), ...rows);
  part("working").hidden = rows.length === 0;
}

async function showTab(tabId: number): Promise<void> {
  // Either call may close the popup, so both are made at once.
  const { windowId } = await chrome.tabs.get(tabId);
  await Promise.all([
    chrome.tabs.update(tabId, { active: true }),
    chrome.windows.update(windowId, { focused: true }),
  ]);
  close();
}

function showOverview(overview: Overview | undefined): void {
  part("activity").hidden = !overview;
  part("site").hidden = !overview?.site;
  if (!overview) return;
  if (overview.site) {
    fill(part("host"), overview.site.host);
    fill(part("access"), ...access(overview.site));
  }
  fill(part("recent-list"), ...recent(overview.recent));
  fill(part("read-count"), String(overview.hasRead.length));
  fill(part("read-list"), overview.hasRead.join(", ") || "None.");

  // Rebuilding the buttons would make them lose the keyboard focus.
  const json = JSON.stringify(overview.grants);
  if (json === shownGrants) return;
  shownGrants = json;
  const revoke = (grant: string): Promise<void> => change({ type: "revoke", grant }, "Revoked.");
  const focused = part("grant-list").contains(document.activeElement);
  fill(part("grant-count"), String(overview.grants.length));
  fill(part("grant-list"), ...grants(overview.grants, revoke));
  if (focused) part("grants").querySelector("summary")?.focus();
}
