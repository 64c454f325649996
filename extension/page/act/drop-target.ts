// The far end of a drag. The page changes while something is dragged, and the drop must still go
// to the element that was decided on.

import { PageFault } from "../../shared/fault";
import { flatParent } from "../dom/flat-tree";
import { boxOf } from "../dom/native";
import { closest, isWithin, elementAt } from "../dom/traversal";
import { compactKey } from "../elements/match-key";
import { rawText } from "../elements/raw-text";
import { isClickable } from "../elements/roles";
import { centerOf, type ClickPoint, findClickPoint } from "./actionability";
import { notActionable, type PinnedElement } from "./pinned-element";
import { eventTargetAt } from "./pointer";

/** Where to look for a list's free space, as fractions of its height. */
const FREE_SPACE = [0.85, 0.98];
const MAX_TEXT = 5000;

export class DropTarget {
  readonly #element: Element;
  readonly #draggedText: string;
  readonly #heldDragged: boolean;

  constructor(
    private readonly pinned: PinnedElement,
    private readonly dragged: Element,
  ) {
    this.#element = pinned.element;
    this.#draggedText = textOf(dragged);
    this.#heldDragged = this.#holdsDragged();
  }

  /** A point on the element itself if there is one, and not on something else inside it. */
  findPoint(): ClickPoint {
    this.confirm();
    const point = this.#anyPoint();
    if (eventTargetAt(point, this.#element) === point.hit) return point;
    const { top, height } = boxOf(point.visible);
    const free = FREE_SPACE.map((fraction) => top + height * fraction).find(
      (y) => elementAt(point.x, y) === this.#element,
    );
    return free === undefined ? point : { ...point, y: free, hit: this.#element };
  }

  /** A list that is named by its contents gets another name as the dragged element moves in. */
  confirm(): void {
    const movedIn = !this.#heldDragged && this.#holdsDragged();
    if (movedIn && this.pinned.isStillPresent()) return;
    this.pinned.confirmEffects("unknown");
  }

  /** Throws if another zone has come to lie over the point. Neighbours may shift there in a sort. */
  checkUncovered({ x, y }: ClickPoint): void {
    const hit = elementAt(x, y);
    const isNeighbour = (at: Element): boolean =>
      flatParent(at) === flatParent(this.#element) && !floats(at);
    if (!hit || !this.#isOtherZone(hit) || closest(hit, isNeighbour)) return;
    throw notActionable("dropRefused", "unknown");
  }

  isUnderDragged({ x, y }: ClickPoint): boolean {
    return isWithin(elementAt(x, y), this.dragged);
  }

  #anyPoint(): ClickPoint {
    try {
      return findClickPoint(this.#element);
    } catch (error) {
      if (!(error instanceof PageFault)) throw error;
      // The dragged element may cover it, or an empty layer that sets the cursor.
      const point = centerOf(this.#element);
      const hit = elementAt(point.x, point.y);
      if (hit && !isWithin(this.#element, hit) && !this.#isOtherZone(hit)) return point;
      throw notActionable("dropRefused", "unknown");
    }
  }

  #isOtherZone(hit: Element): boolean {
    const related = [this.#element, this.dragged].some((own) => isWithin(hit, own));
    if (related || isWithin(this.#element, hit)) return false;
    const text = textOf(hit);
    // A copy of the dragged element may follow the pointer.
    if (text) return !this.#showsDragged(text) && !this.#draggedText.includes(text);
    return isClickable(hit);
  }

  #holdsDragged(): boolean {
    return isWithin(this.dragged, this.#element) || this.#showsDragged(textOf(this.#element));
  }

  #showsDragged(text: string): boolean {
    return this.#draggedText !== "" && text.includes(this.#draggedText);
  }
}

function floats(element: Element): boolean {
  return ["absolute", "fixed"].includes(getComputedStyle(element).position);
}

function textOf(element: Element): string {
  return compactKey(rawText(element, MAX_TEXT));
}
