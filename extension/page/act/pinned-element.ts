// Holding an element to the facts that the policy decided on, for as long as an action takes.

import { PageFault } from "../../shared/fault";
import type {
  Acted,
  DecidedElement,
  Effects,
  ElementInfo,
  Intent,
  Obstacle,
} from "../../shared/wire";
import { effectsOf } from "../elements/effects";
import { elementOf, isInDocument } from "../elements/handles";

export class PinnedElement {
  readonly element: Element;

  /** Fails with `targetChanged` unless the element is still what was decided on. */
  constructor(
    private readonly decided: DecidedElement,
    private readonly intent: Intent,
    private readonly checkPage: () => void,
  ) {
    this.element = this.#verified();
  }

  /** Checks again. The page's handlers run between our events, and may swap anything. */
  confirm(acted: Acted): void {
    try {
      this.checkPage();
      this.#verified();
    } catch (error) {
      throw error instanceof PageFault ? new PageFault(error.fault, acted) : error;
    }
  }

  /** Fails once the page has moved. For later steps, which follow changes that we asked for. */
  confirmPage(): void {
    this.checkPage();
  }

  /** Takes a new look at the page. False if the element has gone, or the page has moved on. */
  isStillPresent(): boolean {
    return isSamePage(this.checkPage) && isInDocument(this.element);
  }

  #verified(): Element {
    const element = elementOf(this.decided.handle);
    if (
      serializeEffects(effectsOf(element, this.intent)) !== serializeEffects(this.decided.effects)
    ) {
      throw new PageFault({ type: "targetChanged" });
    }
    return element;
  }
}

export function notActionable(reason: Obstacle, acted: Acted = "no", by?: ElementInfo): PageFault {
  return new PageFault({ type: "notActionable", reason, by: by ?? null }, acted);
}

export function isSamePage(checkPage: () => void): boolean {
  try {
    checkPage();
    return true;
  } catch (error) {
    if (error instanceof PageFault) return false;
    throw error;
  }
}

/** The same for equal effects, whatever their key order, and after a trip through the host. */
function serializeEffects({ on, activates, destination }: Effects): string {
  const facts = [on, activates].map(
    (each) => each && [each.role, each.name.toWellFormed(), each.secret, each.submits],
  );
  return JSON.stringify([facts, destination?.url, destination?.post, destination?.download]);
}
