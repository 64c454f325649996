// Checks throughout an action that the element still has the facts that the policy decided on.

import { PageFault } from "../../shared/fault";
import type {
  Acted,
  DecidedElement,
  Effects,
  ElementInfo,
  Facts,
  Intent,
  Obstacle,
} from "../../shared/wire";
import { effectsOf, factsOf, scriptOf } from "../elements/effects";
import { elementOf, isInDocument } from "../elements/handles";

export class PinnedElement {
  readonly element: Element;
  readonly #ownName: string;

  /** Throws `targetChanged` unless the element is still what was decided on. */
  constructor(
    private readonly decided: DecidedElement,
    private readonly intent: Intent,
    private readonly checkPage: () => void,
  ) {
    this.element = elementOf(decided.handle);
    if (!isSame(effectsOf(this.element, intent), decided.effects)) throw targetChanged("no");
    this.#ownName = factsOf(this.element).stableName;
  }

  /** Verifies again, because the page's handlers run between our events and may change anything. */
  confirm(acted: Acted): void {
    try {
      this.checkPage();
      elementOf(this.decided.handle);
      if (!this.#hasDecidedEffects()) throw targetChanged(acted);
    } catch (error) {
      throw error instanceof PageFault ? new PageFault(error.fault, acted) : error;
    }
  }

  /** As `confirm`, but its row may differ. For steps after the action has rearranged the page. */
  confirmEffects(acted: Acted): void {
    if (!this.isStillPresent() || !this.#hasDecidedEffects()) throw targetChanged(acted);
  }

  /** The script that was decided on. Ask before the page has had a chance to change it. */
  script(): string | null {
    return scriptOf(this.element, this.intent);
  }

  /**
   * Checks only that the page has not navigated. For steps after the action has changed the
   * element.
   */
  confirmPage(): void {
    this.checkPage();
  }

  /** Refreshes the DOM caches. False if the element was removed or the page has navigated. */
  isStillPresent(): boolean {
    return isSamePage(this.checkPage) && isInDocument(this.element);
  }

  #hasDecidedEffects(): boolean {
    const [now, decided] = [effectsOf(this.element, this.intent), this.decided.effects];
    const { role, stableName } = decided.on;
    const on = this.#onlyBecameButton(now.on) ? { ...now.on, role, stableName } : now.on;
    return isSame({ ...now, on }, decided);
  }

  /** A list may make a button of the text that is pressed, or of its wrapper, under the same name. */
  #onlyBecameButton(now: Facts): boolean {
    const decided = this.decided.effects.on;
    return (
      decided.role === "generic" &&
      !decided.script &&
      ["generic", "button"].includes(now.role) &&
      factsOf(this.element).stableName === this.#ownName &&
      decided.name.includes(now.name)
    );
  }
}

function targetChanged(acted: Acted): PageFault {
  return new PageFault({ type: "targetChanged" }, acted);
}

function isSame(a: Effects, b: Effects): boolean {
  return serializeEffects(a) === serializeEffects(b);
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

/**
 * A string to compare effects by. It does not depend on key order or on a round trip through the
 * host, and it uses `stableName`, so that a countdown in a name is not a change.
 */
function serializeEffects({ on, activates, destination }: Effects): string {
  const facts = [on, activates].map(
    (each) =>
      each && [each.role, each.stableName.toWellFormed(), each.secret, each.submits, each.script],
  );
  return JSON.stringify([facts, destination?.url, destination?.post, destination?.download]);
}
