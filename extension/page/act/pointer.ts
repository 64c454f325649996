// The pointer: hovering and clicking.

import { flatParent } from "../dom/flat-tree";
import { closest, inclusiveAncestors, isWithin } from "../dom/traversal";
import { activatedBy } from "../elements/effects";
import { isInDocument } from "../elements/handles";
import { compactKey } from "../elements/match-key";
import { rawText } from "../elements/raw-text";
import { checkedState, isClickable, isControl } from "../elements/roles";
import type { ActionObserver } from "./action-observer";
import { checkUsable, type ClickPoint, findClickPoint } from "./actionability";
import { BUBBLING, fire } from "./events";
import { focusableAround, moveFocus } from "./focus";
import type { PinnedElement } from "./pinned-element";
import type { ActionReport } from "./report";
import { microtasks } from "./wait";

/** The element that was hovered last, which gets the leave events. */
let hovered: WeakRef<Element> | null = null;

export async function hover(
  pinned: PinnedElement,
  observer: ActionObserver,
): Promise<ActionReport> {
  const point = findClickPoint(pinned.element);
  moveTo(eventTargetAt(point, pinned.element), point);
  await observer.settle();
  return {};
}

export async function click(
  pinned: PinnedElement,
  observer: ActionObserver,
): Promise<ActionReport> {
  const { element } = pinned;
  checkUsable(element);
  await clickAt(element, findClickPoint(element), observer, (stage) => {
    if (!observer.takeMutations() && stage !== "released") return true;
    const pressed = stage !== "hovered";
    // Menus and tabs act on the press, and may be gone before the click.
    if (pressed && !pinned.isStillPresent()) return false;
    pinned.confirm(pressed ? "unknown" : "no");
    return true;
  });
  await observer.settle();
  return { checked: checkedState(element) };
}

/**
 * Sends all the events of a left click. Calls `shouldContinue` before each one that a page may act
 * on.
 */
export async function clickAt(
  element: Element,
  point: ClickPoint,
  observer: ActionObserver,
  shouldContinue: (stage: "hovered" | "pressed" | "released") => boolean,
): Promise<void> {
  moveTo(eventTargetAt(point, element), point);
  await microtasks();
  if (!shouldContinue("hovered")) return;
  const sendsMouse = send(eventTargetAt(point, element), "pointerdown", point);
  await microtasks();
  if (!shouldContinue("pressed")) return;
  if (sendsMouse && send(eventTargetAt(point, element), "mousedown", point)) {
    moveFocus(focusableAround(element));
  }
  await microtasks();
  if (!shouldContinue("pressed")) return;
  send(eventTargetAt(point, element), "pointerup", point);
  if (sendsMouse) send(eventTargetAt(point, element), "mouseup", point);
  await microtasks();
  if (shouldContinue("released")) sendClick(eventTargetAt(point, element), observer, point);
}

/** Sends only the `click` event. Without a point, it is the click that a key causes. */
export function sendClick(target: Element, observer: ActionObserver, point?: ClickPoint): void {
  const init = point ? initOf("click", point) : { ...BUBBLING, view: window, pointerId: -1 };
  const event = new PointerEvent("click", init);
  fire(target, event);
  observer.noteClick(event, target);
}

/**
 * The target of the events: the element that was decided on. Some pages listen on its label or an
 * inner wrapper, so that is used instead if it activates the same thing.
 */
function eventTargetAt({ visible, hit }: ClickPoint, element: Element): Element {
  if (visible instanceof HTMLLabelElement && visible.control === element) return visible;
  const isPlainPart =
    isInDocument(hit) &&
    isWithin(hit, element) &&
    closest(hit, (at) => at === element || isClickable(at)) === element &&
    closest(flatParent(element), isControl) === null &&
    activatedBy(hit) === activatedBy(element) &&
    compactKey(rawText(hit, 200)) === compactKey(rawText(element, 200));
  return isPlainPart ? hit : element;
}

function moveTo(target: Element, point: ClickPoint): void {
  const last = hovered?.deref();
  const from = last && isInDocument(last) ? last : null;
  hovered = new WeakRef(target);
  if (from !== target) {
    const left = [...inclusiveAncestors(from)].filter((at) => !isWithin(target, at));
    const entered = [...inclusiveAncestors(target)].filter((at) => !isWithin(from, at)).reverse();
    for (const device of ["pointer", "mouse"]) {
      if (from) send(from, `${device}out`, point, target);
      for (const at of left) send(at, `${device}leave`, point, target);
      send(target, `${device}over`, point, from);
      for (const at of entered) send(at, `${device}enter`, point, from);
    }
  }
  send(target, "pointermove", point);
  send(target, "mousemove", point);
}

function send(
  target: Element,
  type: string,
  point: ClickPoint,
  relatedTarget?: Element | null,
): boolean {
  const init = { ...initOf(type, point), relatedTarget };
  return fire(target, new (type.startsWith("pointer") ? PointerEvent : MouseEvent)(type, init));
}

function initOf(type: string, { x, y }: ClickPoint): PointerEventInit {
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
