// Puts text in a field or an editor, and reads it back.

import type { Excerpt, TypeMode } from "../../shared/wire";
import { isSecretField } from "../dom/secret-fields";
import { valueOf } from "../elements/describe";
import { drawsSomeLines } from "../elements/editor-text";
import { isEditor, isInput, isReadOnly, isTextField, type TextField } from "../elements/roles";
import { excerptOf, visibleText } from "../visibility/text/excerpt";
import type { ActionObserver } from "./action-observer";
import { checkUsable, findClickPoint } from "./actionability";
import { typeInCodeEditor } from "./code-editor";
import { typeInEditor } from "./editor";
import { accepts, combine, fill } from "./field";
import { moveFocus } from "./focus";
import { notActionable, type PinnedElement } from "./pinned-element";
import type { ActionReport } from "./report";
import { meansSame } from "./same-value";
import { codeBoxes, watchChips } from "./split-fields";
import { microtasks, until } from "./wait";

/** How long a page may take to show text that it enters itself, as after a paste. */
const LANDING_MS = 300;
const MAX_CHIP_TEXT = 200;

/** How to read back what was typed. */
interface Entry {
  hasLanded: () => boolean;
  /** The value to report, if it is not the element's own. */
  shown?: () => Excerpt | null;
}

export async function type(
  pinned: PinnedElement,
  given: string,
  mode: TypeMode,
  observer: ActionObserver,
): Promise<ActionReport> {
  const { element } = pinned;
  const text = given.replace(/\r\n?/g, "\n");
  checkUsable(element);
  if (isReadOnly(element)) throw notActionable("readOnly");
  if (!isTextField(element) && !isEditor(element)) throw notActionable("wrongKind");
  if (isTextField(element) && !fits(element, text, mode)) throw notActionable("badValue");
  findClickPoint(element);
  moveFocus(element);
  await microtasks();
  pinned.confirm("no");
  if (text === "" && mode !== "replace") return { value: valueOf(element) };

  const { hasLanded, shown = () => valueOf(element) } = await enter(pinned, element, text, mode);
  await microtasks();
  const landedAtFirst = hasLanded();
  await observer.settle();
  const isGone = !element.isConnected || observer.isLeaving();
  const landed =
    (isGone && landedAtFirst) ||
    (landedAtFirst ? hasLanded() : await until(hasLanded, LANDING_MS, element));
  if (!landed) throw notActionable("didNotLand", "yes");
  return { changed: true, value: pinned.isStillPresent() ? shown() : null };
}

function fits(field: TextField, text: string, mode: TypeMode): boolean {
  return (
    accepts(field, combine(field.value, text, mode)) || boxesToFill(field, text, mode).length > 0
  );
}

/** The boxes of a code that has to be typed a character at a time. */
function boxesToFill(field: TextField, text: string, mode: TypeMode): TextField[] {
  const isCode = field.maxLength === 1 && mode === "replace" && /^\w{2,}$/.test(text);
  return isCode ? codeBoxes(field, text.length) : [];
}

async function enter(
  pinned: PinnedElement,
  element: HTMLElement,
  text: string,
  mode: TypeMode,
): Promise<Entry> {
  const confirmPage = (): void => {
    pinned.confirmPage();
  };
  if (drawsSomeLines(element)) {
    const hasLanded = await typeInCodeEditor(element, text, mode, confirmPage);
    // It redraws in a later frame, so what it shows now is the old text.
    if (hasLanded) return { hasLanded, shown: () => null };
    if (mode !== "replace") throw notActionable("wrongKind");
  }
  if (!isTextField(element))
    return { hasLanded: await typeInEditor(element, text, mode, confirmPage) };
  const boxes = boxesToFill(element, text, mode);
  if (boxes.length === 0) return enterInField(pinned, element, text, mode);
  for (const [index, box] of boxes.entries()) {
    moveFocus(box);
    fill(box, text.charAt(index), confirmPage);
    await microtasks();
  }
  return { hasLanded: () => spell(boxes, text), shown: () => null };
}

function enterInField(
  pinned: PinnedElement,
  field: TextField,
  text: string,
  mode: TypeMode,
): Entry {
  const whole = combine(field.value, text, mode);
  const chips = watchChips(field, whole);
  const confirm = (): void => {
    pinned.confirm("no");
  };
  fill(field, text, confirm, mode);
  // A page may deal a code out to the boxes that follow.
  const isDealtOut = (): boolean =>
    field.value.length === 1 && spell(codeBoxes(field, whole.length), whole);
  return {
    hasLanded: () => holds(field, whole) || isDealtOut() || chips().length > 0,
    shown() {
      if (holds(field, whole)) return valueOf(field);
      const made = chips();
      if (!made[0] || isSecretField(field)) return null;
      const texts = made.map((chip) => visibleText(chip, MAX_CHIP_TEXT));
      return excerptOf(made[0], texts.join(", "), MAX_CHIP_TEXT);
    },
  };
}

function spell(boxes: TextField[], text: string): boolean {
  const value = boxes.map((box) => box.value).join("");
  return boxes.length > 0 && value.toLowerCase() === text.toLowerCase();
}

function holds(field: TextField, text: string): boolean {
  const { value } = field;
  if (value === text) return true;
  if (value === "" || isInput(field, "password")) return false;
  if (isInput(field, "number", "range")) return text !== "" && Number(value) === Number(text);
  if (isInput(field, "datetime-local")) return Date.parse(value) === Date.parse(text);
  return meansSame(value, text);
}
