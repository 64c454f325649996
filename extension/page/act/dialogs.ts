// A native dialog stops this script along with the page. So the worker is told before and after
// each handler that may open one, and can report a handler that does not return.

import { HANDLER_MESSAGE, type HandlerMessage } from "../../shared/page-protocol";
import { isTextField } from "../elements/roles";

/** The events that pages answer with a question. Those of typing are not among them. */
export function mayOpenDialog(target: EventTarget, event: Event): boolean {
  if (event.type === "change" && target instanceof Element && isTextField(target)) return false;
  if (event instanceof KeyboardEvent) return event.type === "keydown" && event.key.length > 1;
  return ["click", "dblclick", "contextmenu", "change", "drop"].includes(event.type);
}

export function callingPage<T>(call: () => T): T {
  report(true);
  try {
    return call();
  } finally {
    report(false);
  }
}

/** The same, for page code that runs in a task of its own. */
export async function awaitingPage(wait: () => Promise<void>): Promise<void> {
  report(true);
  await wait();
  report(false);
}

function report(running: boolean): void {
  const message: HandlerMessage = { type: HANDLER_MESSAGE, running };
  // The worker sends no answer.
  chrome.runtime.sendMessage(message).catch(() => undefined);
}
