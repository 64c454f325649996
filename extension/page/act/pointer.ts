// The pointer: hovering and clicking.

import { closest, isWithin, lineage } from "../elements/dom";
import { activatedBy } from "../elements/effects";
import { isHere } from "../elements/handles";
import { checkedState, isClickable, isControl } from "../elements/kinds";
import { keyOf, rawText } from "../elements/text";
import { flatParent } from "../read";
import type { Report } from ".";
import { BUBBLING, fire } from "./events";
import { focusableAround, moveFocus } from "./focus";
import type { Grip } from "./grip";
import { checkUsable, reach, type Spot } from "./reach";
import { microtasks } from "./wait";
import type { Watch } from "./watch";

/** What the pointer was last over, so that it can leave. */
let hovered: WeakRef<Element> | null = null;

export async function hover(grip: Grip, watch: Watch): Promise<Report> {
  const spot = reach(grip.element);
  moveTo(receiverAt(spot, grip.element), spot);
  await watch.settle();
  return {};
}

export async function click(grip: Grip, watch: Watch): Promise<Report> {
  const { element } = grip;
  checkUsable(element);
  await press(element, reach(element), watch, (stage) => {
    if (!watch.takeMutations() && stage !== "released") return true;
    const pressed = stage !== "hovered";
    // Menus and tabs act on the press, and may be gone before the click.
    if (pressed && !grip.remains()) return false;
    grip.confirm(pressed ? "unknown" : "no");
    return true;
  });
  await watch.settle();
  return { checked: checkedState(element) };
}

/** The whole sequence of a left click. `goesOn` is asked before each step that a page acts on. */
export async function press(
  element: Element,
  spot: Spot,
  watch: Watch,
  goesOn: (stage: "hovered" | "pressed" | "released") => boolean,
): Promise<void> {
  moveTo(receiverAt(spot, element), spot);
  await microtasks();
  if (!goesOn("hovered")) return;
  const sendsMouse = send(receiverAt(spot, element), "pointerdown", spot);
  await microtasks();
  if (!goesOn("pressed")) return;
  if (sendsMouse && send(receiverAt(spot, element), "mousedown", spot)) {
    moveFocus(focusableAround(element));
  }
  await microtasks();
  if (!goesOn("pressed")) return;
  send(receiverAt(spot, element), "pointerup", spot);
  if (sendsMouse) send(receiverAt(spot, element), "mouseup", spot);
  await microtasks();
  if (goesOn("released")) sendClick(receiverAt(spot, element), watch, spot);
}

/** A click alone, as a key makes it if there is no spot. */
export function sendClick(target: Element, watch: Watch, spot?: Spot): void {
  const init = spot ? initOf("click", spot) : { ...BUBBLING, view: window, pointerId: -1 };
  const event = new PointerEvent("click", init);
  fire(target, event);
  watch.noteClick(event, target);
}

/**
 * Who gets the events: the element that was decided on. Its label or an inner wrapper stands in
 * only if that leads to the same thing, since some pages listen there.
 */
function receiverAt({ surface, hit }: Spot, element: Element): Element {
  if (surface instanceof HTMLLabelElement && surface.control === element) return surface;
  const isPlainPart =
    isHere(hit) &&
    isWithin(hit, element) &&
    closest(hit, (at) => at === element || isClickable(at)) === element &&
    closest(flatParent(element), isControl) === null &&
    activatedBy(hit) === activatedBy(element) &&
    keyOf(rawText(hit, 200)) === keyOf(rawText(element, 200));
  return isPlainPart ? hit : element;
}

function moveTo(target: Element, spot: Spot): void {
  const last = hovered?.deref();
  const from = last && isHere(last) ? last : null;
  hovered = new WeakRef(target);
  if (from !== target) {
    const left = [...lineage(from)].filter((at) => !isWithin(target, at));
    const entered = [...lineage(target)].filter((at) => !isWithin(from, at)).reverse();
    for (const device of ["pointer", "mouse"]) {
      if (from) send(from, `${device}out`, spot, target);
      for (const at of left) send(at, `${device}leave`, spot, target);
      send(target, `${device}over`, spot, from);
      for (const at of entered) send(at, `${device}enter`, spot, from);
    }
  }
  send(target, "pointermove", spot);
  send(target, "mousemove", spot);
}

function send(target: Element, type: string, spot: Spot, relatedTarget?: Element | null): boolean {
  const init = { ...initOf(type, spot), relatedTarget };
  return fire(target, new (type.startsWith("pointer") ? PointerEvent : MouseEvent)(type, init));
}

function initOf(type: string, { x, y }: Spot): PointerEventInit {
  const down = type.endsWith("down");
  const clicks = /^(mouse(down|up)|click)$/.test(type);
  return {
    ...(/(enter|leave)$/.test(type) ? {} : BUBBLING),
    view: window,
    clientX: x,
    clientY: y,
    screenX: screenX + x,
    screenY: screenY + y,
    button: /^pointer(?!down|up)/.test(type) ? -1 : 0,
    buttons: down ? 1 : 0,
    detail: clicks ? 1 : 0,
    pointerId: 1,
    pointerType: "mouse",
    isPrimary: true,
    pressure: down ? 0.5 : 0,
  };
}
