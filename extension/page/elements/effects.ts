// What a click or a key would really do: the facts that the policy decides on.

import type { Destination, Effects, Facts, Gesture, Intent, Key } from "../../shared/wire";
import { cachedPerNode } from "../dom/dom-cache";
import { flatParent } from "../dom/flat-tree";
import { attributeOf, idReferences, matches, rootOf } from "../dom/native";
import { isSecretField } from "../dom/secret-fields";
import { closest, inclusiveAncestors, isWithin } from "../dom/traversal";
import { compactKey, spellingsOf } from "./match-key";
import { fullName, visibleLabels } from "./name";
import { matchingOptions } from "./options";
import {
  acceptsChoice,
  acceptsText,
  isClickable,
  isControl,
  isInput,
  isLink,
  isTextField,
  roleOf,
} from "./roles";
import { isScriptAddress, scriptIn } from "./script-address";
import { ignoringTimers, maskTimersInName } from "./stable-text";

export type Submitter = HTMLButtonElement | HTMLInputElement;

/** What the browser does for a key that the page does not cancel. */
export type KeyDefault =
  { type: "click"; control: Element } | { type: "submit"; form: HTMLFormElement };

export const PLAIN_CLICK = {
  type: "click",
  gesture: { double: false, right: false, ctrl: false, alt: false, shift: false, meta: false },
} as const;

const XLINK = "http://www.w3.org/1999/xlink";

export function effectsOf(element: Element, intent: Intent): Effects {
  const on = factsOf(element);
  if (intent.type === "key") return keyEffects(element, on, intent.key);
  if (intent.type === "select" && element instanceof HTMLSelectElement) {
    const [option] = matchingOptions(element, intent.value);
    const chosen = option && {
      role: "option",
      name: option.label,
      stableName: option.label,
      secret: false,
      submits: false,
      script: false,
    };
    return { on, activates: chosen ?? null, destination: null };
  }
  if (intent.type === "drag") return withoutActivation(clickEffects(element).facts);
  const opens = intent.type === "select" && acceptsChoice(element);
  if (intent.type !== "click" && intent.type !== "check" && !opens) {
    return { on, activates: null, destination: null };
  }
  if (intent.type === "click") return gestureEffects(element, intent.gesture);
  const { facts, destination } = clickEffects(element);
  return { on: facts, activates: opens ? facts : null, destination };
}

/** The accessible name, then the visible label if it says something else. */
export function nameWithLabels(element: Element): string {
  return joinNames([fullName(element).text, ...visibleLabels(element)]);
}

const stableNameOf = ignoringTimers((element) => {
  const names = [fullName(element).text, ...visibleLabels(element)];
  return spellingsOf(joinNames(names.map((name) => maskTimersInName(element, name)))).join(" ");
});

export const factsOf = cachedPerNode((element): Facts => ({
  role: roleOf(element),
  name: spellingsOf(nameWithLabels(element)).join(" "),
  stableName: stableNameOf(element),
  secret: isSecretField(element),
  submits: false,
  script: false,
}));

/**
 * The element whose activation behaviour a click on this one triggers. A click bubbles, so a plain
 * button inside a link follows the link.
 * https://dom.spec.whatwg.org/#eventtarget-activation-behavior
 */
export function activatedBy(element: Element): Element | null {
  let labelsApply = true;
  for (const at of inclusiveAncestors(element)) {
    if (isLink(at) || formSubmittedBy(at) || isInput(at, "checkbox", "radio", "file")) return at;
    if (at instanceof HTMLLabelElement && labelsApply && at.control) {
      if (!isWithin(element, at.control)) return activatedBy(at.control) ?? at.control;
    }
    if (matches(at, "button, input, select, textarea, details, label")) labelsApply = false;
  }
  return null;
}

export function keyDefault(element: Element, key: Key): KeyDefault | null {
  if (key.ctrl || key.alt || key.meta) return null;
  const pressable =
    matches(element, "button, summary") || isInput(element, "button", "submit", "reset", "image");
  const click = { type: "click", control: element } as const;
  if (key.key === " ") {
    return pressable || isInput(element, "checkbox", "radio", "file") ? click : null;
  }
  if (key.key !== "Enter") return null;
  if (pressable || isLink(element) || isInput(element, "file")) return click;
  return element instanceof HTMLInputElement && element.form
    ? implicitSubmission(element.form)
    : null;
}

/** What the key activates, by the browser's default action or by a common scripted one. */
export function keyActivation(element: Element, key: Key): KeyDefault | null {
  return keyDefault(element, key) ?? scriptedDefault(element, key);
}

/** The absolute URL of a link, of any scheme. */
export function hrefOf(element: Element): string | null {
  if (!isLink(element)) return null;
  return absolute(attributeOf(element, "href") ?? element.getAttributeNS(XLINK, "href") ?? "");
}

export function linkDestination(link: Element): Destination | null {
  const download = attributeOf(link, "download") !== null;
  return destination(hrefOf(link), false, download);
}

export function formDestination(form: Element, submitter: Element | null): Destination | null {
  const post = formSetting(form, submitter, "method")?.toLowerCase() === "post";
  return destination(formAction(form, submitter), post, false);
}

/** The absolute URL that a form is sent to, of any scheme. A dialog's form has none. */
export function formAction(form: Element, submitter: Element | null): string | null {
  if (formSetting(form, submitter, "method")?.toLowerCase() === "dialog") return null;
  const action = formSetting(form, submitter, "action")?.trim();
  return action ? absolute(action) : document.URL;
}

/** The `javascript:` address that the action would run, if it is one that does something. */
export function scriptOf(element: Element, intent: Intent): string | null {
  const { on, activates } = effectsOf(element, intent);
  if (!on.script && !activates?.script) return null;
  const result = intent.type === "key" ? keyActivation(element, intent.key) : null;
  if (result?.type === "submit") return scriptIn(formAction(result.form, null));
  return scriptClickedBy(result?.control ?? element);
}

/**
 * One of a form's attributes, or the submitter's override such as `formaction`.
 * https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#attributes-for-form-submission
 */
export function formSetting(form: Element, submitter: Element | null, name: string): string | null {
  return (submitter && attributeOf(submitter, `form${name}`)) ?? attributeOf(form, name);
}

function clickEffects(element: Element): { facts: Facts; destination: Destination | null } {
  const activated = activatedBy(element);
  const form = activated && formSubmittedBy(activated);
  // A click also reaches the clickable around the element, so that name is included. Around a
  // control only a button counts, because a clickable row's text does not describe the control.
  const whole = closest(flatParent(element), isControl(element) ? isButton : isClickable);
  const others = [activated, whole].flatMap((other) => (other && other !== element ? other : []));
  const own = factsOf(element);
  const all = [own, ...others.map(factsOf)];
  const name = joinNames(all.map((facts) => facts.name));
  // Not `joinNames`: whether one stable name contains another can depend on when each was taken.
  const stableName = all.map((facts) => facts.stableName).join(" ");
  return {
    facts: withScript(
      { ...own, name, stableName, submits: form !== null },
      scriptClickedBy(element),
    ),
    destination: form ? formDestination(form, activated) : activated && linkDestination(activated),
  };
}

function scriptClickedBy(element: Element): string | null {
  const activated = activatedBy(element);
  const form = activated && formSubmittedBy(activated);
  return scriptIn(form ? formAction(form, activated) : activated && hrefOf(activated));
}

/** A decision and an approval rest on `stableName`, so the address in it binds them to that script. */
function withScript(facts: Facts, script: string | null): Facts {
  return script ? { ...facts, script: true, stableName: `${facts.stableName} ${script}` } : facts;
}

function gestureEffects(element: Element, { right, alt }: Gesture): Effects {
  const { facts, destination } = clickEffects(element);
  if (right) return withoutActivation(facts);
  const saves = alt && destination && !facts.submits;
  return {
    on: facts,
    activates: null,
    destination: saves ? { ...destination, download: true } : destination,
  };
}

/** A right click or a drag reaches the same handlers as a click, but follows no link or form. */
function withoutActivation(facts: Facts): Effects {
  return { on: { ...facts, submits: false, script: false }, activates: null, destination: null };
}

function isButton(element: Element): boolean {
  return matches(element, "button, [role=button]");
}

function keyEffects(element: Element, on: Facts, key: Key): Effects {
  const result = keyActivation(element, key);
  if (!result) return { on, activates: null, destination: null };
  if (result.type === "submit") {
    return {
      on: { ...on, submits: true },
      activates: withScript({ ...on, submits: true }, scriptIn(formAction(result.form, null))),
      destination: formDestination(result.form, null),
    };
  }
  const { facts, destination } = clickEffects(result.control);
  return { on: { ...on, submits: facts.submits }, activates: facts, destination };
}

/** What pages commonly do for a key that has no default action in the browser. */
function scriptedDefault(element: Element, key: Key): KeyDefault | null {
  const multiline = acceptsText(element) && !(element instanceof HTMLInputElement);
  const modified = key.ctrl || key.meta || key.alt;
  const activates =
    key.key === "Enter"
      ? !(multiline && key.shift && !modified)
      : key.key === " " && !acceptsText(element) && isClickable(element);
  if (!activates) return null;
  if (key.key === "Enter" && modified && acceptsText(element)) {
    const form = isTextField(element) ? element.form : element.closest("form");
    const submission = form && implicitSubmission(form);
    if (submission) return submission;
  }
  const [highlighted] = idReferences(element, "aria-activedescendant");
  return { type: "click", control: highlighted ?? element };
}

/** https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission */
function implicitSubmission(form: HTMLFormElement): KeyDefault | null {
  const owned = [...rootOf(form).querySelectorAll<Submitter>("button, input")].filter(
    (control) => control.form === form,
  );
  const button = owned.find((control) => formSubmittedBy(control));
  if (button) return matches(button, ":disabled") ? null : { type: "click", control: button };
  const blocking = owned.filter((field) => isTextField(field) && !isInput(field, "range", "color"));
  return blocking.length <= 1 ? { type: "submit", form } : null;
}

function formSubmittedBy(element: Element): HTMLFormElement | null {
  if (!(element instanceof HTMLButtonElement || element instanceof HTMLInputElement)) return null;
  return element.type === "submit" || element.type === "image" ? element.form : null;
}

function destination(url: string | null, post: boolean, download: boolean): Destination | null {
  return url === null || isScriptAddress(url) ? null : { url, post, download };
}

function absolute(url: string): string | null {
  return URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href : null;
}

function joinNames(names: string[]): string {
  return names.reduce((all, name) =>
    compactKey(all).includes(compactKey(name)) ? all : `${all} ${name}`.trim(),
  );
}
