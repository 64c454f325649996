// Lists this document's frame elements, which the host pairs with the frames that Chrome reports.

import type { Layout, Slot } from "../../shared/wire";
import { shadowRootOf } from "../dom/flat-tree";
import { tagOf } from "../dom/native";
import { isRedacted } from "../dom/selector-rules";
import { renderStateOf } from "../visibility/render-state";
import { FRAME_TAGS, MAX_SLOTS, slotOf } from "../visibility/text/frames";

/** Every frame element. The host treats one that is not found in time as hidden. */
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
        const slot = slotOf(element, isRedacted(element) ? null : renderStateOf(element), 0);
        if (slot) slots.push(slot);
      } else if (index % 256 !== 0 || performance.now() < deadline) {
        const shadow = shadowRootOf(element, tag);
        if (shadow) roots.push(shadow);
      } else {
        break;
      }
    }
  }
  return {
    place: ownFrameIndex(),
    slots,
    unplaced: slots.filter(({ place }) => place === null).length,
  };
}

export function childlessLayout(): Layout {
  return { place: ownFrameIndex(), slots: [], unplaced: 0 };
}

/**
 * The host pairs a frame in a shadow tree with its element by URL alone. So it must be told of
 * every hidden one, even beyond the end of the read, or it could show a hidden frame with the same
 * URL.
 */
export function layoutOfRead(slots: Slot[]): Layout {
  if (!slots.some(({ place, visible }) => place === null && visible)) {
    return { place: ownFrameIndex(), slots, unplaced: 0 };
  }
  const isHiddenUnplaced = ({ place, visible }: Slot): boolean => place === null && !visible;
  const whole = layout();
  return {
    ...whole,
    slots: [
      ...slots.filter((slot) => !isHiddenUnplaced(slot)),
      ...whole.slots.filter(isHiddenUnplaced),
    ],
  };
}

function ownFrameIndex(): number | null {
  if (window.parent === window) return null;
  for (let index = 0; index < window.parent.length; index++) {
    if (window.parent[index] === window) return index;
  }
  return null;
}

/**
 * No selector matches all custom elements, so this excludes the commonest tags that cannot be
 * hosts.
 */
const FRAMES_AND_HOSTS =
  ":not(td, tr, a, li, button, code, path, svg, img, b, i, br, input, option)";

const SEARCH_MS = 1000;
