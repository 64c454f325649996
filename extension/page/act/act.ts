// Performs an authorized action on the element that it was authorized for.

import { PageFault } from "../../shared/fault";
import type { Action, ActOutcome, DecidedElement, Intent } from "../../shared/wire";
import { focusedElement } from "../dom/traversal";
import { ActionObserver } from "./action-observer";
import { check } from "./check";
import { pressKey } from "./key";
import { PinnedElement } from "./pinned-element";
import { click, hover } from "./pointer";
import type { ActionReport } from "./report";
import { scroll } from "./scroll";
import { select } from "./select";
import { enterSurroundings } from "./surroundings";
import { type } from "./type";

/**
 * Verifies the element and starts in the caller's task. `checkPage` throws if the page has
 * navigated.
 */
export async function act(
  decided: DecidedElement | null,
  action: ElementAction,
  checkPage: () => void,
): Promise<ActOutcome> {
  const blank = { value: null, checked: null, scroll: null };
  const pinned = decided && new PinnedElement(decided, intentOf(action), checkPage);
  if (pinned) enterSurroundings(pinned.element, decided, intentOf(action));
  const observer = new ActionObserver(pinned?.element ?? focusedElement());
  try {
    const report = await perform(pinned, action, observer);
    const observations = observer.observations();
    return {
      ...blank,
      ...observations,
      ...report,
      changed: observations.changed || report.changed === true,
    };
  } catch (error) {
    const mayHaveActed = error instanceof PageFault && error.acted === "no" && observer.begun;
    throw mayHaveActed ? new PageFault(error.fault, "unknown") : error;
  } finally {
    observer.end();
  }
}

type ElementAction = Exclude<Action, { type: "sendPrompt" }>;

function perform(
  pinned: PinnedElement | null,
  action: ElementAction,
  observer: ActionObserver,
): Promise<ActionReport> {
  if (action.type === "scroll") return scroll(pinned, action.deltaY, observer);
  if (!pinned)
    throw new PageFault({ type: "internal", message: `${action.type} needs an element` });
  switch (action.type) {
    case "click":
      return click(pinned, observer);
    case "hover":
      return hover(pinned, observer);
    case "type":
      return type(pinned, action.text, observer);
    case "select":
      return select(pinned, action.value, observer);
    case "check":
      return check(pinned, action.checked, observer);
    case "key":
      return pressKey(pinned, action.key, observer);
    case "drag":
      throw new PageFault({ type: "notActionable", reason: "wrongKind", by: null });
  }
}

function intentOf(action: ElementAction): Intent {
  return action.type === "hover" || action.type === "scroll" ? { type: "point" } : action;
}
