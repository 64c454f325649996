// Builds the `ElementInfo` that is reported for an element.

import type { ElementInfo, Excerpt, Flag, Intent, Key } from "../../shared/wire";
import { cachedPerNode } from "../dom/dom-cache";
import { attributeOf, isRootOrBody, matches } from "../dom/native";
import { isSandboxed } from "../dom/sandbox";
import { isSecretField } from "../dom/secret-fields";
import { isRedacted, REDACTED, stripMarks } from "../dom/selector-rules";
import { focusedElement } from "../dom/traversal";
import { excerptInPlaceOf, excerptOf } from "../visibility/text/excerpt";
import { isVisible } from "../visibility/visibility";
import { shownChoices } from "./choices";
import { editorDrawing } from "./editor-input";
import { contentsAroundInsertion, shownContents } from "./editor-text";
import { hrefOf } from "./effects";
import { handleOf } from "./handles";
import { compactKey } from "./match-key";
import { shortVisibleText } from "./name";
import { labelFor, offeredOptions } from "./options";
import { cleanPageText } from "./raw-text";
import {
  acceptsChoice,
  checkedState,
  isDisabled,
  isEditor,
  isReadOnly,
  isTextField,
  roleOf,
} from "./roles";
import { contextOf, nearbyText } from "./row";
import { segmentsOf } from "./segments";
import { shownName } from "./shown-name";

const MAX_NEARBY = 160;
const MAX_VALUE = 200;
const MAX_OPTION = 100;
const MAX_OPTIONS = 25;
/**
 * How much of a value is gathered beyond what is shown, so that the sanitizer sees a whole secret.
 */
const OVERRUN = 400;

export function describe(element: Element): ElementInfo {
  const name = shownName(element);
  return {
    handle: handleOf(element),
    role: roleOf(element),
    name: excerptOf(element, name.text, name.shown),
    nearby: nearbyOf(element, name.text),
    value: valueOf(element),
    href: hrefOf(element),
    options:
      element instanceof HTMLSelectElement
        ? offeredOptions(element)
            .slice(0, MAX_OPTIONS)
            .map((option) => excerptOf(element, cleanPageText(option.label), MAX_OPTION))
        : [],
    checked: checkedState(element),
    expanded: expandedState(element),
    flags: flagsOf(element),
  };
}

/** A field's value as a person sees it. Never a secret or hidden field's. */
export function valueOf(element: Element): Excerpt | null {
  if (isSecretField(element) || isRedacted(element)) return null;
  const value = shownValue(element);
  if (value === null) return null;
  return excerptOf(
    editorDrawing(element) ?? element,
    value.slice(0, MAX_VALUE + OVERRUN),
    MAX_VALUE,
  );
}

/**
 * The text that the action could edit, or the option label that it would look for. The host refuses
 * an action that could split a secret or test a guess at one.
 */
export function touchedText(element: Element, intent: Intent): Excerpt | null {
  if (intent.type === "select") return excerptInPlaceOf(element, labelFor(element, intent.value));
  const edits = intent.type === "type" || (intent.type === "key" && isEdit(element, intent.key));
  if (!edits || isSecretField(element)) return null;
  const inserts = intent.type === "type" && intent.mode !== "replace";
  // Replacing the whole text is a risk only if the text is short enough to be part of a secret.
  const max = intent.type === "type" && !inserts ? MAX_VALUE + 1 : Infinity;
  const drawing = editorDrawing(element);
  let text = "";
  if (isTextField(element) && !drawing) text = element.value;
  else if (isTextField(element) || isEditor(element)) {
    text = inserts ? contentsAroundInsertion(element) : shownContents(element, max);
  }
  return text && text.length < max ? excerptOf(drawing ?? element, text, max) : null;
}

function isEdit(element: Element, { key, alt }: Key): boolean {
  const moves = !alt && /^(?:Arrow.+|Page.+|Home|End|Tab|Escape)$/.test(key);
  return !moves && !(key === "Enter" && element instanceof HTMLInputElement);
}

function shownValue(element: Element): string | null {
  if (element instanceof HTMLSelectElement) {
    const label = (option: HTMLOptionElement): string =>
      isRedacted(option) ? REDACTED : cleanPageText(option.label);
    return [...element.selectedOptions].map(label).join(", ");
  }
  if (isEditor(element) || editorDrawing(element))
    return shownContents(element, MAX_VALUE + OVERRUN);
  if (isTextField(element)) {
    const chips = acceptsChoice(element) && element.value === "" ? shownChoices(element) : [];
    if (chips.length > 0) return chips.join(", ");
    return isVisible(element) || element.type === "range" ? stripMarks(element.value) : null;
  }
  if (segmentsOf(element)) return shortVisibleText(element);
  if (matches(element, "[role=slider], [role=spinbutton]")) {
    const now = Number.parseFloat(attributeOf(element, "aria-valuenow") ?? "");
    return Number.isFinite(now) ? String(now) : null;
  }
  return acceptsChoice(element) && roleOf(element) !== "listbox"
    ? shownChoices(element).join(", ")
    : null;
}

function nearbyOf(element: Element, name: string): Excerpt | null {
  const context = contextOf(element);
  const text = context ? compactKey(nearbyText(context)) : "";
  return context && text && text !== compactKey(name) ? excerptOfContext(context) : null;
}

const excerptOfContext = cachedPerNode((context) =>
  excerptOf(context, nearbyText(context), MAX_NEARBY),
);

function expandedState(element: Element): boolean | null {
  if (matches(element, "details > summary")) return matches(element, "[open] > summary");
  const expanded = attributeOf(element, "aria-expanded");
  return expanded === null ? null : expanded === "true";
}

function flagsOf(element: Element): Flag[] {
  const states: [Flag, boolean][] = [
    ["disabled", isDisabled(element)],
    ["readOnly", isReadOnly(element)],
    ["required", matches(element, ":required, [aria-required=true]")],
    ["selected", matches(element, "[aria-selected=true]")],
    ["focused", hasFocus(element)],
    ["secret", isSecretField(element)],
    ["sandboxed", isSandboxed()],
  ];
  return states.filter(([, holds]) => holds).map(([flag]) => flag);
}

/**
 * A frame's body is its active element by default, so that alone does not mean it has the focus.
 */
function hasFocus(element: Element): boolean {
  if (element !== focusedElement()) return false;
  if (!isRootOrBody(element) || document.hasFocus()) return true;
  return isEditor(element) && getSelection()?.type !== "None";
}
