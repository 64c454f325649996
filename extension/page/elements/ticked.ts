// The boxes and options in a form that are chosen now and were not at first.

import { cachedPerNode } from "../dom/dom-cache";
import { matches, nativeProperty } from "../dom/native";
import { isSecretField } from "../dom/secret-fields";
import { isRedacted } from "../dom/selector-rules";
import { descendants } from "../dom/traversal";
import { nameWithLabels } from "./effects";
import { shortVisibleText } from "./name";
import { cleanPageText } from "./raw-text";
import { checkedState } from "./roles";

const CHOICE = `select, input[type=checkbox i], input[type=radio i], [role=checkbox], [role=radio],
  [role=switch], [role=combobox]:not(input)`;

/** A chosen box or option, or the text that a scripted list shows. */
type Choice = Element | string;

/** Kept, because a scripted control has no default, and some libraries rewrite a native one's. */
const firstChoices = new WeakMap<Element, Choice[]>();

/** Call it before an action can change the controls in `scope`. */
export function rememberChoices(scope: Element): void {
  for (const control of controlsIn(scope)) firstChoicesOf(control);
}

export const tickedIn = cachedPerNode((scope): string[] =>
  controlsIn(scope)
    .filter((control) => !isRedacted(control) && !isSecretField(control))
    .flatMap((control) => {
      const first = firstChoicesOf(control);
      return choicesOf(control).filter((choice) => !first.includes(choice));
    })
    .map(labelOf),
);

function controlsIn(scope: Element): Element[] {
  const owned = scope instanceof HTMLFormElement ? nativeProperty(scope, "elements") : [];
  return [...new Set([...descendants(scope), ...owned])].filter((at) => matches(at, CHOICE));
}

function choicesOf(control: Element): Choice[] {
  if (control instanceof HTMLSelectElement) return [...control.selectedOptions];
  const checked = checkedState(control);
  if (checked === null) return [shortVisibleText(control)];
  return checked ? [control] : [];
}

function firstChoicesOf(control: Element): Choice[] {
  const first = firstChoices.get(control) ?? defaultChoicesOf(control);
  firstChoices.set(control, first);
  return first;
}

function defaultChoicesOf(control: Element): Choice[] {
  if (control instanceof HTMLInputElement) return control.defaultChecked ? [control] : [];
  if (!(control instanceof HTMLSelectElement)) return choicesOf(control);
  const options = [...control.options];
  const marked = options.filter((option) => option.defaultSelected);
  if (marked.length > 0 || control.multiple || control.size > 1) return marked;
  return options.filter((option) => !option.disabled).slice(0, 1);
}

function labelOf(choice: Choice): string {
  if (typeof choice === "string") return choice;
  if (isRedacted(choice)) return "";
  return choice instanceof HTMLOptionElement ? cleanPageText(choice.label) : nameWithLabels(choice);
}
