// The mouse: where it is, which button is down, and the events that it sends.

import type { Gesture } from "../../shared/wire";
import { endHoverOutside } from "../dom/hover";
import { inclusiveAncestors, isWithin } from "../dom/traversal";
import { PLAIN_CLICK } from "../elements/effects";
import { isInDocument } from "../elements/handles";
import { noteVisit } from "../elements/row-controls";
import { BUBBLING, fire } from "./events";

export interface Position {
  x: number;
  y: number;
}

/** The element that the mouse was over last, which gets the leave events. */
let hovered: WeakRef<Element> | null = null;

/** The mouse during one action. Call `abort` at the end, in case the action was broken off. */
export class Mouse {
  #pressed: { target: Element; at: Position } | null = null;
  /** A page that cancels `pointerdown` gets no mouse events until the release. */
  #sendsMouse = true;
  #clicks = 0;

  constructor(private readonly gesture: Gesture = PLAIN_CLICK.gesture) {}

  moveTo(target: Element, at: Position): void {
    const last = hovered?.deref();
    const from = last && isInDocument(last) ? last : null;
    hovered = new WeakRef(target);
    noteVisit(target);
    endHoverOutside(target);
    if (from !== target) {
      const left = [...inclusiveAncestors(from)].filter((each) => !isWithin(target, each));
      const entered = [...inclusiveAncestors(target)].filter((each) => !isWithin(from, each));
      for (const device of ["pointer", "mouse"]) {
        if (from) this.send(from, `${device}out`, at, target);
        for (const each of left) this.send(each, `${device}leave`, at, target);
        this.send(target, `${device}over`, at, from);
        for (const each of entered.toReversed()) this.send(each, `${device}enter`, at, from);
      }
    }
    this.send(target, "pointermove", at);
    if (this.#sendsMouse) this.send(target, "mousemove", at);
  }

  pointerDown(target: Element, at: Position): void {
    this.#pressed = { target, at };
    this.#clicks++;
    this.#sendsMouse = this.send(target, "pointerdown", at);
  }

  /** Follows `pointerDown`. False if the page cancelled either, so the press has no default. */
  mouseDown(target: Element, at: Position): boolean {
    return this.#sendsMouse && this.send(target, "mousedown", at);
  }

  up(target: Element, at: Position): void {
    this.#pressed = null;
    this.send(target, "pointerup", at);
    if (this.#sendsMouse) this.send(target, "mouseup", at);
    this.#sendsMouse = true;
  }

  /** Once drag events begin, the page gets no release. */
  yieldToDrag(): void {
    const pressed = this.#pressed;
    this.#pressed = null;
    if (pressed) this.send(pressed.target, "pointercancel", pressed.at);
  }

  /** Releases a button that is still down. The root gets the release, so no control acts on it. */
  abort(): void {
    if (!this.#pressed) return;
    const { target, at } = this.#pressed;
    this.send(target, "pointercancel", at);
    this.up(document.documentElement, at);
  }

  /** False if the page cancelled the event. */
  send(target: Element, type: string, at: Position, relatedTarget?: Element | null): boolean {
    return fire(target, this.event(type, at, relatedTarget));
  }

  event(type: string, at: Position, relatedTarget?: Element | null): MouseEvent {
    const isPointerEvent = /^(pointer|click|auxclick|contextmenu)/.test(type);
    const init = { ...this.initOf(type, at), relatedTarget };
    return new (isPointerEvent ? PointerEvent : MouseEvent)(type, init);
  }

  initOf(type: string, { x, y }: Position): PointerEventInit {
    const { right, ctrl, alt, shift, meta } = this.gesture;
    const changesButton = /(down|up|click|contextmenu)$/.test(type);
    const restingButton = type.startsWith("pointer") ? -1 : 0;
    const heldButtons = right ? 2 : 1;
    return {
      ...(/^(pointer|mouse)(enter|leave)$/.test(type) ? {} : BUBBLING),
      view: window,
      clientX: x,
      clientY: y,
      screenX: screenX + x,
      screenY: screenY + y,
      button: changesButton ? (right ? 2 : 0) : restingButton,
      buttons: this.#pressed ? heldButtons : 0,
      detail: /^mouse(down|up)$|click$/.test(type) ? this.#clicks : 0,
      ctrlKey: ctrl,
      altKey: alt,
      shiftKey: shift,
      metaKey: meta,
      pointerId: 1,
      pointerType: "mouse",
      isPrimary: true,
      pressure: this.#pressed ? 0.5 : 0,
    };
  }
}
