// The service worker. It reports facts and runs commands. The host makes every decision.

import { showPrompts } from "./approval-window";
import { showBadge } from "./badge";
import "./shortcut";
import { showInPages } from "./ui-requests";
import { startSession, view } from "./session";
import "./welcome";

void startSession(() => {
  const current = view();
  showInPages(current);
  showPrompts(current.status.prompts);
  showBadge(current);
});
