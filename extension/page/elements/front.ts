// Tells what is in front from what lies behind a dialog, since a name means the one in front.

import { domCached } from "../dom/dom-cache";
import { boxOf, matches } from "../dom/native";
import { closest, elementAt, inclusiveAncestors, isWithin } from "../dom/traversal";
import { isVisible } from "../visibility/visibility";
import { isInert } from "./roles";

/** Whether a person would have to close something to reach it. */
export function isBehindModal(element: Element): boolean {
  // Component libraries set `aria-hidden` on the content behind their dialogs.
  if (isInert(element) || closest(element, (at) => matches(at, "[aria-hidden=true]"))) return true;
  const layers = overlayLayers();
  return (
    layers.length > 0 && !layers.some((layer) => isWithin(element, layer)) && !isOnTop(element)
  );
}

/** Whether a dialog floats over the page, and the element is neither in it nor in an open menu. */
export function isOutsideDialog(element: Element): boolean {
  const dialogs = frontDialogs();
  const isFront = (at: Element): boolean =>
    dialogs.includes(at) || (matches(at, "[role=menu], [role=listbox]") && floats(at));
  return dialogs.length > 0 && closest(element, isFront) === null;
}

/** A fixed backdrop over the whole viewport, and the fixed boxes in the middle of it. */
const overlayLayers = domCached((): Element[] => {
  const fixedAt = (x: number, y: number): Element[] =>
    [...inclusiveAncestors(elementAt(x, y))].filter(
      (at) => getComputedStyle(at).position === "fixed",
    );
  const { clientWidth, clientHeight } = document.documentElement;
  const backdrop = fixedAt(1, 1).find((at) => {
    const { width, height } = boxOf(at);
    return width >= clientWidth - 1 && height >= Math.min(clientHeight, innerHeight) - 1;
  });
  return backdrop ? [backdrop, ...fixedAt(innerWidth / 2, innerHeight / 2)] : [];
});

const frontDialogs = domCached(() =>
  [...document.querySelectorAll("dialog[open], [role=dialog], [role=alertdialog]")].filter(
    (dialog) => isVisible(dialog) && floats(dialog) && isOnTop(dialog),
  ),
);

function floats(element: Element): boolean {
  const isOutOfFlow = (at: Element): boolean =>
    /^(?:absolute|fixed)$/.test(getComputedStyle(at).position);
  return closest(element, isOutOfFlow) !== null;
}

function isOnTop(element: Element): boolean {
  const { x, y, width, height } = boxOf(element);
  return isWithin(elementAt(x + width / 2, y + height / 2), element);
}
