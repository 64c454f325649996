// Checks that a person could use an element, and finds the point that they would click.

import { refreshDomCaches } from "../dom/command";
import { flatParent, shadowRootOf } from "../dom/flat-tree";
import { boxOf, isRootOrBody, matches, rootOf } from "../dom/native";
import { isRedacted } from "../dom/selector-rules";
import { closest, elementAt, isWithin } from "../dom/traversal";
import { describe } from "../elements/describe";
import { activatedBy } from "../elements/effects";
import { labelsOf } from "../dom/labels";
import { visibleElementFor } from "../elements/retarget";
import { acceptsText, isClickable, isDisabled, isInert, isInput } from "../elements/roles";
import { noteFieldUse, ownPopupAround } from "./own-popups";
import { notActionable } from "./pinned-element";

export interface ClickPoint {
  x: number;
  y: number;
  /** The visible form of the element, and the topmost element at this point. */
  visible: Element;
  hit: Element;
}

/** Where to try within a box, as fractions of its size: the centre first. */
const FRACTIONS = [0.5, 0.15, 0.85];

/** Throws for a file input, and for a redacted or disabled control. */
export function checkUsable(element: Element): void {
  const activated = activatedBy(element) ?? element;
  if (isInput(activated, "file")) throw notActionable("fileInput");
  if (isRedacted(activated)) throw notActionable("hidden");
  if (isDisabled(element) || isDisabled(activated)) throw notActionable("disabled");
}

/** Scrolls the element into view if it has to, and refuses it if it is hidden or covered. */
export function findClickPoint(element: Element): ClickPoint {
  const visible = visibleElementFor(element);
  if (!visible) throw notActionable("hidden");
  let obstacle: Element | undefined;
  // Scrolling to the centre avoids sticky headers. The edges avoid a banner in the middle.
  for (const block of [null, "center", "start", "end"] as const) {
    if (block) {
      const options = { block, inline: "nearest", behavior: "instant" } as const;
      Element.prototype.scrollIntoView.call(visible, options);
      refreshDomCaches();
    }
    let first: Element | undefined;
    for (const point of pointsOn(visible)) {
      if (isHitOn(point.hit, element, visible) && !isInert(element)) {
        if (acceptsText(element)) noteFieldUse(visible);
        return point;
      }
      first ??= point.hit;
    }
    if (block) obstacle ??= first;
  }
  if (!obstacle) throw notActionable("hidden");
  const named = obstacleToReport(obstacle, visible);
  if (!named && getComputedStyle(visible).pointerEvents === "none") throw notActionable("disabled");
  throw notActionable("covered", "no", named ? describe(named) : undefined);
}

/** Whether some point of it can be clicked without scrolling. */
export function isUncovered(element: Element): boolean {
  const visible = visibleElementFor(element);
  return (
    visible !== null && [...pointsOn(visible)].some(({ hit }) => isHitOn(hit, element, visible))
  );
}

/**
 * The centre of an option, without a hit test: a background tab may never position an open list.
 */
export function centerOf(option: Element): ClickPoint {
  Element.prototype.scrollIntoView.call(option, { block: "nearest", behavior: "instant" });
  const { x, y, width, height } = boxOf(option);
  return { x: x + width / 2, y: y + height / 2, visible: option, hit: option };
}

function* pointsOn(visible: Element): Generator<ClickPoint> {
  for (const box of boxesOf(visible)) {
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    if (right <= left || bottom <= top) continue;
    for (const down of FRACTIONS) {
      for (const across of FRACTIONS) {
        const [x, y] = [left + (right - left) * across, top + (bottom - top) * down];
        const hit = hitBelowOwnPopup(x, y, visible);
        if (hit) yield { x, y, visible, hit };
      }
    }
  }
}

function hitBelowOwnPopup(x: number, y: number, visible: Element): Element | null {
  const hit = elementAt(x, y);
  if (!hit || !ownPopupAround(hit, visible)) return hit;
  return (
    rootOf(visible)
      .elementsFromPoint(x, y)
      .find((at) => !ownPopupAround(at, visible)) ?? hit
  );
}

/**
 * For an element with no area, such as a link around a float, the boxes of its contents are used.
 */
function boxesOf(visible: Element): DOMRect[] {
  const hasArea = (box: DOMRect): boolean => box.width > 0 && box.height > 0;
  const own = [...Element.prototype.getClientRects.call(visible)].filter(hasArea);
  if (own.length > 0) return own.slice(0, 4);
  const contents = new Range();
  contents.selectNodeContents(visible);
  return [...contents.getClientRects()].filter(hasArea).slice(0, 4);
}

function isHitOn(hit: Element, element: Element, visible: Element): boolean {
  if ([element, visible, ...labelsOf(element)].some((own) => isWithin(hit, own))) return true;
  if (hit instanceof HTMLAreaElement) return element instanceof HTMLAreaElement;
  // A hit test on slotted text returns the shadow host.
  if (shadowRootOf(hit) && isWithin(visible, hit)) return receivesPointerEvents(visible);
  return isDecoration(hit, element, visible);
}

function receivesPointerEvents(element: Element): boolean {
  return getComputedStyle(element).pointerEvents !== "none";
}

/** A floating placeholder over a field, or the picture of a checkbox, is part of the control. */
function isDecoration(hit: Element, element: Element, visible: Element): boolean {
  if (!acceptsText(element) && !matches(element, "input, select")) return false;
  const parent = flatParent(visible);
  const wrapper = parent && (flatParent(parent) ?? parent);
  if (!wrapper || !isWithin(hit, wrapper) || isWithin(visible, hit)) return false;
  const [own, other] = [boxOf(visible), boxOf(hit)];
  const similarSize = other.width <= own.width + 16 && other.height <= own.height + 16;
  return similarSize && !matches(hit, "button, a, input, select, textarea, iframe");
}

/**
 * The dialog or banner that contains the hit element, which is more useful to report than its part.
 */
function obstacleToReport(hit: Element, visible: Element): Element | null {
  const apart = (at: Element): boolean => !isWithin(visible, at);
  const dialog = "dialog, [role=dialog], [role=alertdialog]";
  const floats = (at: Element): boolean =>
    ["fixed", "sticky"].includes(getComputedStyle(at).position);
  const obstacle =
    closest(hit, (at) => matches(at, dialog) && apart(at)) ??
    [...document.querySelectorAll(dialog)].findLast((at) => apart(at) && visibleElementFor(at)) ??
    closest(hit, (at) => (floats(at) || isClickable(at)) && apart(at)) ??
    hit;
  return isRootOrBody(obstacle) || isRedacted(obstacle) || !apart(obstacle) ? null : obstacle;
}
