// The welcome page.

import { PAUSE_COMMAND } from "../../shared/ui-protocol";
import { byId, fill, onPress } from "../dom";
import { shortcutOf } from "../shortcuts";
import { statusNotices } from "../status";
import { WorkerPort } from "../worker-port";

/** Chrome has no event for a changed shortcut, and none for pinning before version 130. */
const REFRESH_MS = 1000;

const part = (id: string): HTMLElement => byId(id, HTMLElement);

new WorkerPort((view) => {
  fill(part("state"), ...statusNotices(view));
});
// A link may not lead to one of Chrome's own pages.
onPress(part("shortcuts"), () => chrome.tabs.create({ url: "chrome://extensions/shortcuts" }));
void showSettings();
setInterval(() => void showSettings(), REFRESH_MS);

async function showSettings(): Promise<void> {
  const [{ isOnToolbar }, pause, popup] = await Promise.all([
    chrome.action.getUserSettings(),
    shortcutOf(PAUSE_COMMAND),
    shortcutOf("_execute_action"),
  ]);
  part("pinned").hidden = !isOnToolbar;
  part("unpinned").hidden = isOnToolbar;
  fill(part("pause-keys"), pause || "No shortcut");
  fill(part("popup-keys"), popup || "No shortcut");
}
