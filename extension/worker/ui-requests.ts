// Answers the requests of the extension's own pages. Any other sender is disconnected.

import {
  APPROVAL_PAGE,
  POPUP_PAGE,
  PROFILE_NAME,
  PROFILE_RULE,
  WELCOME_PAGE,
  type FromPage,
  type PageRequest,
  type ToPage,
  type View,
} from "../shared/ui-protocol";
import type { Answer } from "../shared/wire";
import { raiseApprovalWindow } from "./approval-window";
import { ask, connect } from "./link";
import { rename, view } from "./session";
import { showControl } from "./show-control";

const DONE: Answer = { type: "done", note: null };

const ports = new Set<chrome.runtime.Port>();

export function showInPages(current: View): void {
  for (const port of ports) post(port, { view: current });
}

chrome.runtime.onConnect.addListener((port) => {
  const page = pageOf(port.sender);
  if (!page) {
    port.disconnect();
    return;
  }
  ports.add(port);
  port.onDisconnect.addListener(() => ports.delete(port));
  port.onMessage.addListener(({ id, request }: FromPage) => {
    void answer(page, request).then((given) => {
      if (ports.has(port)) post(port, { id, answer: given });
    });
  });
  post(port, { view: view() });
  connect();
});

/** A content script has the extension's id too. Only the origin, which Chrome sets, tells them apart. */
function pageOf(sender: chrome.runtime.MessageSender | undefined): string | undefined {
  if (sender?.origin !== location.origin) return undefined;
  return [APPROVAL_PAGE, POPUP_PAGE, WELCOME_PAGE].find(
    (page) => sender.url === chrome.runtime.getURL(page),
  );
}

async function answer(page: string, request: PageRequest): Promise<Answer> {
  // Only the approval window may answer a prompt or show its control, and it may do nothing else.
  // The welcome page only watches.
  const allowed = ["decide", "showControl"].includes(request.type) ? APPROVAL_PAGE : POPUP_PAGE;
  if (page !== allowed) {
    return { type: "refused", message: "This page may not do that." };
  }
  switch (request.type) {
    case "rename":
      if (!PROFILE_NAME.test(request.profile)) return { type: "refused", message: PROFILE_RULE };
      await rename(request.profile);
      return DONE;
    case "review":
      await raiseApprovalWindow();
      return DONE;
    case "showControl":
      return showControl(request.prompt);
    default:
      return (
        (await ask({ type: "ui", request })) ?? {
          type: "refused",
          message: "The gateway is not running.",
        }
      );
  }
}

function post(port: chrome.runtime.Port, message: ToPage): void {
  port.postMessage(message);
}
