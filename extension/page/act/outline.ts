// Shows the user which control a prompt is about.

import type { Handle } from "../../shared/wire";
import { elementOf } from "../elements/handles";
import { visibleElementFor } from "../elements/retarget";

const PULSE_MS = 1000;
const PULSES = 8;

/** An animation changes no node, so the page's observers see nothing and the approval stays valid. */
export function outline(handle: Handle): null {
  const element = elementOf(handle);
  const shown = visibleElementFor(element) ?? element;
  const frames = ["-2px", "4px", "-2px"].map((outlineOffset) => ({
    outline: "4px solid #e8590c",
    outlineOffset,
  }));
  Element.prototype.scrollIntoView.call(shown, { block: "center", behavior: "instant" });
  Element.prototype.animate.call(shown, frames, { duration: PULSE_MS, iterations: PULSES });
  return null;
}
