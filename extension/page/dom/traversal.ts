// Searching up and down the flat tree.

import { flatChildren, flatParent, shadowRootOf } from "./flat-tree";
import type { Root } from "./native";

/** The element, then its ancestors in the flat tree. */
export function* inclusiveAncestors(element: Element | null): Generator<Element> {
  for (let at = element; at; at = flatParent(at)) yield at;
}

export function closest(element: Element | null, test: (at: Element) => boolean): Element | null {
  for (let at = element; at; at = flatParent(at)) if (test(at)) return at;
  return null;
}

export function isWithin(element: Element | null, container: Element): boolean {
  return closest(element, (at) => at === container) !== null;
}

/**
 * The elements below `top` in reading order, leaving out each subtree for which `skips` is true.
 */
export function* descendants(top: Node, skips?: (at: Element) => boolean): Generator<Element> {
  const open = [flatChildren(top)[Symbol.iterator]()];
  for (let level = open.at(-1); level; level = open.at(-1)) {
    const next = level.next();
    if (next.done) open.pop();
    else if (next.value instanceof Element && !skips?.(next.value)) {
      yield next.value;
      open.push(flatChildren(next.value)[Symbol.iterator]());
    }
  }
}

/** The document and every shadow root in it, closed ones too. */
export function allRoots(): Root[] {
  const roots: Root[] = [document];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) {
      const shadow = shadowRootOf(walker.currentNode as Element);
      if (shadow) roots.push(shadow);
    }
  }
  return roots;
}

/** The focused element, looking into shadow trees; the body if there is none. */
export function focusedElement(): Element {
  let focused = document.activeElement ?? document.documentElement;
  for (;;) {
    const inner = shadowRootOf(focused)?.activeElement;
    if (!inner) return focused;
    focused = inner;
  }
}

/** The topmost element at a point of the viewport, looking into shadow trees. */
export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  for (;;) {
    const inner = hit && shadowRootOf(hit)?.elementFromPoint(x, y);
    if (!hit || !inner || inner === hit || !isWithin(inner, hit)) return hit;
    hit = inner;
  }
}
