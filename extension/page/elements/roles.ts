// An element's role and state. Implicit roles follow https://www.w3.org/TR/html-aam-1.0/.

import { domCached } from "../dom/dom-cache";
import { flatParent } from "../dom/flat-tree";
import { attributeOf, isRootOrBody, matches, nativeProperty } from "../dom/native";
import { closest, isWithin } from "../dom/traversal";
import { hasEditContext } from "./editor-input";

export type TextField = HTMLInputElement | HTMLTextAreaElement;

const WIDGET_ROLES = words(`button checkbox combobox link listbox menuitem menuitemcheckbox
  menuitemradio option radio searchbox slider spinbutton switch tab textbox treeitem`);

/** Only these and the widget roles are reported, so that `role` cannot carry arbitrary text. */
const OTHER_ROLES = words(`alert alertdialog application article banner cell columnheader
  complementary dialog document feed form grid gridcell group heading img list listitem log main
  menu menubar navigation radiogroup region row rowheader search status table tablist tabpanel
  toolbar tooltip tree treegrid`);

const TAG_ROLES = pairs(`article:article aside:complementary body:document button:button
  dialog:dialog fieldset:group form:form h1:heading h2:heading h3:heading h4:heading h5:heading
  h6:heading iframe:frame img:img li:listitem main:main nav:navigation ol:list option:option
  p:paragraph section:region summary:button table:table td:cell textarea:textbox th:columnheader
  tr:row ul:list`);

const INPUT_ROLES = pairs(`button:button checkbox:checkbox file:button image:button
  number:spinbutton radio:radio range:slider reset:button search:searchbox submit:button`);

const CHECKABLE_ROLES = words("checkbox menuitemcheckbox menuitemradio radio switch");
const UNTYPED_INPUTS = words("button checkbox file hidden image radio reset submit");
const LINK = "a[*|href], area[href]";
const NATIVE = `${LINK}, button, input:not([type=hidden i]), select, textarea, details > summary`;

export function roleOf(element: Element): string {
  const explicit = explicitRole(element);
  if (explicit) return explicit;
  if (element instanceof HTMLInputElement) {
    return INPUT_ROLES.get(element.type) ?? (element.list ? "combobox" : "textbox");
  }
  if (element instanceof HTMLSelectElement) {
    return element.multiple || element.size > 1 ? "listbox" : "combobox";
  }
  if (isLink(element)) return "link";
  if (isEditor(element)) return "textbox";
  return TAG_ROLES.get(nativeProperty(element, "localName")) ?? "generic";
}

/** A native control, an editor, or an element with a widget's role. */
export function isControl(element: Element): boolean {
  if (!matches(element, `${NATIVE}, [role], [contenteditable], body, canvas td`))
    return hasEditContext(element);
  // A grid that is drawn on a canvas can be operated only through its fallback cells.
  if (matches(element, "canvas [role=grid] :is(td, [role=gridcell])")) return true;
  return (
    matches(element, NATIVE) || WIDGET_ROLES.has(explicitRole(element) ?? "") || isEditor(element)
  );
}

/** Whether it appears to have a click handler. The isolated world cannot see event listeners. */
export function hasClickHandlerHint(element: Element): boolean {
  if (isRootOrBody(element) || (element instanceof HTMLLabelElement && element.control))
    return false;
  if (matches(element, "[onclick], [onmousedown], [tabindex]:not([tabindex^='-'])")) return true;
  if (getComputedStyle(element).cursor !== "pointer") return false;
  const parent = flatParent(element);
  return !parent || getComputedStyle(parent).cursor !== "pointer";
}

export function isClickable(element: Element): boolean {
  return isControl(element) || hasClickHandlerHint(element);
}

/** A link that a click follows. In an editor, a click only places the caret. */
export function isLink(element: Element): boolean {
  return matches(element, LINK) && !isEditable(element);
}

/** An input or textarea that holds what a person types or picks: text, a date, a number. */
export function isTextField(element: Element): element is TextField {
  if (element instanceof HTMLInputElement) return !UNTYPED_INPUTS.has(element.type);
  return element instanceof HTMLTextAreaElement;
}

/**
 * Whether it is an editing host.
 * https://html.spec.whatwg.org/multipage/interaction.html#editing-host
 */
export function isEditor(element: Element): element is HTMLElement {
  if (hasEditContext(element)) return true;
  if (!isEditable(element) || element instanceof HTMLHtmlElement) return false;
  const parent = nativeProperty(element, "parentElement");
  return element instanceof HTMLBodyElement || !parent || !isEditable(parent);
}

export function acceptsText(element: Element): boolean {
  return isTextField(element) || isEditor(element);
}

export function acceptsChoice(element: Element): boolean {
  return (
    element instanceof HTMLSelectElement ||
    ["combobox", "listbox"].includes(roleOf(element)) ||
    attributeOf(element, "aria-haspopup") === "listbox"
  );
}

/** A scripted slider or spin button, which holds a number and is set by keys. */
export function isStepper(element: Element): boolean {
  return !isTextField(element) && ["slider", "spinbutton"].includes(roleOf(element));
}

/** The canvas whose fallback content the element is. */
export function canvasAround(element: Element): Element | null {
  return matches(element, "canvas *") ? Element.prototype.closest.call(element, "canvas") : null;
}

export function isInput(element: Element, ...types: string[]): boolean {
  return element instanceof HTMLInputElement && types.includes(element.type);
}

/** Null for an element that cannot be checked. A mixed state counts as unchecked. */
export function checkedState(element: Element): boolean | null {
  if (element instanceof HTMLInputElement && isInput(element, "checkbox", "radio")) {
    return element.checked;
  }
  if (CHECKABLE_ROLES.has(roleOf(element))) return attributeOf(element, "aria-checked") === "true";
  const pressed = attributeOf(element, "aria-pressed");
  return pressed === null ? null : pressed === "true";
}

export function isDisabled(element: Element): boolean {
  const disabled = ":disabled:not(fieldset), [aria-disabled=true i]";
  return closest(element, (at) => matches(at, disabled)) !== null;
}

export function isReadOnly(element: Element): boolean {
  if (isTextField(element) && element.readOnly) return true;
  return attributeOf(element, "aria-readonly") === "true";
}

/**
 * Whether it is under `inert`, or outside an open modal dialog.
 * https://html.spec.whatwg.org/multipage/interaction.html#inert-subtrees
 */
export function isInert(element: Element): boolean {
  const modals = openModals();
  if (modals.length > 0 && !modals.some((modal) => isWithin(element, modal))) return true;
  const nearest = closest(element, (at) => matches(at, "[inert], dialog:modal"));
  return nearest !== null && attributeOf(nearest, "inert") !== null;
}

const openModals = domCached(() => [...document.querySelectorAll("dialog:modal")]);

function isEditable(element: Element): boolean {
  return element instanceof HTMLElement && nativeProperty(element, "isContentEditable");
}

function explicitRole(element: Element): string | undefined {
  const roles = attributeOf(element, "role")?.toLowerCase().split(/\s+/);
  return roles?.find((role) => WIDGET_ROLES.has(role) || OTHER_ROLES.has(role));
}

function words(list: string): Set<string> {
  return new Set(list.split(/\s+/));
}

function pairs(list: string): Map<string, string> {
  return new Map(list.split(/\s+/).map((pair) => pair.split(":") as [string, string]));
}
