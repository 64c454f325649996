// Drags one element to another: by drag events if the page makes it draggable, else by the pointer.
// https://html.spec.whatwg.org/multipage/dnd.html#drag-and-drop-processing-model

import { matches } from "../dom/native";
import { closest } from "../dom/traversal";
import { canvasAround } from "../elements/roles";
import type { ActionObserver } from "./action-observer";
import { checkUsable, type ClickPoint, findClickPoint } from "./actionability";
import { isInTextField, withholdContent } from "./drag-content";
import { DropTarget } from "./drop-target";
import { fire } from "./events";
import { Mouse, type Position } from "./mouse";
import { notActionable, type PinnedElement } from "./pinned-element";
import { eventTargetAt } from "./pointer";
import type { ActionReport } from "./report";
import { delay, microtasks, nextFrame } from "./wait";

/** The first moves, in pixels. Pages start a drag only past some distance, and on the next move. */
const FIRST_MOVES = [4, 12, 16];
/** The pointer arrives from this far, since at an item's very middle a list can choose no side. */
const APPROACH = 2;
/** Pages swallow the click that may follow a drag, and stop doing so after about this long. */
const AFTER_DROP_MS = 60;

export async function drag(
  from: PinnedElement,
  to: PinnedElement,
  observer: ActionObserver,
): Promise<ActionReport> {
  checkUsable(from.element);
  checkUsable(to.element);
  if (isInTextField(from.element)) throw notActionable("wrongKind");
  if (isInTextField(to.element)) throw notActionable("dropRefused");
  if (canvasAround(from.element) ?? canvasAround(to.element)) throw notActionable("wrongKind");
  findClickPoint(to.element);
  await new Drag(from, to).run();
  await observer.settle();
  return {};
}

class Drag {
  readonly #mouse = new Mouse();
  readonly #data = new DataTransfer();
  readonly #start: ClickPoint;
  readonly #handle: Element;
  readonly #target: DropTarget;

  constructor(
    private readonly from: PinnedElement,
    private readonly to: PinnedElement,
  ) {
    this.#start = findClickPoint(from.element);
    this.#handle = eventTargetAt(this.#start, from.element);
    this.#target = new DropTarget(to, from.element);
  }

  async run(): Promise<void> {
    try {
      const dragged = await this.#press();
      if (dragged && this.#send(dragged, "dragstart", this.#start)) await this.#byEvents(dragged);
      else await this.#byPointer();
    } finally {
      this.#mouse.abort();
    }
  }

  /** Returns the draggable element, if there is one. Links and images count only if marked so. */
  async #press(): Promise<Element | null> {
    this.#mouse.moveTo(this.#handle, this.#start);
    await microtasks();
    for (const end of [this.from, this.to]) end.confirm("no");
    this.#mouse.pointerDown(this.#handle, this.#start);
    await microtasks();
    this.from.confirm("unknown");
    const hasDefault = this.#mouse.mouseDown(this.#handle, this.#start);
    await microtasks();
    this.from.confirm("unknown");
    return hasDefault ? closest(this.#handle, (at) => matches(at, "[draggable=true i]")) : null;
  }

  async #byEvents(dragged: Element): Promise<void> {
    this.#mouse.yieldToDrag();
    let last: Position = this.#start;
    let entered: Element | null = null;
    try {
      // Pages finish starting in a timer, once the browser has taken its picture of the element.
      await delay(0);
      await nextFrame();
      const point = this.#target.findPoint();
      withholdContent(this.#data, dragged, this.to.element);
      [last, entered] = [point, eventTargetAt(point, this.to.element)];
      this.#send(dragged, "drag", point);
      this.#send(entered, "dragenter", point);
      let accepted = false;
      for (const at of [{ x: point.x - APPROACH, y: point.y - APPROACH }, point]) {
        accepted = !this.#send(entered, "dragover", at);
        await nextFrame();
        this.#target.confirm();
      }
      if (!accepted) throw notActionable("dropRefused", "unknown");
      withholdContent(this.#data, dragged, this.to.element);
      this.#send(entered, "drop", point);
      entered = null;
    } finally {
      if (entered) this.#send(entered, "dragleave", last);
      this.#send(dragged, "dragend", last);
    }
  }

  async #byPointer(): Promise<void> {
    const { x, y } = this.#start;
    try {
      for (const distance of FIRST_MOVES) await this.#move(this.#handle, { x: x + distance, y });
      const point = this.#target.findPoint();
      // A page that captures the pointer listens on the handle alone.
      await this.#move(this.#handle, point);
      const receiver = (): Element =>
        this.#target.isUnderDragged(point) ? this.#handle : eventTargetAt(point, this.to.element);
      await this.#move(receiver(), point);
      this.#target.confirm();
      this.#target.checkUncovered(point);
      this.#mouse.up(receiver(), point);
    } catch (error) {
      // A page that knows no `pointercancel` drops where the mouse is released.
      await this.#move(this.#handle, this.#start);
      throw error;
    }
    await delay(AFTER_DROP_MS);
  }

  async #move(over: Element, at: Position): Promise<void> {
    this.#mouse.moveTo(over.isConnected ? over : document.documentElement, at);
    await nextFrame();
  }

  /** False if the page cancelled the event. */
  #send(target: Element, type: string, at: Position): boolean {
    const init = { ...this.#mouse.initOf(type, at), dataTransfer: this.#data };
    return fire(target, new DragEvent(type, init));
  }
}
