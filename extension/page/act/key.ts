// Presses a key. A synthetic key event has no default action, so the defaults are implemented here.
// https://w3c.github.io/uievents/#trusted-events

import type { Key } from "../../shared/wire";
import { isRootOrBody, matches } from "../dom/native";
import { isRedacted } from "../dom/selector-rules";
import { closest, focusedElement } from "../dom/traversal";
import { valueOf } from "../elements/describe";
import { hasEditContext } from "../elements/editor-input";
import { keyActivation, keyDefault } from "../elements/effects";
import { acceptsText, checkedState, isReadOnly, isTextField } from "../elements/roles";
import type { ActionObserver } from "./action-observer";
import { checkUsable, findClickPoint } from "./actionability";
import { holdsSelection, selectionAround } from "./caret";
import { edit, fire, fireBeforeInput, fireKey, firePaste, isCharacter } from "./events";
import { focusableAround, moveFocus, tabStopAfter } from "./focus";
import { notActionable, type PinnedElement } from "./pinned-element";
import { sendClick } from "./pointer";
import type { ActionReport } from "./report";
import { scrollByKey } from "./scroll";
import { microtasks } from "./wait";

/** The caret moves that keys make, as arguments of `Selection.modify`. */
const CARET_MOVES = new Map([
  ["ArrowLeft", ["left", "character"]],
  ["ArrowRight", ["right", "character"]],
  ["ArrowUp", ["backward", "line"]],
  ["ArrowDown", ["forward", "line"]],
  ["Home", ["backward", "lineboundary"]],
  ["End", ["forward", "lineboundary"]],
]);

export async function pressKey(
  pinned: PinnedElement,
  key: Key,
  observer: ActionObserver,
): Promise<ActionReport> {
  const { element } = pinned;
  if (key.key !== "Tab" && key.key !== "Escape") checkUsable(element);
  // The policy cannot be told the name of a redacted control.
  const activation = keyActivation(element, key);
  if (activation?.type === "click" && isRedacted(activation.control)) throw notActionable("hidden");
  if (element !== focusedElement()) await focusElement(pinned);

  let proceeds = fireKey(element, "keydown", key);
  await microtasks();
  const types = !key.ctrl && !key.meta && !key.alt && (isCharacter(key.key) || key.key === "Enter");
  if (proceeds && types && pinned.isStillPresent()) {
    proceeds = fireKey(element, "keypress", key);
    await microtasks();
  }
  // Space activates on keyup. Every other key acts on keydown.
  const actsOnRelease = key.key === " " && keyDefault(element, key) !== null;
  if (actsOnRelease) proceeds = fireKey(element, "keyup", key) && proceeds;
  let report: ActionReport | undefined;
  try {
    report = proceeds && pinned.isStillPresent() ? runDefaultAction(pinned, key, observer) : {};
  } finally {
    // If the press was broken off, the root gets the release, so that no control acts on it.
    if (!actsOnRelease) fireKey(report ? focusedElement() : document.documentElement, "keyup", key);
  }

  await observer.settle();
  const edited = pinned.isStillPresent() && acceptsText(element) && key.key !== "Tab";
  return { ...report, checked: checkedState(element), value: edited ? valueOf(element) : null };
}

async function focusElement(pinned: PinnedElement): Promise<void> {
  const { element } = pinned;
  if (!isRootOrBody(element)) findClickPoint(element);
  moveFocus(focusableAround(element) === element ? element : null);
  await microtasks();
  pinned.confirm("no");
  if (!acceptsText(element)) return;
  if (element !== focusedElement()) throw notActionable("focusLost");
  // Put the caret at the end, as a click after the text would.
  selectionAround(element)?.modify("move", "forward", "documentboundary");
}

function runDefaultAction(pinned: PinnedElement, key: Key, observer: ActionObserver): ActionReport {
  const { element } = pinned;
  const activation = keyDefault(element, key);
  if (activation) {
    pinned.confirm("unknown");
    if (activation.type === "click") sendClick(activation.control, observer);
    else observer.submit(activation.form);
    return {};
  }
  if (key.alt) return {};
  if (key.ctrl || key.meta) {
    if (key.key.toLowerCase() === "a" && hasCaret(element)) edit("selectAll");
    return {};
  }
  if (key.key === "Tab") return tab(key.shift);
  if (key.key === "Escape") return dismiss();
  if (acceptsText(element)) return editByKey(pinned, key);
  return matches(element, "input, select") ? {} : scrollByKey(element, key);
}

function tab(backward: boolean): ActionReport {
  const next = tabStopAfter(focusedElement(), backward);
  if (!next) return {};
  moveFocus(next);
  Element.prototype.scrollIntoView.call(next, { block: "nearest", behavior: "instant" });
  if (next instanceof HTMLInputElement && isTextField(next) && next === focusedElement()) {
    next.select();
  }
  return { changed: true };
}

/** Closes the topmost popover or modal dialog. A dialog can prevent that in its `cancel` event. */
function dismiss(): ActionReport {
  const closable = ":popover-open:not([popover=manual i]), dialog:modal:not([closedby=none i])";
  const popover = [...document.querySelectorAll(closable)].findLast((at) =>
    matches(at, "[popover]"),
  );
  const top =
    popover ??
    closest(focusedElement(), (at) => matches(at, closable)) ??
    [...document.querySelectorAll(closable)].at(-1);
  if (top instanceof HTMLDialogElement && top.open) {
    if (fire(top, new Event("cancel", { cancelable: true }))) top.close();
  } else if (top) {
    HTMLElement.prototype.hidePopover.call(top);
  }
  return {};
}

function editByKey(pinned: PinnedElement, key: Key): ActionReport {
  const { element } = pinned;
  const move = CARET_MOVES.get(key.key);
  if (move && hasCaret(element)) {
    selectionAround(element)?.modify(key.shift ? "extend" : "move", ...move);
  }
  const change = editOf(element, key);
  if (!change || isReadOnly(element)) return {};
  const [inputType, command, text] = change;
  if (!fireBeforeInput(element, inputType, text)) return {};
  pinned.confirm("unknown");
  if (hasEditContext(element)) {
    // The browser's editing commands do not reach an `EditContext`.
    if (text !== undefined) firePaste(element, text);
    return {};
  }
  if (!hasCaret(element)) throw notActionable("focusLost", "unknown");
  if (isTextField(element) && isScriptAddress(valueAfter(element, command, text))) {
    throw notActionable("scriptAddress", "unknown");
  }
  edit(command, text);
  return {};
}

function valueAfter(
  { value, selectionStart, selectionEnd }: HTMLInputElement | HTMLTextAreaElement,
  command: string,
  text = "",
): string {
  let [start, end] = [selectionStart ?? value.length, selectionEnd ?? value.length];
  const length = (character: string | undefined): number => character?.length ?? 0;
  const graphemes = new Intl.Segmenter().segment(value);
  if (start === end && command === "delete")
    start -= length(graphemes.containing(start - 1)?.segment);
  else if (start === end && command === "forwardDelete")
    end += length(graphemes.containing(end)?.segment);
  return value.slice(0, Math.max(start, 0)) + text + value.slice(end);
}

/** As the host judges typed text. Only the page knows where the caret is, so keys are judged here. */
function isScriptAddress(value: string): boolean {
  const address = value.replace(/^[\s\p{Cc}]+|[\t\n\r]/gu, "");
  return /^javascript:/i.test(address) && /[(=`%\\]/.test(address);
}

function editOf(
  element: Element,
  { key, shift }: Key,
): [inputType: string, command: string, text?: string] | null {
  if (isCharacter(key)) return ["insertText", "insertText", key];
  if (key === "Backspace") return ["deleteContentBackward", "delete"];
  if (key === "Delete") return ["deleteContentForward", "forwardDelete"];
  if (key !== "Enter" || element instanceof HTMLInputElement) return null;
  const command = shift || isTextField(element) ? "insertLineBreak" : "insertParagraph";
  return [command, command];
}

/**
 * Whether the selection is in the element. An edit goes to the selection, which may not follow the
 * focus.
 */
function hasCaret(element: Element): boolean {
  if (!isTextField(element)) return acceptsText(element) && holdsSelection(element);
  const selection = selectionAround(element);
  const holder = selection?.anchorNode?.childNodes[selection.anchorOffset];
  return element === focusedElement() && holder === element;
}
