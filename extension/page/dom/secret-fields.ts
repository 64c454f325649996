// Which fields hold a password, a one-time code or payment details. Values are never compared
// here: that would let a caller test a guess by typing it into another field.

import { isCodeBox } from "./code-boxes";
import { domCached } from "./dom-cache";
import { attributeOf, matches, parentNodeOf, queryAll, tagOf } from "./native";
import { MAX_HINT, mentionsSecret } from "./secret-words";

/** A field that was secret stays secret, and so does a field that replaces it. */
export function isSecretField(element: Element): boolean {
  if (knownSecrets.has(element)) return true;
  if (!takesValue(element)) return false;
  if (!looksSecret(element) && !replacesSecret(element)) return false;
  remember(element);
  return true;
}

/** Records the password fields before an action or the user switches one to plain text. */
export function rememberPasswordFields(): void {
  let left = MAX_INPUTS;
  for (const field of inputs) {
    if (left-- === 0) return;
    if (field.type === "password" && !knownSecrets.has(field)) remember(field);
  }
}

/** A live collection, which Chrome recomputes only after the page has changed. */
const inputs = document.getElementsByTagName("input");

const MAX_INPUTS = 5000;
const MAX_REMEMBERED = 1000;

const VALUELESS = new Set("button checkbox color file image radio range reset submit".split(" "));

const SECRET_AUTOCOMPLETE =
  /\b(?:(?:current|new)-password|one-time-code|cc-(?:number|csc|exp(?:-month|-year)?))\b/i;

const HAS_LIST =
  "select, [list], [role=combobox], [role=combobox] *, [aria-haspopup=listbox], [aria-autocomplete=list]";

const knownSecrets = new WeakSet<Element>();
/** The ids and names of the secret fields seen in this document. */
const names = new Set<string>();
/** For each parent and grandparent: its latest secret fields, and their index among its fields. */
const positions = new WeakMap<Node, { element: Element; index: number }[]>();

const labels = domCached(() => new Map<ParentNode, Map<string, HTMLLabelElement[]>>());

const TEXT_FIELDS =
  'input:not([type="checkbox"], [type="hidden"], [type="submit"], [type="button"])';

function takesValue(element: Element): boolean {
  if (element instanceof HTMLInputElement) return !VALUELESS.has(element.type);
  if (element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement) return true;
  const editable = attributeOf(element, "contenteditable");
  return editable !== null && editable !== "false";
}

function looksSecret(field: Element): boolean {
  if (field instanceof HTMLInputElement && ["password", "hidden"].includes(field.type)) return true;
  const autocomplete = attributeOf(field, "autocomplete") ?? "";
  // A field with a list says `new-password` to keep the browser's own suggestions off it.
  const onlyStopsAutofill = autocomplete === "new-password" && matches(field, HAS_LIST);
  if (SECRET_AUTOCOMPLETE.test(autocomplete) && !onlyStopsAutofill) return true;
  const masking = getComputedStyle(field).getPropertyValue("-webkit-text-security");
  if (masking !== "" && masking !== "none") return true;
  if (isLabelled(field) || isCodeBox(field, isLabelled)) return true;
  return field instanceof HTMLInputElement && hasRevealButton(field);
}

function isLabelled(field: Element): boolean {
  return hintsOf(field).some(mentionsSecret);
}

function hintsOf(field: Element): (string | null | undefined)[] {
  const hints: (string | null | undefined)[] = [
    "name",
    "id",
    "aria-label",
    "placeholder",
    "title",
  ].map((name) => attributeOf(field, name));
  const root = field.getRootNode() as Document | ShadowRoot;
  for (const id of attributeOf(field, "aria-labelledby")?.split(/\s+/, 8) ?? []) {
    hints.push(field.isConnected ? root.getElementById(id)?.textContent : null);
  }
  const around = field.closest("label");
  for (const label of [...(around ? [around] : []), ...(labelsIn(root).get(field.id) ?? [])])
    hints.push(labelText(label));
  // A label with no `for` attribute, placed just before the field.
  const before = field.previousElementSibling;
  if (before instanceof HTMLLabelElement && !before.control) hints.push(before.textContent);
  // A web component carries the attributes that describe its inner field.
  if (root instanceof ShadowRoot) {
    for (const name of ["type", "name", "label"]) hints.push(attributeOf(root.host, name));
  }
  return hints;
}

/** Labels by their `for` id. `field.labels` would search the whole tree for each field. */
function labelsIn(root: ParentNode): Map<string, HTMLLabelElement[]> {
  let byId = labels().get(root);
  if (byId) return byId;
  labels().set(root, (byId = new Map<string, HTMLLabelElement[]>()));
  for (const label of root.querySelectorAll<HTMLLabelElement>('label[for]:not([for=""])')) {
    const others = byId.get(label.htmlFor) ?? [];
    if (others.length < 8) byId.set(label.htmlFor, [...others, label]);
  }
  return byId;
}

/** A label's text, without the options or default text of a field inside it. */
function labelText(label: HTMLLabelElement): string {
  return Array.from(label.childNodes, (child) =>
    child instanceof HTMLSelectElement || child instanceof HTMLTextAreaElement
      ? ""
      : child.textContent,
  ).join(" ");
}

/** A "Hide password" control beside a single field means that the field shows a password. */
function hasRevealButton(field: HTMLInputElement): boolean {
  if (field.type !== "text") return false;
  for (const container of nearestContainers(field)) {
    if (
      !(container instanceof Element) ||
      tagOf(container) === "body" ||
      container.childElementCount > 8
    )
      break;
    if (fieldsIn(container).length > 1) break;
    for (const control of queryAll(container, 'button, label, [role="button"], [role="switch"]')) {
      const name = control.ariaLabel ?? attributeOf(control, "title") ?? control.textContent;
      if (/\b(?:show|hide|toggle|reveal)\b/i.test(name) && mentionsSecret(name)) return true;
    }
  }
  return false;
}

function replacesSecret(field: Element): boolean {
  if (namesOf(field).some((name) => names.has(name))) return true;
  if (!(field instanceof HTMLInputElement) || field.type !== "text") return false;
  return nearestContainers(field).some((container) =>
    positions.get(container)?.some((former) => {
      // Some pages have a masked and a plain input side by side, and show one at a time.
      if (former.element.isConnected) {
        const adjacent = [field.previousElementSibling, field.nextElementSibling].includes(
          former.element,
        );
        return adjacent && former.element.checkVisibility() !== field.checkVisibility();
      }
      return fieldsIn(container)[former.index] === field;
    }),
  );
}

function fieldsIn(container: ParentNode): Element[] {
  return container instanceof Element
    ? [...queryAll(container, TEXT_FIELDS)]
    : [...container.querySelectorAll(TEXT_FIELDS)];
}

function remember(field: Element): void {
  knownSecrets.add(field);
  // A hidden input often shares its name and parent with the ordinary field that it mirrors.
  if (field instanceof HTMLInputElement && field.type === "hidden") return;
  for (const name of namesOf(field)) if (names.size < MAX_REMEMBERED) names.add(name);
  for (const container of nearestContainers(field)) {
    const position = { element: field, index: fieldsIn(container).indexOf(field) };
    positions.set(container, [...(positions.get(container) ?? []).slice(-7), position]);
  }
}

function namesOf(field: Element): string[] {
  return ["id", "name"].flatMap((key) => {
    const value = attributeOf(field, key);
    return value ? [`${key}=${value.slice(0, MAX_HINT)}`] : [];
  });
}

function nearestContainers(field: Element): ParentNode[] {
  const parent = parentNodeOf(field);
  return [parent, parent && parentNodeOf(parent)].filter((container) => container !== null);
}
