// The text that a form control shows. It is not in the DOM tree, so the walker gets it here.

import { observeField } from "../../dom/revision";
import { isSecretField } from "../../dom/secret-fields";
import { isRedacted, REDACTED, stripMarks } from "../../dom/selector-rules";

export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** Written for a secret field, filled or not, so that not even its length leaves the page. */
export const SECRET_FIELD = "[secret field]";

export function isField(element: Element): element is Field {
  return (
    element instanceof HTMLInputElement ||
    element instanceof HTMLTextAreaElement ||
    element instanceof HTMLSelectElement
  );
}

/** The caption of an input that is a button; null for any other field. */
export function inputButtonLabel(field: Field): string | null {
  if (!(field instanceof HTMLInputElement) || !Object.hasOwn(DEFAULT_LABELS, field.type))
    return null;
  return field.hasAttribute("value") ? stripMarks(field.value) : (DEFAULT_LABELS[field.type] ?? "");
}

/** The field's state, in brackets. */
export function fieldText(field: Field, max: number): string {
  if (isSecretField(field)) return SECRET_FIELD;
  observeField(field);
  if (field instanceof HTMLSelectElement && (field.multiple || field.size > 1))
    return listBox(field, max);
  const value = fieldValue(field, max);
  const hint = value === "" && "placeholder" in field ? stripMarks(field.placeholder) : "";
  // Cutting a long hint could leave part of a secret.
  return hint === "" || hint.length > MAX_HINT ? `[${value}]` : `[placeholder: ${hint}]`;
}

const MAX_HINT = 100;

const DEFAULT_LABELS: Record<string, string> = {
  submit: "Submit",
  reset: "Reset",
  button: "",
  image: "",
};

function fieldValue(field: Field, max: number): string {
  if (field instanceof HTMLSelectElement) {
    const [chosen] = field.selectedOptions;
    return chosen ? labelOf(chosen, max) : "";
  }
  if (field instanceof HTMLInputElement) {
    if (field.type === "checkbox" || field.type === "radio") return field.checked ? "x" : " ";
    if (field.type === "file")
      return stripMarks(Array.from(field.files ?? [], (file) => file.name).join(", "));
  }
  return stripMarks(field.value.slice(0, max));
}

/** Unlike a drop-down, a list box shows all its options. */
function listBox(list: HTMLSelectElement, max: number): string {
  let text = "";
  for (const option of list.options) {
    if (text.length > max) break;
    if (getComputedStyle(option).display === "none") continue;
    text += `${text && "\n"}[${option.selected ? "x" : " "}] ${labelOf(option, max)}`;
  }
  return text;
}

function labelOf(option: HTMLOptionElement, max: number): string {
  const hidden = isRedacted(option) || [...option.querySelectorAll("*")].some(isRedacted);
  return hidden ? REDACTED : stripMarks(option.label.slice(0, max));
}
