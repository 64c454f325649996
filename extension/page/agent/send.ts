// Sending a child agent its prompt: exactly that text, exactly once.

import { PageFault } from "../../shared/fault";
import type { ActOutcome } from "../../shared/wire";
import { BUBBLING, fire } from "../act/events";
import { moveFocus } from "../act/focus";
import { isSamePage, notActionable } from "../act/pinned-element";
import { microtasks, nextTask, until } from "../act/wait";
import { contentsOf } from "../elements/editor-text";
import { isDisabled } from "../elements/roles";
import { writePrompt } from "./composer";
import { agentState, composer, messages, sendButton } from "./page";

/** How long the site may take to enable its send button, and to show that the message went. */
const BUTTON_MS = 5000;
const SENT_MS = 10_000;

/**
 * Resolves once the page shows the message as sent. A failure's `acted` says whether it was sent.
 */
export async function sendPrompt(given: string, checkPage: () => void): Promise<ActOutcome> {
  const button = await compose(given.replace(/\r\n?/g, "\n"), checkPage).catch((error: unknown) => {
    throw error instanceof PageFault ? new PageFault(error.fault, "no") : error;
  });
  // Never repeated: a second click could send twice, or stop the answer.
  fire(button, new PointerEvent("click", { ...BUBBLING, view: window, detail: 1 }));
  const verdict = await until(() => {
    // Called only to refresh the DOM caches. The URL is expected to change to the conversation's.
    isSamePage(checkPage);
    const state = agentState();
    if (state === "generating" || state === "done") return "sent";
    if (state === "unknown") return messages().length > 0 && isEmptied() && "sent";
    return state !== "ready" && "refused";
  }, SENT_MS);
  if (verdict !== "sent") throw notActionable("didNotLand", "unknown");
  return {
    changed: true,
    leaving: false,
    opening: false,
    value: null,
    checked: null,
    scroll: null,
  };
}

/** Puts the prompt in the composer, and gives the button that will send just that. */
async function compose(prompt: string, checkPage: () => void): Promise<Element> {
  const editor = composer();
  if (!editor || agentState() !== "ready") throw notActionable("wrongKind");
  if (prompt.trim() === "") throw notActionable("badValue");
  moveFocus(editor);
  await microtasks();
  checkPage();
  await writePrompt(editor, prompt, checkPage);
  // The editor reads the change, and redraws whatever it did not accept.
  await nextTask();
  await until(enabledButton, BUTTON_MS);
  checkPage();
  const button = enabledButton();
  if (!button || composer() !== editor || contentsOf(editor) !== prompt)
    throw notActionable("didNotLand");
  return button;
}

function enabledButton(): Element | null {
  const button = sendButton();
  return button && !isDisabled(button) ? button : null;
}

function isEmptied(): boolean {
  const editor = composer();
  return !editor || contentsOf(editor) === "";
}
