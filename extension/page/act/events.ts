// Dispatches the events that a person's input would cause.

import type { Key } from "../../shared/wire";
import { callingPage, mayOpenDialog } from "./dialogs";

export const BUBBLING = { bubbles: true, cancelable: true, composed: true };

/**
 * The legacy `keyCode` of named keys, which many pages still read.
 * https://w3c.github.io/uievents/#fixed-virtual-key-codes
 */
const KEY_CODES = new Map(
  Object.entries({
    Backspace: 8,
    Tab: 9,
    Enter: 13,
    Shift: 16,
    Control: 17,
    Alt: 18,
    Escape: 27,
    PageUp: 33,
    PageDown: 34,
    End: 35,
    Home: 36,
    ArrowLeft: 37,
    ArrowUp: 38,
    ArrowRight: 39,
    ArrowDown: 40,
    Insert: 45,
    Delete: 46,
    Meta: 91,
    ContextMenu: 93,
  }),
);

/** A US keyboard's other keys: the characters that each gives, its `code` and its `keyCode`. */
const PUNCTUATION: [string, string, number][] = [
  [" ", "Space", 32],
  [";:", "Semicolon", 186],
  ["=+", "Equal", 187],
  [",<", "Comma", 188],
  ["-_", "Minus", 189],
  [".>", "Period", 190],
  ["/?", "Slash", 191],
  ["`~", "Backquote", 192],
  ["[{", "BracketLeft", 219],
  ["\\|", "Backslash", 220],
  ["]}", "BracketRight", 221],
  ["'\"", "Quote", 222],
];
const SHIFTED_DIGITS = ")!@#$%^&*(";

/** False if the page cancelled the event. */
export function fire(target: EventTarget, event: Event): boolean {
  const dispatch = (): boolean => EventTarget.prototype.dispatchEvent.call(target, event);
  return mayOpenDialog(target, event) ? callingPage(dispatch) : dispatch();
}

export function plainKey(key: string): Key {
  return { key, ctrl: false, alt: false, shift: false, meta: false };
}

export function fireKey(
  target: Element,
  type: "keydown" | "keypress" | "keyup",
  key: Key,
): boolean {
  const [code, physical] = keyCodesOf(key.key);
  const charCode = type !== "keypress" ? 0 : key.key === "Enter" ? 13 : key.key.codePointAt(0);
  const init = {
    ...BUBBLING,
    view: window,
    key: key.key,
    code,
    charCode,
    keyCode: type === "keypress" ? charCode : physical,
    ctrlKey: key.ctrl,
    altKey: key.alt,
    shiftKey: key.shift,
    metaKey: key.meta,
  };
  return fire(target, new KeyboardEvent(type, init));
}

/** False if the page cancelled the edit, as editors do when they make it themselves. */
export function fireBeforeInput(target: Element, inputType: string, data?: string): boolean {
  return fire(target, new InputEvent("beforeinput", { ...BUBBLING, inputType, data }));
}

export function fireInput(target: Element, inputType = "", data?: string): void {
  fire(target, new InputEvent("input", { ...BUBBLING, cancelable: false, inputType, data }));
}

export function fireChange(target: Element): void {
  fire(target, new Event("change", { bubbles: true }));
}

/**
 * False if the page took the paste. The event carries data of its own: the system's clipboard is
 * neither read nor written.
 */
export function firePaste(target: Element, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  return fire(target, new ClipboardEvent("paste", { ...BUBBLING, clipboardData }));
}

/** The text that the page hands over for a copy. It does not reach the system's clipboard. */
export function fireCopy(target: Element): string {
  const clipboardData = new DataTransfer();
  fire(target, new ClipboardEvent("copy", { ...BUBBLING, clipboardData }));
  return clipboardData.getData("text/plain");
}

/** Presses and releases a key, with no default action. False if the page cancelled the press. */
export function fireKeystroke(target: Element, key: Key): boolean {
  const proceeds = fireKey(target, "keydown", key);
  fireKey(target, "keyup", key);
  return proceeds;
}

/** Edits at the selection. Deprecated, yet the only edit that pages see as trusted input. */
export function edit(command: string, text?: string): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return document.execCommand(command, false, text);
}

export function isCharacter(key: string): boolean {
  return !/^[A-Z][A-Za-z\d]+$/.test(key);
}

function keyCodesOf(key: string): [code: string, keyCode: number] {
  if (/^F\d+$/.test(key)) return [key, 111 + Number(key.slice(1))];
  if (!isCharacter(key)) return [key, KEY_CODES.get(key) ?? 0];
  if (/^[a-z]$/i.test(key)) return [`Key${key.toUpperCase()}`, key.toUpperCase().charCodeAt(0)];
  const digit = /^\d$/.test(key) ? Number(key) : SHIFTED_DIGITS.indexOf(key);
  if (digit >= 0) return [`Digit${digit}`, 48 + digit];
  const [, code = "", keyCode = 0] = PUNCTUATION.find(([keys]) => keys.includes(key)) ?? [];
  return [code, keyCode];
}
