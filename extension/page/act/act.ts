// Performs an authorized action on the element that it was authorized for.

import { PageFault } from "../../shared/fault";
import type { Action, ActOutcome, DecidedElement, Intent } from "../../shared/wire";
import { focusedElement } from "../dom/traversal";
import { ActionObserver } from "./action-observer";
import { check } from "./check";
import { drag } from "./drag";
import { pressKey } from "./key";
import { notActionable, PinnedElement } from "./pinned-element";
import { click, hover } from "./pointer";
import type { ActionReport } from "./report";
import { ScriptRunner } from "./script-runner";
import { scroll } from "./scroll";
import { select } from "./select";
import { isStepped, typeByKeys } from "./stepped";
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
  scriptChannel: string | null,
): Promise<ActOutcome> {
  const blank = { value: null, checked: null, scroll: null };
  const pinned = decided && new PinnedElement(decided, intentOf(action), checkPage);
  if (pinned) enterSurroundings(pinned.element, decided, intentOf(action));
  const scripts = pinned && new ScriptRunner(pinned, scriptChannel);
  const observer = new ActionObserver(pinned?.element ?? focusedElement(), scripts);
  try {
    const report = await perform(pinned, action, observer, checkPage);
    await scripts?.finish();
    if (observer.askedForFile) throw notActionable("fileInput", "yes");
    if (decided?.effects.on.submits) observer.invalidForm.check();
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
    scripts?.end();
  }
}

type ElementAction = Exclude<Action, { type: "sendPrompt" }>;

function perform(
  pinned: PinnedElement | null,
  action: ElementAction,
  observer: ActionObserver,
  checkPage: () => void,
): Promise<ActionReport> {
  if (action.type === "scroll") return scroll(pinned, action, observer);
  if (!pinned)
    throw new PageFault({ type: "internal", message: `${action.type} needs an element` });
  switch (action.type) {
    case "click":
      return click(pinned, observer, action.gesture);
    case "hover":
      return hover(pinned, observer);
    case "type":
      if (action.mode === "replace" && isStepped(pinned.element))
        return typeByKeys(pinned, action.text, observer);
      return type(pinned, action.text, action.mode, observer);
    case "select":
      return select(pinned, action, observer);
    case "check":
      return check(pinned, action.checked, observer);
    case "key":
      return pressKey(pinned, action.key, observer);
    case "drag":
      return drag(pinned, new PinnedElement(action.to, action, checkPage), observer);
  }
}

function intentOf(action: ElementAction): Intent {
  return action.type === "hover" || action.type === "scroll" ? { type: "point" } : action;
}
