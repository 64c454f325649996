// The frame elements of this document, for the host to match with the frames that Chrome lists.

import type { Layout, Slot } from "../../shared/wire";
import { tagOf } from "./dom";
import { type Look, lookOf } from "./look";
import { perPass } from "./pass";
import { isRedacted } from "./rules";
import { visibleBox } from "./sight";
import { shadowRootOf } from "./tree";

export const FRAME_TAGS = new Set(["iframe", "frame", "object", "embed"]);
export const MAX_SLOTS = 1000;

/** Every frame element. One that the search does not reach in time is, to the host, not visible. */
export function layout(): Layout {
  const slots: Slot[] = [];
  const deadline = performance.now() + SEARCH_MS;
  const roots: ParentNode[] = [document];
  for (let root = roots.pop(); root; root = roots.pop()) {
    const elements = root.querySelectorAll(FRAMES_AND_HOSTS);
    for (let index = 0; index < elements.length && slots.length < MAX_SLOTS; index++) {
      const element = elements[index] as Element;
      const tag = tagOf(element);
      if (FRAME_TAGS.has(tag)) {
        const slot = slotOf(element, isRedacted(element) ? null : lookOf(element), 0);
        if (slot) slots.push(slot);
      } else if (index % 256 !== 0 || performance.now() < deadline) {
        const shadow = shadowRootOf(element, tag);
        if (shadow) roots.push(shadow);
      } else {
        break;
      }
    }
  }
  return { place: ownPlace(), slots, unplaced: slots.filter(({ place }) => place === null).length };
}

export function childlessLayout(): Layout {
  return { place: ownPlace(), slots: [], unplaced: 0 };
}

/**
 * The host pairs a frame in a shadow tree with its element by URL alone. It must therefore hear of
 * every hidden one, also those that a read did not come to, or it could show a hidden twin's text.
 */
export function layoutOfRead(slots: Slot[]): Layout {
  if (!slots.some(({ place, visible }) => place === null && visible)) {
    return { place: ownPlace(), slots, unplaced: 0 };
  }
  const rival = ({ place, visible }: Slot): boolean => place === null && !visible;
  const whole = layout();
  return {
    ...whole,
    slots: [...slots.filter((slot) => !rival(slot)), ...whole.slots.filter(rival)],
  };
}

/** `look` is null for an element known to be hidden. Null for an `object` that shows no document. */
export function slotOf(element: Element, look: Look | null, at: number): Slot | null {
  const window = "contentWindow" in element ? (element.contentWindow as Window | null) : null;
  if (!window && !(element instanceof HTMLEmbedElement)) return null;
  const box = look && visibleBox(look, SMALLEST);
  const place = box && isObscure(look, box) ? NO_PLACE : window && places().get(window);
  return { place: place ?? null, src: sourceOf(element), visible: box !== null, at };
}

function ownPlace(): number | null {
  if (window.parent === window) return null;
  for (let index = 0; index < window.parent.length; index++) {
    if (window.parent[index] === window) return index;
  }
  return null;
}

/** No selector names custom elements, so this leaves out the commonest of the others. */
const FRAMES_AND_HOSTS =
  ":not(td, tr, a, li, button, code, path, svg, img, b, i, br, input, option)";
const SEARCH_MS = 1000;
const MAX_URL = 20_000;
const SMALLEST = 10;
/** No frame has this place, so the host withholds the slot: it is neither read nor captured. */
const NO_PLACE = 2 ** 32 - 1;

const places = perPass(() => {
  const known = new Map<Window | undefined, number>();
  for (let index = 0; index < window.length; index++) known.set(window[index], index);
  return known;
});

/** Drawn too faint or too small to read. The frame's own script could not tell. */
function isObscure({ element, opacity }: Look, box: DOMRect): boolean {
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
