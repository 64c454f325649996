// The pointer: hovering and clicking.

import type { Gesture } from "../../shared/wire";
import { refreshDomCaches } from "../dom/command";
import { flatParent } from "../dom/flat-tree";
import { startHover } from "../dom/hover";
import { queryAll } from "../dom/native";
import { closest, inclusiveAncestors, isWithin } from "../dom/traversal";
import { activatedBy, PLAIN_CLICK } from "../elements/effects";
import { isInDocument } from "../elements/handles";
import { compactKey } from "../elements/match-key";
import { rawText } from "../elements/raw-text";
import { canvasAround, checkedState, isClickable, isControl } from "../elements/roles";
import { isVisible } from "../visibility/visibility";
import type { ActionObserver } from "./action-observer";
import { checkUsable, type ClickPoint, findClickPoint } from "./actionability";
import { BUBBLING } from "./events";
import { focusableAround, moveFocus } from "./focus";
import { Mouse } from "./mouse";
import { notActionable, type PinnedElement } from "./pinned-element";
import type { ActionReport } from "./report";
import { microtasks } from "./wait";

type ShouldContinue = (stage: "hovered" | "pressed" | "released") => boolean;

/** How many elements around a hovered one are checked for having been revealed. */
const MAX_NEARBY = 300;

export async function hover(
  pinned: PinnedElement,
  observer: ActionObserver,
): Promise<ActionReport> {
  const point = findClickPoint(pinned.element);
  const target = eventTargetAt(point, pinned.element);
  const nearby = elementsAround(target);
  const before = nearby.map((each) => isVisible(each));
  new Mouse().moveTo(target, point);
  startHover(target);
  await observer.settle();
  refreshDomCaches();
  return { changed: nearby.some((each, index) => isVisible(each) !== before[index]) };
}

export async function click(
  pinned: PinnedElement,
  observer: ActionObserver,
  gesture: Gesture = PLAIN_CLICK.gesture,
): Promise<ActionReport> {
  const { element } = pinned;
  checkUsable(element);
  if (canvasAround(element)) {
    if (Object.values(gesture).some(Boolean)) throw notActionable("wrongKind");
    return clickFallback(pinned, observer);
  }
  let pressed = false;
  const shouldContinue: ShouldContinue = (stage) => {
    pressed ||= stage !== "hovered";
    if (!observer.takeMutations() && stage !== "released") return true;
    // Menus and tabs act on the press, and may be gone before the click.
    if (pressed && !pinned.isStillPresent()) return false;
    pinned.confirm(pressed ? "unknown" : "no");
    return true;
  };
  await clickAt(element, findClickPoint(element), observer, shouldContinue, gesture);
  await observer.settle();
  return { checked: checkedState(element) };
}

/** Fallback content has no place on its canvas, where a press would hit whatever is drawn there. */
async function clickFallback(
  pinned: PinnedElement,
  observer: ActionObserver,
): Promise<ActionReport> {
  findClickPoint(pinned.element);
  moveFocus(focusableAround(pinned.element));
  await observer.settle();
  pinned.confirm("unknown");
  sendClick(pinned.element, observer);
  await observer.settle();
  return {};
}

/** Sends all the events of a click. Calls `shouldContinue` before each one that a page may act on. */
export async function clickAt(
  element: Element,
  point: ClickPoint,
  observer: ActionObserver,
  shouldContinue: ShouldContinue,
  gesture: Gesture = PLAIN_CLICK.gesture,
): Promise<void> {
  const mouse = new Mouse(gesture);
  const target = (): Element => eventTargetAt(point, element);
  const proceeds = async (stage: Parameters<ShouldContinue>[0]): Promise<boolean> => {
    await microtasks();
    return shouldContinue(stage);
  };
  const clickOnce = async (): Promise<boolean> => {
    mouse.pointerDown(target(), point);
    if (!(await proceeds("pressed"))) return false;
    if (mouse.mouseDown(target(), point)) moveFocus(focusableAround(element));
    if (!(await proceeds("pressed"))) return false;
    mouse.up(target(), point);
    if (!(await proceeds("released"))) return false;
    if (!gesture.right) {
      observer.dispatchClick(target(), mouse.event("click", point));
      return true;
    }
    // This is the order on Windows, where no release follows that could close the menu.
    mouse.send(target(), "auxclick", point);
    if (await proceeds("released")) mouse.send(target(), "contextmenu", point);
    return true;
  };
  const clicksAgain = async (): Promise<boolean> =>
    (await proceeds("released")) && !observer.isLeaving();
  try {
    mouse.moveTo(target(), point);
    if (!(await proceeds("hovered")) || !(await clickOnce()) || !gesture.double) return;
    if (!(await clicksAgain()) || !(await clickOnce()) || gesture.right) return;
    if (await clicksAgain()) mouse.send(target(), "dblclick", point);
  } finally {
    mouse.abort();
  }
}

/** Sends the click that a key causes. */
export function sendClick(target: Element, observer: ActionObserver): void {
  const init = { ...BUBBLING, view: window, pointerId: -1 };
  observer.dispatchClick(target, new PointerEvent("click", init));
}

/**
 * The target of the events: the element that was decided on. Some pages listen on its label or an
 * inner wrapper, so that is used instead if it activates the same thing.
 */
export function eventTargetAt({ visible, hit }: ClickPoint, element: Element): Element {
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

/** The contents of the element's largest ancestor that is small enough. */
function elementsAround(element: Element): Element[] {
  let inside = queryAll(element, "*");
  for (const ancestor of inclusiveAncestors(element)) {
    const wider = queryAll(ancestor, "*");
    if (wider.length > MAX_NEARBY) break;
    if (wider.length > inside.length) inside = wider;
  }
  return [...inside].slice(0, MAX_NEARBY);
}
