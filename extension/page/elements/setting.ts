// The facts around a pressed control that say what it does: its dialog, and its form's heading and
// choices. Only the policy gets them, and they are no part of a fingerprint or a listing.

import type { Effects, Facts, Intent, Setting } from "../../shared/wire";
import { matches } from "../dom/native";
import { closest, descendants } from "../dom/traversal";
import { truncate } from "../visibility/text/truncate";
import { isButtonLike, isPlainLink, isToggle } from "./buttons";
import { openerOf } from "./dialog-openers";
import { declaredTitleOf, dialogAround, FOR_POLICY, isHidden, stableQuestionOf } from "./dialogs";
import { activatedBy, effectsOf, keyActivation, type Submitter } from "./effects";
import { collapseWhitespace } from "./match-key";
import { proseOf } from "./prose";
import { isClickable, isControl, isLink, isTextField, roleOf } from "./roles";
import { HEADING, headingBefore } from "./row";
import { ignoringTimers } from "./stable-text";
import { tickedIn } from "./ticked";

/** What a click or a key presses. */
export interface Press {
  control: Element;
  /** The form that it submits. */
  form: HTMLFormElement | null;
  link: boolean;
}

const CONTROL_GROUP = "[role=toolbar], [role=tablist], [role=menu], [role=menubar], [role=listbox]";
const MAX_TICKED = 2000;

/** `effectsOf`, with `link` and `setting` for a click or a key. */
export function effectsInSetting(element: Element, intent: Intent): Effects {
  const effects = effectsOf(element, intent);
  const press = pressOf(element, intent, effects);
  if (!press) return effects;
  const setting = settingOf(press, intent);
  const extend = (facts: Facts): Facts => ({
    ...facts,
    link: press.link,
    ...(setting && { setting }),
  });
  const { on, activates } = effects;
  return { ...effects, on: extend(on), activates: activates && extend(activates) };
}

export function pressOf(element: Element, intent: Intent, effects: Effects): Press | null {
  const activation = intent.type === "key" ? keyActivation(element, intent.key) : null;
  if (activation?.type === "submit")
    return { control: element, form: activation.form, link: false };
  const pressed = intent.type === "click" ? element : activation?.control;
  if (!pressed) return null;
  const activated = activatedBy(pressed);
  const control = activated ?? closest(pressed, isClickable) ?? pressed;
  const { on, destination } = effects;
  const link =
    destination !== null &&
    isPlainLink(control, destination.url) &&
    closest(pressed, (at) => at === control || isControl(at)) === control;
  return { control, form: on.submits ? (control as Submitter).form : null, link };
}

function settingOf({ control, form, link }: Press, intent: Intent): Setting | null {
  const isButton = !link && isAnswer(control);
  // Enter in a dialog's field, or on the dialog itself, commonly stands for its default button.
  const mayAnswer = intent.type === "key" && intent.key.key === "Enter" && takesEnter(control);
  const dialog = isButton || mayAnswer || form ? dialogAnsweredBy(control) : null;
  const scope = form ?? dialog;
  if (!scope) return null;
  const ticked = collapseWhitespace(tickedIn(scope).filter(Boolean).join("; "));
  return {
    dialog: dialog ? collapseWhitespace(stableQuestionOf(dialog)) : "",
    heading: form ? collapseWhitespace(headingOf(form)) : "",
    ticked: truncate(ticked, MAX_TICKED),
    openedBy: dialog && isButton ? openerOf(dialog) : null,
  };
}

function isAnswer(control: Element): boolean {
  if (isToggle(control)) return false;
  if (isButtonLike(control) || isLink(control)) return true;
  return roleOf(control) === "generic" && isClickable(control);
}

function takesEnter(control: Element): boolean {
  const isLine = isTextField(control) && matches(control, "input") && roleOf(control) === "textbox";
  return isLine || dialogAround(control) === control;
}

function dialogAnsweredBy(control: Element): Element | null {
  const dialog = dialogAround(control);
  const nearest = closest(control, (at) => at === dialog || matches(at, CONTROL_GROUP));
  return nearest === dialog ? dialog : null;
}

const headingOf = ignoringTimers((form) => {
  const declared = declaredTitleOf(form, FOR_POLICY);
  const heading = declared ? null : (leadingHeading(form) ?? headingBefore(form));
  return heading ? proseOf(heading, { ...FOR_POLICY, links: true }) : declared;
});

/** A heading after the first control is only that of a section. */
function leadingHeading(form: Element): Element | null {
  for (const element of descendants(form, isHidden)) {
    if (matches(element, HEADING)) return element;
    if (isControl(element) && !isLink(element)) break;
  }
  return null;
}
