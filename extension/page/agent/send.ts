// Sending a child agent its prompt: exactly that text, exactly once.

import { contentsOf, replaceContents } from "../act/editor";
import { BUBBLING, fire } from "../act/events";
import { moveFocus } from "../act/focus";
import { isPinned, refusal } from "../act/grip";
import { microtasks, nextTask, until } from "../act/wait";
import { isDisabled } from "../elements/kinds";
import { PageFault } from "../../shared/fault";
import { composer, messages, sendButton, stateOf } from "./page";

/** How long the site may take to enable its send button, and to show that the message went. */
const BUTTON_MS = 5000;
const SENT_MS = 10_000;

/** Resolves once the message is seen to have gone. A failure's `acted` is about the sending. */
export async function sendPrompt(given: string, stillPinned: () => void): Promise<void> {
  const button = await compose(given.replace(/\r\n?/g, "\n"), stillPinned).catch(
    (error: unknown) => {
      throw error instanceof PageFault ? new PageFault(error.fault, "no") : error;
    },
  );
  // Never repeated: a second click could send twice, or stop the answer.
  fire(button, new PointerEvent("click", { ...BUBBLING, view: window, detail: 1 }));
  const verdict = await until(() => {
    // The site moves to the conversation's address, so only the new look is wanted.
    isPinned(stillPinned);
    const state = stateOf();
    if (state === "generating" || state === "done") return "sent";
    if (state === "unknown") return messages().length > 0 && isEmptied() && "sent";
    return state !== "ready" && "refused";
  }, SENT_MS);
  if (verdict !== "sent") throw refusal("didNotLand", "unknown");
}

/** Puts the prompt in the composer, and gives the button that will send just that. */
async function compose(prompt: string, stillPinned: () => void): Promise<Element> {
  const editor = composer();
  if (!editor || stateOf() !== "ready") throw refusal("wrongKind");
  if (prompt.trim() === "") throw refusal("badValue");
  moveFocus(editor);
  await microtasks();
  stillPinned();
  await replaceContents(editor, prompt, stillPinned);
  // The editor reads the change, and redraws whatever it did not accept.
  await nextTask();
  await until(enabledButton, BUTTON_MS);
  stillPinned();
  const button = enabledButton();
  if (!button || composer() !== editor || contentsOf(editor) !== prompt)
    throw refusal("didNotLand");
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
