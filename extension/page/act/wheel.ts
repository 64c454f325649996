// Scrolling that a page does by script, as code editors, terminals and canvas grids do.

import { boxOf, matches } from "../dom/native";
import { flatParent } from "../dom/flat-tree";
import { closest, isWithin, elementAt } from "../dom/traversal";
import { fire } from "./events";
import { Mouse } from "./mouse";

export interface Delta {
  deltaX: number;
  deltaY: number;
}

/** A wheel would set these, which is more than scrolling. */
const VALUE_CONTROL = "input, select, [role=slider], [role=spinbutton]";
/** The legacy `wheelDelta` counts a notch of 40 pixels as -120. */
const LEGACY_FACTOR = -3;

/** What lies at the middle of the part of the element that is in view, or else the element. */
export function wheelTargetIn(element: Element): Element {
  const { x, y } = middleOf(element);
  const hit = elementAt(x, y);
  // An editor's hidden field lies beside the text that it stands for.
  const around = matches(element, "textarea") ? (flatParent(element) ?? element) : element;
  return hit && isWithin(hit, around) ? hit : element;
}

/**
 * Turns the wheel over the element. True if the page took the event. It does not go on to
 * `boundary`, which can be scrolled directly.
 */
export function turnWheel(target: Element, delta: Delta, boundary: Element | null): boolean {
  if (closest(target, (at) => matches(at, VALUE_CONTROL))) return false;
  const init = {
    ...new Mouse().initOf("wheel", middleOf(target)),
    ...delta,
    wheelDeltaX: delta.deltaX * LEGACY_FACTOR,
    wheelDeltaY: delta.deltaY * LEGACY_FACTOR,
  };
  const last = boundary && closest(target, (at) => flatParent(at) === boundary);
  const stop = (event: Event): void => {
    event.stopPropagation();
  };
  if (boundary && !last) return false;
  const turned = new AbortController();
  if (last)
    EventTarget.prototype.addEventListener.call(last, "wheel", stop, { signal: turned.signal });
  const taken = !fire(target, new WheelEvent("wheel", init));
  turned.abort();
  return taken;
}

function middleOf(element: Element): { x: number; y: number } {
  const { left, right, top, bottom } = boxOf(element);
  return {
    x: (Math.max(left, 0) + Math.min(right, innerWidth)) / 2,
    y: (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2,
  };
}
