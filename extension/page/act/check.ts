// Checkboxes, radio buttons and switches.

import { checkedState, isReadOnly, roleOf } from "../elements/roles";
import type { ActionObserver } from "./action-observer";
import { notActionable, type PinnedElement } from "./pinned-element";
import { click } from "./pointer";
import type { ActionReport } from "./report";
import { until } from "./wait";

/** How long a scripted control may take to show its new state. */
const STATE_CHANGE_MS = 500;

export async function check(
  pinned: PinnedElement,
  checked: boolean,
  observer: ActionObserver,
): Promise<ActionReport> {
  const { element } = pinned;
  const holds = (): boolean =>
    checkedState(element) === checked && !element.matches("[aria-checked=mixed]");
  if (checkedState(element) === null) throw notActionable("wrongKind");
  if (holds()) return { checked };
  if (isReadOnly(element)) throw notActionable("readOnly");
  // A radio button is cleared only by choosing another.
  if (!checked && roleOf(element).endsWith("radio")) throw notActionable("badValue");
  await click(pinned, observer);
  // A checked to-do item may be removed before its new state is rendered.
  const landed = (): boolean => holds() || observer.isLeaving() || !element.isConnected;
  if (!(await until(landed, STATE_CHANGE_MS, element))) throw notActionable("didNotLand", "yes");
  return holds() ? { checked } : {};
}
