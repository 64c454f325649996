// The flat tree: the document as it is rendered, with shadow roots expanded and slots filled.
// https://drafts.csswg.org/css-scoping/#flat-tree

import { fastForwardAnimations } from "./animations";
import { domCached } from "./dom-cache";
import {
  firstChildOf,
  isElement,
  lastChildOf,
  nextSiblingOf,
  parentNodeOf,
  previousSiblingOf,
  tagOf,
} from "./native";
import { observeShadowRoot, observeUpgrade } from "./revision";

/** The element's shadow root, open or closed. The browser's own roots are left out. */
export function shadowRootOf(element: Element, tag = tagOf(element)): ShadowRoot | null {
  const custom = tag.includes("-");
  if (!custom && !SHADOW_HOSTS.has(tag)) return null;
  const known = shadowRoots();
  let root = known.get(element);
  if (root === undefined) {
    root = element instanceof HTMLElement ? chrome.dom.openOrClosedShadowRoot(element) : null;
    known.set(element, root);
    if (root) {
      observeShadowRoot(root);
      fastForwardAnimations(root);
    } else if (custom) {
      observeUpgrade(element);
    }
  }
  return root;
}

export function* flatChildren(node: Node): Iterable<Node> {
  for (let child = flatFirst(node); child; child = flatNext(child, node)) yield child;
}

/**
 * The parent in the flat tree. For a child that is assigned to no slot, this is the shadow host.
 */
export function flatParent(node: Node): Element | null {
  const parent = parentNodeOf(node);
  if (!parent) return null;
  if (!isElement(parent)) return parent instanceof ShadowRoot ? parent.host : null;
  const root = shadowRootOf(parent);
  if (!root) return parent;
  const { assignments, searched } = slotCache();
  if (!assignments.has(node) && !searched.has(root)) {
    searched.add(root);
    for (const slot of root.querySelectorAll("slot")) assignedTo(slot);
  }
  return assignments.get(node)?.slot ?? parent;
}

export function flatFirst(node: Node, tag = isElement(node) ? tagOf(node) : ""): Node | null {
  if (tag === "") return firstChildOf(node);
  if (tag === "slot") return assignedTo(node)[0] ?? firstChildOf(node);
  return firstChildOf(shadowRootOf(node as Element, tag) ?? node);
}

export function flatLast(element: Element): Node | null {
  return assignedTo(element).at(-1) ?? lastChildOf(shadowRootOf(element) ?? element);
}

export function flatNext(node: Node, parent: Node): Node | null {
  const assignment = assignmentOf(node, parent);
  return assignment ? (assignment.nodes[assignment.index + 1] ?? null) : nextSiblingOf(node);
}

export function flatPrevious(node: Node, parent: Node): Node | null {
  const assignment = assignmentOf(node, parent);
  return assignment ? (assignment.nodes[assignment.index - 1] ?? null) : previousSiblingOf(node);
}

/** The node's descendants in order, rendered or not. */
export function* flatDescendants(root: Node): Iterable<Node> {
  const path: Node[] = [];
  let parent = root;
  let node = flatFirst(root);
  for (;;) {
    if (node) {
      yield node;
      path.push(parent);
      parent = node;
      node = flatFirst(node);
    } else {
      const above = path.pop();
      if (!above) return;
      node = flatNext(parent, above);
      parent = above;
    }
  }
}

/** https://dom.spec.whatwg.org/#valid-shadow-host-name */
const SHADOW_HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(
    " ",
  ),
);

interface SlotAssignment {
  slot: HTMLSlotElement;
  nodes: Node[];
  index: number;
}

const shadowRoots = domCached(() => new Map<Element, ShadowRoot | null>());

// `assignedSlot` is null under a closed shadow root, so assignments are read from the slots.
const slotCache = domCached(() => ({
  nodesBySlot: new Map<Node, Node[]>(),
  assignments: new Map<Node, SlotAssignment>(),
  searched: new Set<ShadowRoot>(),
}));

function assignedTo(slot: Node): Node[] {
  if (!(slot instanceof HTMLSlotElement)) return [];
  const { nodesBySlot, assignments } = slotCache();
  const known = nodesBySlot.get(slot);
  if (known) return known;
  const nodes = slot.assignedNodes();
  nodesBySlot.set(slot, nodes);
  nodes.forEach((node, index) => assignments.set(node, { slot, nodes, index }));
  return nodes;
}

function assignmentOf(node: Node, parent: Node): SlotAssignment | undefined {
  const { assignments } = slotCache();
  const assignment = assignments.size > 0 ? assignments.get(node) : undefined;
  return assignment?.slot === parent ? assignment : undefined;
}
