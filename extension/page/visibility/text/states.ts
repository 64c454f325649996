// The state that a control shows. https://www.w3.org/TR/wai-aria-1.2/#state_prop_def

import { MARK } from "../../../shared/wire";
import { labelsOf } from "../../dom/labels";
import { attributeOf, isCssVisible, matches } from "../../dom/native";
import { isSecretField } from "../../dom/secret-fields";
import { isRedacted } from "../../dom/selector-rules";
import { pictureBox } from "../pictures";
import { overlaps } from "../rect";
import type { RenderState } from "../render-state";
import { isVisible } from "../visibility";

/** The marks for the element's states. `hasAria` is false if it has no `aria-` attribute. */
export function stateMarks({ element, tag, parent }: RenderState, hasAria: boolean): string {
  const isControl = CONTROLS.has(tag);
  if (!hasAria && !isControl && tag !== "summary") return "";
  const aria = (name: string): string =>
    (hasAria && attributeOf(element, `aria-${name}`)?.toLowerCase()) || "";
  const isSet = (name: string): boolean => !["", "false", "undefined"].includes(aria(name));
  const details = tag === "summary" && parent?.element;
  const expanded = details instanceof HTMLDetailsElement ? String(details.open) : aria("expanded");
  // Whether a secret passes a field's own checks would say something about the secret.
  const failsChecks = isControl && matches(element, ":user-invalid") && !isSecretField(element);
  const isDisabled = aria("disabled") === "true" || (isControl && matches(element, ":disabled"));
  return (
    (aria("selected") === "true" ? MARK.selected : "") +
    (isSet("current") ? MARK.current : "") +
    (expanded === "true" ? MARK.expanded : expanded === "false" ? MARK.collapsed : "") +
    (aria("pressed") === "true" ? MARK.pressed : "") +
    (isSet("invalid") || failsChecks ? MARK.invalid : "") +
    (isDisabled ? MARK.disabled : "")
  );
}

/** `[x]` or the like, for an element that has the role of a checkbox, switch or radio button. */
export function ariaCheckbox(element: Element): string | null {
  if (!CHECKABLE_ROLE.test(attributeOf(element, "role") ?? "")) return null;
  const checked = attributeOf(element, "aria-checked");
  return checked === "true" ? "[x]" : checked === "mixed" ? "[-]" : "[ ]";
}

/** Whether this is an unseen checkbox or radio button that the page draws in its own way. */
export function isRestyledCheckbox(state: RenderState): boolean {
  const { element, parent } = state;
  if (!(element instanceof HTMLInputElement) || !/^(?:checkbox|radio)$/.test(element.type))
    return false;
  if (isRedacted(element) || element.ariaHidden === "true") return false;
  if (labelsOf(element).some((label) => isVisible(label))) return true;
  // A transparent control laid over its own picture.
  if (!parent || !isCssVisible(element) || parent.box.height > state.box.height * 4) return false;
  return overlaps(state.box, parent.box, 5, 5) && pictureBox(parent) !== null;
}

const CONTROLS = new Set(["button", "input", "select", "textarea"]);
const CHECKABLE_ROLE = /^(?:switch|(?:menuitem)?(?:checkbox|radio))$/;
