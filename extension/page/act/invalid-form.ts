// Notices that the browser refused to submit a form, which it tells the user only in a bubble.
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#interactively-validate-the-constraints

import { PageFault } from "../../shared/fault";
import type { Validity } from "../../shared/wire";
import { attributeOf, rootOf } from "../dom/native";
import { isSecretField } from "../dom/secret-fields";
import { describe } from "../elements/describe";
import { replacementOf } from "../elements/drawn-controls";
import { activatedBy } from "../elements/effects";
import { cleanPageText } from "../elements/raw-text";
import { visibleElementFor } from "../elements/retarget";
import { type Field, isField } from "../visibility/text/fields";

const PROBLEMS: Validity[] = [
  "customError",
  "badInput",
  "valueMissing",
  "typeMismatch",
  "patternMismatch",
  "tooLong",
  "tooShort",
  "rangeUnderflow",
  "rangeOverflow",
  "stepMismatch",
];
const MAX_MESSAGE = 600;

export class InvalidFormObserver {
  /** The last click or key, whose default action may be a submission. */
  #input: Event | null = null;
  #submitted = false;
  readonly #refused: Field[] = [];

  constructor(
    private readonly subject: Element,
    signal: AbortSignal,
  ) {
    const [root, options] = [rootOf(subject), { capture: true, signal }];
    for (const type of ["click", "keydown", "keypress"]) {
      root.addEventListener(type, (event) => (this.#input = event), options);
    }
    root.addEventListener("invalid", this.#noteInvalid, options);
    root.addEventListener("submit", () => (this.#submitted = true), options);
  }

  /** Throws `invalidForm` if the submission that the action started was blocked. */
  check(): void {
    const [first] = this.#refused;
    if (!first?.form || this.#submitted) return;
    const shown = (field: Field): Element | null =>
      visibleElementFor(field) ? field : replacementOf(field);
    const field = this.#refused.find(shown) ?? first;
    const element = shown(field);
    // Which check a secret or unseen value fails would say something about that value.
    const isTold = element !== null && !isSecretField(field);
    const problem = PROBLEMS.find((name) => isTold && field.validity[name]) ?? "customError";
    throw new PageFault({
      type: "invalidForm",
      field: describe(element ?? first.form),
      problem,
      message: isTold ? pageMessage(field, problem) : null,
    });
  }

  /** A script's own `checkValidity` fires this too, so only a default action's events count. */
  readonly #noteInvalid = ({ isTrusted, target }: Event): void => {
    const input = this.#input;
    if (!isTrusted || input?.eventPhase !== Event.NONE || input.defaultPrevented) return;
    const actor = activatedBy(this.subject) ?? this.subject;
    const form = isField(actor) || actor instanceof HTMLButtonElement ? actor.form : null;
    if (target instanceof Element && isField(target) && target.form === form) {
      this.#refused.push(target);
    }
  };
}

function pageMessage(field: Field, problem: Validity): string | null {
  const title = problem === "patternMismatch" ? attributeOf(field, "title") : null;
  const message = problem === "customError" ? field.validationMessage : title;
  return cleanPageText(message).slice(0, MAX_MESSAGE) || null;
}
