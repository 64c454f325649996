// Doing what was decided on, to the element that it was decided for.

import type { Action, ActOutcome, DecidedElement, Intent } from "../../shared/wire";
import { sendPrompt } from "../agent/send";
import { focusedElement } from "../elements/dom";
import { PageFault } from "../../shared/fault";
import { check } from "./check";
import { Grip } from "./grip";
import { pressKey } from "./key";
import { click, hover } from "./pointer";
import { scroll } from "./scroll";
import { select } from "./select";
import { type } from "./type";
import { Watch } from "./watch";

/** What an action adds to the signs that every action is watched for. */
export type Report = Partial<Pick<ActOutcome, "changed" | "value" | "checked" | "scroll">>;

/** Checks the element and begins in the caller's task. `stillPinned` throws once the page moved. */
export async function act(
  held: DecidedElement | null,
  action: Action,
  stillPinned: () => void,
): Promise<ActOutcome> {
  const blank = { value: null, checked: null, scroll: null };
  if (action.type === "sendPrompt") {
    await sendPrompt(action.prompt, stillPinned);
    return { ...blank, changed: true, leaving: false, opening: false };
  }
  const grip = held && new Grip(held, intentOf(action), stillPinned);
  const watch = new Watch(grip?.element ?? focusedElement());
  try {
    const report = await perform(grip, action, watch);
    const signs = watch.signs();
    return { ...blank, ...signs, ...report, changed: signs.changed || report.changed === true };
  } catch (error) {
    const understated = error instanceof PageFault && error.acted === "no" && watch.begun;
    throw understated ? new PageFault(error.fault, "unknown") : error;
  } finally {
    watch.end();
  }
}

type ElementAction = Exclude<Action, { type: "sendPrompt" }>;

function perform(grip: Grip | null, action: ElementAction, watch: Watch): Promise<Report> {
  if (action.type === "scroll") return scroll(grip, action.deltaY, watch);
  if (!grip) throw new PageFault({ type: "internal", message: `${action.type} needs an element` });
  switch (action.type) {
    case "click":
      return click(grip, watch);
    case "hover":
      return hover(grip, watch);
    case "type":
      return type(grip, action.text, watch);
    case "select":
      return select(grip, action.value, watch);
    case "check":
      return check(grip, action.checked, watch);
    case "key":
      return pressKey(grip, action.key, watch);
  }
}

function intentOf(action: ElementAction): Intent {
  if (action.type === "key" || action.type === "select") return action;
  return { type: action.type === "hover" || action.type === "scroll" ? "point" : action.type };
}
