// Describes one frame element as a `Slot`: its index, its URL and whether it is visible.

import type { Point, Slot } from "../../../shared/wire";
import { domCached } from "../../dom/dom-cache";
import { windowOfEmbed } from "../../dom/embed-window";
import { boxOf } from "../../dom/native";
import type { RenderState } from "../render-state";
import { visibleBox } from "../visibility";

export const FRAME_TAGS = new Set(["iframe", "frame", "object", "embed"]);
export const MAX_SLOTS = 1000;

/**
 * `state` is null if the element is known to be hidden. Returns null for an `object` with no
 * document.
 */
export function slotOf(element: Element, state: RenderState | null, at: number): Slot | null {
  const window =
    element instanceof HTMLEmbedElement
      ? windowOfEmbed(element)
      : ((element as HTMLIFrameElement).contentWindow ?? null);
  if (!window && !(element instanceof HTMLEmbedElement)) return null;
  const box = state && visibleBox(state, MIN_FRAME_SIZE);
  const place = box && isIllegible(state, box) ? NO_PLACE : window && frameIndexes().get(window);
  const outOfView = box && positionOutOfView(element);
  return { place: place ?? null, src: sourceOf(element), visible: box !== null, at, outOfView };
}

function positionOutOfView(element: Element): Point | null {
  const { left, top, right, bottom } = boxOf(element);
  const outside = right <= 0 || bottom <= 0 || left >= innerWidth || top >= innerHeight;
  return outside ? { x: Math.round(left), y: Math.round(top) } : null;
}

const MAX_URL = 20_000;
const MIN_FRAME_SIZE = 10;
/** No frame has this index, so the host withholds the slot: it is neither read nor captured. */
const NO_PLACE = 2 ** 32 - 1;

const frameIndexes = domCached(() => {
  const known = new Map<Window | undefined, number>();
  for (let index = 0; index < window.length; index++) known.set(window[index], index);
  return known;
});

/** Whether the frame is too faint or too small to read. A script inside the frame cannot tell. */
function isIllegible({ element, opacity }: RenderState, box: DOMRect): boolean {
  return (
    opacity < 0.2 ||
    box.width < element.clientWidth * 0.3 ||
    box.height < element.clientHeight * 0.3
  );
}

function sourceOf(element: Element): string {
  if (element instanceof HTMLIFrameElement && element.hasAttribute("srcdoc")) return "about:srcdoc";
  const url =
    element instanceof HTMLObjectElement ? element.data : (element as HTMLIFrameElement).src;
  return url.slice(0, MAX_URL) || "about:blank";
}
