// Checks and records what stands around an element, before an action first touches the page.

import { PageFault } from "../../shared/fault";
import type { DecidedElement, Effects, Intent } from "../../shared/wire";
import { closest } from "../dom/traversal";
import { noteAction } from "../elements/dialog-openers";
import { dialogAround } from "../elements/dialogs";
import { previewOf } from "../elements/preview";
import { effectsInSetting } from "../elements/setting";
import { rememberChoices } from "../elements/ticked";

/**
 * Throws `targetChanged` unless the setting and the preview are those that were decided on. They are
 * not compared again later, because the action's own hover and focus bring tooltips and validation
 * messages, and make pages reformat fields.
 */
export function enterSurroundings(element: Element, decided: DecidedElement, intent: Intent): void {
  if (intent.type === "point") return;
  const { effects, preview, handle } = decided;
  if (
    serializeSetting(effectsInSetting(element, intent)) !== serializeSetting(effects) ||
    (preview && previewOf(element, intent).digest !== preview)
  ) {
    throw new PageFault({ type: "targetChanged" });
  }
  const form = closest(element, (at) => at instanceof HTMLFormElement);
  for (const scope of [form, dialogAround(element)]) if (scope) rememberChoices(scope);
  // The host asks for a preview only of a press that needs an approval.
  noteAction(preview ? `${handle.instance}:${handle.node}` : null);
}

/** `on` and `activates` have the same setting. */
function serializeSetting({ on: { link = false, setting } }: Effects): string {
  const texts = [setting?.dialog, setting?.heading, setting?.ticked, setting?.openedBy];
  return JSON.stringify([link, ...texts.map((text) => text?.toWellFormed())]);
}
