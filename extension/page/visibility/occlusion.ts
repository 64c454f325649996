// Finds opaque boxes that are painted under or over a positioned box. This runs for every piece of
// text, so only the nearest siblings and the last child are checked.

import { domCached } from "../dom/dom-cache";
import { flatParent } from "../dom/flat-tree";
import { tagOf } from "../dom/native";
import { backdropOf } from "./backdrop";
import { contains, type Rect } from "./rect";
import { childRenderState, type RenderState } from "./render-state";

/** The opaque sibling just before the text's positioned ancestor, if the text is drawn on it. */
export function underlayAt(state: RenderState, where: Rect): RenderState | null {
  const { positioned } = state;
  if (!positioned?.parent || backdropOf(state) !== backdropOf(positioned.parent)) return null;
  const { before } = neighboursOf(positioned);
  return before && before.boxClip === state.contentClip && contains(before.box, where, 1)
    ? before
    : null;
}

/** Whether an opaque box is painted over the text. */
export function isCovered(state: RenderState, where: Rect): boolean {
  const { positioned } = state;
  if (!positioned) return false;
  const { after, last, zIndex } = neighboursOf(positioned);
  const hides = (cover: RenderState | null, level: number): boolean =>
    cover?.boxClip === state.contentClip &&
    contains(cover.box, where, 1) &&
    zIndexOf(cover) >= level &&
    !isRaised(state, positioned);
  return (
    hides(after, zIndex) ||
    hides(last, 0) ||
    (zIndex < 0 && isBelowAncestorBackground(positioned, where))
  );
}

interface Neighbours {
  before: RenderState | null;
  after: RenderState | null;
  /** Its own last child. */
  last: RenderState | null;
  zIndex: number;
}

const known = domCached(() => new Map<RenderState, Neighbours>());

function neighboursOf(state: RenderState): Neighbours {
  let found = known().get(state);
  if (!found) {
    const related = (
      name: `${"previous" | "next"}ElementSibling` | "lastElementChild",
    ): Element | null =>
      state.pseudo ? null : Reflect.get(Element.prototype, name, state.element);
    found = {
      before: opaqueBox(related("previousElementSibling"), state.parent),
      after: opaqueBox(related("nextElementSibling"), state.parent),
      last: opaqueBox(related("lastElementChild"), state),
      zIndex: zIndexOf(state),
    };
    known().set(state, found);
  }
  return found;
}

/** The element's state, if it is absolutely positioned and filled with one opaque colour. */
function opaqueBox(element: Element | null, parent: RenderState | null): RenderState | null {
  if (!element || !parent || getComputedStyle(element).position !== "absolute") return null;
  // Under a shadow root, the parent in the flat tree may be another.
  if (flatParent(element) !== parent.element) return null;
  const state = childRenderState(parent, element, tagOf(element));
  const { cachedStyle } = state;
  if (state.hidden || state.opacity < 1 || !cachedStyle.visible) return null;
  const plain = [
    cachedStyle.clipPath,
    cachedStyle.mask,
    cachedStyle.filter,
    cachedStyle.background.image,
  ].every((value) => value === "none");
  const filled = cachedStyle.background.color[3] === 1 && !cachedStyle.background.clipsToText;
  return plain && filled && state.style.mixBlendMode === "normal" ? state : null;
}

function zIndexOf({ style }: RenderState): number {
  return Number(style.zIndex) || 0;
}

/** `z-index` applies to flex and grid items even if they are not positioned. */
function isRaised(state: RenderState, positioned: RenderState): boolean {
  for (let at: RenderState | null = state; at && at !== positioned; at = at.parent)
    if (zIndexOf(at) > 0) return true;
  return false;
}

/** A negative `z-index` puts a box under its ancestors' backgrounds, up to a stacking context. */
function isBelowAncestorBackground(positioned: RenderState, where: Rect): boolean {
  for (let at = positioned.parent; at && !at.isStackingContext(); at = at.parent) {
    const paints = backdropOf(at).owner === at && at.cachedStyle.background.color[3] === 1;
    if (paints && contains(at.box, where, 1)) return true;
  }
  return false;
}
