import type { View } from "../shared/ui-protocol";

const NAME = chrome.runtime.getManifest().name;

let shown: string | undefined;

export function showBadge(view: View): void {
  const { text, color, note } = badgeOf(view);
  if (note === shown) return;
  shown = note;
  void chrome.action.setBadgeText({ text });
  void chrome.action.setBadgeBackgroundColor({ color });
  void chrome.action.setBadgeTextColor({ color: "#ffffff" });
  void chrome.action.setTitle({ title: `${NAME}: ${note}` });
}

function badgeOf({ status, connected }: View): { text: string; color: string; note: string } {
  const [problem] = status.problems;
  const waiting = status.prompts.length;
  if (problem) return { text: "!", color: "#c5221f", note: problem.what };
  if (status.paused) return { text: "off", color: "#5f6368", note: "paused" };
  if (waiting > 0) {
    return { text: String(waiting), color: "#b45309", note: `${waiting} waiting for your answer` };
  }
  return { text: "", color: "#5f6368", note: connected ? "ready" : "starting" };
}
