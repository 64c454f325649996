// What the toolbar icon shows, as a pure function of the gateway's state and the open tabs.

import { hostOf, verbOf } from "../shared/activity-wording";
import type { View } from "../shared/ui-protocol";

type Tab = Pick<chrome.tabs.Tab, "id" | "windowId" | "index" | "active" | "url">;

export interface Look {
  text: string;
  color: string;
  /** The tooltip's lines. */
  notes: string[];
  working: boolean;
  /** By tab id: the text for a tab that is in front in its window, where that is not `text`. */
  tabTexts: Map<number, string>;
}

const COLOR = { problem: "#c5221f", idle: "#5f6368", waiting: "#b45309", working: "#1967d2" };

export function lookOf(view: View, tabs: Tab[]): Look {
  const work = view.activity.flatMap((activity) => {
    const tab = tabs.find(({ id }) => id === activity.tabId);
    return tab ? { ...activity, tab } : [];
  });
  const notes = work.map(
    ({ client, acting, tab }) =>
      `${client} is ${verbOf(acting)} ${hostOf(tab.url)} (tab ${tab.index + 1})`,
  );
  const look = { notes, working: work.length > 0, tabTexts: new Map<number, string>() };

  const alert = alertOf(view);
  if (alert) return { ...look, ...alert, notes: [...alert.notes, ...notes] };
  const worked = work.map(({ tab }) => tab);
  const [newest] = worked;
  if (!newest) {
    return { ...look, text: "", color: COLOR.idle, notes: [view.connected ? "ready" : "starting"] };
  }
  // Chrome drops a tab's own text at each page load, so the window that is worked in gets the shared one.
  const text = pointerIn(newest.windowId, worked);
  for (const { id, active, windowId } of tabs) {
    if (!active || id === undefined) continue;
    const own = pointerIn(windowId, worked);
    if (own !== text) look.tabTexts.set(id, own);
  }
  return { ...look, text, color: COLOR.working };
}

/** What needs the user comes before the sign of work. */
function alertOf({ status }: View): Pick<Look, "text" | "color" | "notes"> | undefined {
  const [problem] = status.problems;
  const waiting = status.prompts.length;
  if (problem) return { text: "!", color: COLOR.problem, notes: [problem.what] };
  if (status.paused) return { text: "off", color: COLOR.idle, notes: ["paused"] };
  if (waiting === 0) return undefined;
  return {
    text: `${waiting}`,
    color: COLOR.waiting,
    notes: [`${waiting} waiting for your answer`],
  };
}

/** Where the work is, as seen from one window. */
function pointerIn(windowId: number, worked: Tab[]): string {
  const inWindow = worked.filter((tab) => tab.windowId === windowId);
  const [newest] = inWindow;
  if (!newest) return "↗";
  return inWindow.some(({ active }) => active) ? "here" : `#${newest.index + 1}`;
}
