// Shows the tab that a prompt is about, with its control outlined.

import { PageFault } from "../shared/fault";
import type { Answer } from "../shared/wire";
import { raiseApprovalWindow } from "./approval-window";
import { inject } from "./inject";
import { view } from "./session";
import { getTab, idOf } from "./tabs";

const TIMEOUT_MS = 5000;
const GONE: Answer = { type: "refused", message: "The page no longer shows this control." };

export async function showControl(promptId: string): Promise<Answer> {
  const control = view().status.prompts.find(({ id }) => id === promptId)?.control;
  if (!control) return GONE;
  try {
    const { id, windowId } = await getTab(idOf(control.tab));
    await chrome.tabs.update(id, { active: true });
    await chrome.windows.update(windowId, { focused: true });
    // The question stays in sight, above the tab.
    await raiseApprovalWindow();
    await inject(
      id,
      control.pin,
      { type: "outline", handle: control.handle },
      Date.now() + TIMEOUT_MS,
    );
    return { type: "done", note: null };
  } catch (error) {
    return error instanceof PageFault ? GONE : { type: "refused", message: String(error) };
  }
}
