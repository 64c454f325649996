// Pressing a key. The browser does nothing for a scripted key event, so its defaults are supplied.

import type { Key } from "../../shared/wire";
import { valueOf } from "../elements/describe";
import { closest, focusedElement, isPage, matches } from "../elements/dom";
import { keyActivation, keyDefault } from "../elements/effects";
import { checkedState, isReadOnly, isTextField, takesText } from "../elements/kinds";
import { isRedacted } from "../read";
import type { Report } from ".";
import { holdsSelection, selectionAround } from "./editor";
import { edit, fire, fireBeforeInput, fireKey, isCharacter } from "./events";
import { focusableAround, moveFocus, tabStopAfter } from "./focus";
import { type Grip, refusal } from "./grip";
import { sendClick } from "./pointer";
import { checkUsable, reach } from "./reach";
import { scrollByKey } from "./scroll";
import { microtasks } from "./wait";
import type { Watch } from "./watch";

/** The caret moves that keys make, as arguments of `Selection.modify`. */
const CARET_MOVES = new Map([
  ["ArrowLeft", ["left", "character"]],
  ["ArrowRight", ["right", "character"]],
  ["ArrowUp", ["backward", "line"]],
  ["ArrowDown", ["forward", "line"]],
  ["Home", ["backward", "lineboundary"]],
  ["End", ["forward", "lineboundary"]],
]);

export async function pressKey(grip: Grip, key: Key, watch: Watch): Promise<Report> {
  const { element } = grip;
  if (key.key !== "Tab" && key.key !== "Escape") checkUsable(element);
  // The policy cannot be told the name of a redacted control.
  const activation = keyActivation(element, key);
  if (activation?.type === "click" && isRedacted(activation.control)) throw refusal("hidden");
  if (element !== focusedElement()) await bringFocus(grip);

  let proceeds = fireKey(element, "keydown", key);
  await microtasks();
  const types = !key.ctrl && !key.meta && !key.alt && (isCharacter(key.key) || key.key === "Enter");
  if (proceeds && types && grip.remains()) {
    proceeds = fireKey(element, "keypress", key);
    await microtasks();
  }
  // Space activates as it comes up; every other key acts as it goes down.
  const actsOnRelease = key.key === " " && keyDefault(element, key) !== null;
  if (actsOnRelease) proceeds = fireKey(element, "keyup", key) && proceeds;
  const report = proceeds && grip.remains() ? supplyDefault(grip, key, watch) : {};
  if (!actsOnRelease) fireKey(focusedElement(), "keyup", key);

  await watch.settle();
  const edited = grip.remains() && takesText(element) && key.key !== "Tab";
  return { ...report, checked: checkedState(element), value: edited ? valueOf(element) : null };
}

async function bringFocus(grip: Grip): Promise<void> {
  const { element } = grip;
  if (!isPage(element)) reach(element);
  moveFocus(focusableAround(element) === element ? element : null);
  await microtasks();
  grip.confirm("no");
  if (!takesText(element)) return;
  if (element !== focusedElement()) throw refusal("focusLost");
  // A person who clicks past the text finds the caret at its end.
  selectionAround(element)?.modify("move", "forward", "documentboundary");
}

function supplyDefault(grip: Grip, key: Key, watch: Watch): Report {
  const { element } = grip;
  const activation = keyDefault(element, key);
  if (activation) {
    grip.confirm("unknown");
    if (activation.type === "click") sendClick(activation.control, watch);
    else HTMLFormElement.prototype.requestSubmit.call(activation.form);
    return {};
  }
  if (key.alt) return {};
  if (key.ctrl || key.meta) {
    if (key.key.toLowerCase() === "a" && hasCaret(element)) edit("selectAll");
    return {};
  }
  if (key.key === "Tab") return tab(key.shift);
  if (key.key === "Escape") return dismiss();
  if (takesText(element)) return editByKey(grip, key);
  return matches(element, "input, select") ? {} : scrollByKey(element, key);
}

function tab(backward: boolean): Report {
  const next = tabStopAfter(focusedElement(), backward);
  if (!next) return {};
  moveFocus(next);
  Element.prototype.scrollIntoView.call(next, { block: "nearest", behavior: "instant" });
  if (next instanceof HTMLInputElement && isTextField(next) && next === focusedElement()) {
    next.select();
  }
  return { changed: true };
}

/** Closes the topmost popover or modal dialog, which may cancel that. */
function dismiss(): Report {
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

function editByKey(grip: Grip, key: Key): Report {
  const { element } = grip;
  const move = CARET_MOVES.get(key.key);
  if (move && hasCaret(element)) {
    selectionAround(element)?.modify(key.shift ? "extend" : "move", ...move);
  }
  const change = editOf(element, key);
  if (!change || isReadOnly(element)) return {};
  const [inputType, command, text] = change;
  if (!fireBeforeInput(element, inputType, text)) return {};
  grip.confirm("unknown");
  if (!hasCaret(element)) throw refusal("focusLost", "unknown");
  edit(command, text);
  return {};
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

/** An edit goes wherever the selection is, which the focus alone does not settle. */
function hasCaret(element: Element): boolean {
  if (!isTextField(element)) return takesText(element) && holdsSelection(element);
  const selection = selectionAround(element);
  const holder = selection?.anchorNode?.childNodes[selection.anchorOffset];
  return element === focusedElement() && holder === element;
}
