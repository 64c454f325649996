// Filled boxes that a page lays under or over a positioned box. Only its closest neighbours are
// looked at, since every piece of text comes here.

import { type Area, contains } from "./area";
import { tagOf } from "./dom";
import { groundOf } from "./ground";
import { type Look, lookIn } from "./look";
import { perPass } from "./pass";
import { flatParent } from "./tree";

/** The filled sibling just before the text's positioned box, if the text is drawn on it. */
export function underlayAt(look: Look, where: Area): Look | null {
  const { positioned } = look;
  if (!positioned?.parent || groundOf(look) !== groundOf(positioned.parent)) return null;
  const { before } = neighboursOf(positioned);
  return before && before.outer === look.inner && contains(before.box, where, 1) ? before : null;
}

/** Whether an opaque box is painted over the text. */
export function isCovered(look: Look, where: Area): boolean {
  const { positioned } = look;
  if (!positioned) return false;
  const { after, last, depth } = neighboursOf(positioned);
  const hides = (cover: Look | null, level: number): boolean =>
    cover?.outer === look.inner &&
    contains(cover.box, where, 1) &&
    depthOf(cover) >= level &&
    !isRaised(look, positioned);
  return hides(after, depth) || hides(last, 0) || (depth < 0 && isSunk(positioned, where));
}

interface Neighbours {
  before: Look | null;
  after: Look | null;
  /** Its own last child. */
  last: Look | null;
  depth: number;
}

const known = perPass(() => new Map<Look, Neighbours>());

function neighboursOf(look: Look): Neighbours {
  let found = known().get(look);
  if (!found) {
    const related = (
      name: `${"previous" | "next"}ElementSibling` | "lastElementChild",
    ): Element | null => Reflect.get(Element.prototype, name, look.element);
    found = {
      before: solid(related("previousElementSibling"), look.parent),
      after: solid(related("nextElementSibling"), look.parent),
      last: solid(related("lastElementChild"), look),
      depth: depthOf(look),
    };
    known().set(look, found);
  }
  return found;
}

/** The element's look, if it is absolutely positioned and plainly filled with one opaque colour. */
function solid(element: Element | null, parent: Look | null): Look | null {
  if (!element || !parent || getComputedStyle(element).position !== "absolute") return null;
  // Under a shadow root, the parent in the flat tree may be another.
  if (flatParent(element) !== parent.element) return null;
  const look = lookIn(parent, element, tagOf(element));
  const { traits } = look;
  if (look.gone || look.opacity < 1 || !traits.visible) return null;
  const plain = [traits.clipPath, traits.mask, traits.filter, traits.paint.image].every(
    (value) => value === "none",
  );
  const filled = traits.paint.color[3] === 1 && !traits.paint.inText;
  return plain && filled && look.style.mixBlendMode === "normal" ? look : null;
}

function depthOf({ style }: Look): number {
  return Number(style.zIndex) || 0;
}

/** A flex or grid item needs no position for its `z-index` to count. */
function isRaised(look: Look, positioned: Look): boolean {
  for (let at: Look | null = look; at && at !== positioned; at = at.parent)
    if (depthOf(at) > 0) return true;
  return false;
}

/** A negative `z-index` puts a box under its ancestors' backgrounds, up to a stacking context. */
function isSunk(positioned: Look, where: Area): boolean {
  for (let at = positioned.parent; at && !at.stacks(); at = at.parent) {
    const paints = groundOf(at).owner === at && at.traits.paint.color[3] === 1;
    if (paints && contains(at.box, where, 1)) return true;
  }
  return false;
}
