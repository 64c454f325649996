// Holding an element to the facts that the policy decided on, for as long as an action takes.

import type {
  Acted,
  Effects,
  ElementInfo,
  DecidedElement,
  Intent,
  Obstacle,
} from "../../shared/wire";
import { effectsOf } from "../elements/effects";
import { elementOf, isHere } from "../elements/handles";
import { PageFault } from "../../shared/fault";

export class Grip {
  readonly element: Element;

  /** Fails with `targetChanged` unless the element is still what was decided on. */
  constructor(
    private readonly held: DecidedElement,
    private readonly intent: Intent,
    private readonly stillPinned: () => void,
  ) {
    this.element = this.#checked();
  }

  /** Checks again. The page's handlers run between our events, and may swap anything. */
  confirm(acted: Acted): void {
    try {
      this.stillPinned();
      this.#checked();
    } catch (error) {
      throw error instanceof PageFault ? new PageFault(error.fault, acted) : error;
    }
  }

  /** Fails once the page has moved. For later steps, which follow changes that we asked for. */
  confirmPage(): void {
    this.stillPinned();
  }

  /** Takes a new look at the page. False if the element has gone, or the page has moved on. */
  remains(): boolean {
    return isPinned(this.stillPinned) && isHere(this.element);
  }

  #checked(): Element {
    const element = elementOf(this.held.handle);
    if (spelled(effectsOf(element, this.intent)) !== spelled(this.held.effects)) {
      throw new PageFault({ type: "targetChanged" });
    }
    return element;
  }
}

export function refusal(reason: Obstacle, acted: Acted = "no", by?: ElementInfo): PageFault {
  return new PageFault({ type: "notActionable", reason, by: by ?? null }, acted);
}

export function isPinned(stillPinned: () => void): boolean {
  try {
    stillPinned();
    return true;
  } catch (error) {
    if (error instanceof PageFault) return false;
    throw error;
  }
}

/** The same for equal effects, whatever their key order, and after a trip through the host. */
function spelled({ on, activates, destination }: Effects): string {
  const facts = [on, activates].map(
    (each) => each && [each.role, each.name.toWellFormed(), each.secret, each.submits],
  );
  return JSON.stringify([facts, destination?.url, destination?.post, destination?.download]);
}
