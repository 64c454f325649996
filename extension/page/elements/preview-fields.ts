// The filled fields that an action would send, as the user is shown them.

import { flatChildren, flatParent } from "../dom/flat-tree";
import { attributeOf, matches, nativeProperty, queryAll } from "../dom/native";
import { isSecretField } from "../dom/secret-fields";
import { isRedacted, matchesSelectorRule, stripMarks } from "../dom/selector-rules";
import { closest, descendants } from "../dom/traversal";
import { isVisible } from "../visibility/visibility";
import { isHidden } from "./dialogs";
import { collapseWhitespace } from "./match-key";
import { fullName, placeholderOf, shortVisibleText } from "./name";
import { proseOf } from "./prose";
import { cleanPageText, NON_TEXT_ELEMENTS } from "./raw-text";
import { visibleElementFor } from "./retarget";
import { acceptsText, checkedState, isDisabled, isEditor, isTextField } from "./roles";
import { ignoringTimers } from "./stable-text";

export interface FilledField {
  element: Element;
  label: string;
  /** Null for a secret field. */
  text: string | null;
  /** `text` with running timers held still. */
  stable: string | null;
  /** It holds text that was written, and not a choice. */
  written: boolean;
}

const FIELD = `input:not([type=hidden i]), textarea, select, iframe, [contenteditable], [role=checkbox],
  [role=radio], [role=switch], [role=combobox]`;
const CHIP = "li, [role=listitem], [role=option], [role=row]";
const CHIP_CLASS = /chip|token|pill|recipient|\btag\b/i;
/** How many wrappers may lie between an input and its chips, or its label. */
const MAX_WRAPPERS = 3;
const MAX_CHIP_TEXT = 10_000;

/** The visible fields in `scope` that hold something, in reading order. */
export function filledFieldsIn(scope: Element): FilledField[] {
  const owned = scope instanceof HTMLFormElement ? nativeProperty(scope, "elements") : [];
  const inside = descendants(scope, (at) => isHidden(at) && !matches(at, FIELD));
  return [...new Set([...inside, ...owned])].flatMap((element) => filledField(element) ?? []);
}

function filledField(element: Element): FilledField | null {
  if (!matches(element, FIELD) || isRedacted(element) || isDisabled(element)) return null;
  const text = visibleElementFor(element) ? contentOf(element) : "";
  if (!/\S/.test(text)) return null;
  const written = acceptsText(element) || element instanceof HTMLIFrameElement;
  const field = { element, label: labelOf(element), written };
  if (isSecretField(element)) return { ...field, text: null, stable: null };
  // Only the page writes to a read-only field, so it alone can hold a timer.
  return {
    ...field,
    text,
    stable: matches(element, "[readonly]") ? stableContentOf(element) : text,
  };
}

function contentOf(element: Element): string {
  if (element instanceof HTMLIFrameElement) {
    const body = element.contentDocument?.body;
    const isShown = body?.isContentEditable && !closest(body, matchesSelectorRule);
    return isShown ? editorText(body) : "";
  }
  if (element instanceof HTMLSelectElement) {
    const chosen = [...element.selectedOptions].filter((option) => !isRedacted(option));
    return chosen.map((option) => cleanPageText(option.label)).join(", ");
  }
  if (isTextField(element)) {
    return [...chipsBefore(element), stripMarks(element.value)].filter(Boolean).join(", ");
  }
  if (isEditor(element)) return editorText(element);
  if (element instanceof HTMLInputElement && element.files) {
    return [...element.files].map(({ name }) => cleanPageText(name)).join(", ");
  }
  if (checkedState(element)) return "checked";
  const isList = matches(element, "[role=combobox]") && queryAll(element, FIELD).length === 0;
  return isList ? stripMarks(shortVisibleText(element)) : "";
}

const stableContentOf = ignoringTimers(contentOf);

/**
 * All that an editor would send, legible or not. It may be in another frame, whose nodes are no
 * instances of this frame's classes.
 */
function editorText(editor: Element): string {
  const textOf = (node: Node): string => {
    if (node.nodeType === Node.TEXT_NODE) return (node as Text).data;
    if (node.nodeType !== Node.ELEMENT_NODE) return "";
    const element = node as Element;
    if (matchesSelectorRule(element) || matches(element, `${NON_TEXT_ELEMENTS}, textarea`))
      return "";
    if (matches(element, "br")) return "\n";
    const text = [...element.childNodes].map(textOf).join("");
    return getComputedStyle(element).display.startsWith("inline") ? text : `\n${text}\n`;
  };
  return stripMarks(textOf(editor))
    .replace(/\n\s*\n/g, "\n")
    .trim();
}

/** The entries that a page has taken out of an input and drawn before it, such as recipients. */
function chipsBefore(input: Element): string[] {
  if (!matches(input, "input")) return [];
  let inner = input;
  for (const wrapper of wrappersOf(input)) {
    const siblings = [...flatChildren(wrapper)].filter((node) => node instanceof Element);
    const chips = siblings.slice(0, siblings.indexOf(inner)).flatMap(chipsIn);
    if (chips.length > 0) return chips;
    inner = wrapper;
  }
  return [];
}

function chipsIn(element: Element): string[] {
  if (matches(element, "label, legend, [role=status], [aria-live]") || !isVisible(element))
    return [];
  const items = [...queryAll(element, CHIP)];
  const chips = items.length > 0 ? items : [element];
  return chips.flatMap((chip) => {
    const text = collapseWhitespace(
      proseOf(chip, { max: MAX_CHIP_TEXT, links: true, stable: false }),
    );
    const isChip =
      matches(chip, CHIP) ||
      CHIP_CLASS.test(attributeOf(chip, "class") ?? "") ||
      queryAll(chip, "button, [role=button]").length === 1 ||
      /^\S+@\S+$/.test(text);
    return isChip && text ? text : [];
  });
}

/** The nearest ancestors that hold no other visible field. */
function wrappersOf(field: Element): Element[] {
  const wrappers: Element[] = [];
  for (let at = flatParent(field); at && wrappers.length < MAX_WRAPPERS; at = flatParent(at)) {
    if (matches(at, "form, dialog, main, body")) break;
    if ([...queryAll(at, FIELD)].some((other) => other !== field && isVisible(other))) break;
    wrappers.push(at);
  }
  return wrappers;
}

function labelOf(field: Element): string {
  const own = stripMarks(fullName(field).text) || placeholderOf(field);
  if (own) return collapseWhitespace(own);
  const [near] = wrappersOf(field).flatMap((wrapper) => [...queryAll(wrapper, "label")]);
  return cleanPageText(
    near ? shortVisibleText(near) : (attributeOf(field, "title") ?? attributeOf(field, "name")),
  );
}
