// The keyboard shortcut. It only ever pauses, so that a second press in a hurry does not undo the first.

import { PAUSE_COMMAND } from "../shared/ui-protocol";
import { ask } from "./link";

chrome.commands.onCommand.addListener((command) => {
  if (command === PAUSE_COMMAND) void ask({ type: "ui", request: { type: "pause", paused: true } });
});
