// Evaluates a caller's selector as if hidden and redacted elements did not exist. The browser only
// tests one compound selector against one element. Combinators and positions are evaluated here.
// https://drafts.csswg.org/selectors/#structure

import type { Position, Selector, Step } from "../../shared/wire";
import { matches, nativeProperty, type Root } from "../dom/native";
import { isRedacted } from "../dom/selector-rules";
import { descendants } from "../dom/traversal";
import { isVisible } from "../visibility/visibility";
import { visibleElementFor } from "./retarget";

export function* matchBySelector(roots: Root[], selector: Selector): Generator<Element> {
  const subjects = selector.alternatives.flatMap((steps) => steps.at(-1)?.css ?? []).join();
  const tree = new VisibleTree();
  const alternatives = selector.alternatives.map((steps) => new ComplexSelector(steps, tree));
  for (const root of roots) {
    for (const element of root.querySelectorAll(subjects)) {
      if (alternatives.some((complex) => complex.matchesAt(element)) && visibleElementFor(element))
        yield element;
    }
  }
}

/** One selector of the list. Results are cached, or a long selector would take exponential time. */
class ComplexSelector {
  readonly #known: Map<Element, boolean>[];

  constructor(
    private readonly steps: Step[],
    private readonly tree: VisibleTree,
  ) {
    this.#known = steps.map(() => new Map<Element, boolean>());
  }

  matchesAt(element: Element, index = this.steps.length - 1): boolean {
    const step = this.steps[index];
    if (!step || !matches(element, step.css)) return false;
    let holds = this.#known[index]?.get(element);
    if (holds === undefined) {
      holds =
        this.#follows(element, step, index) &&
        this.tree.has(element) &&
        step.positions.every((position) => this.tree.isAtPosition(element, position));
      this.#known[index]?.set(element, holds);
    }
    return holds;
  }

  #follows(element: Element, { combinator }: Step, index: number): boolean {
    if (index === 0) return true;
    const upward = combinator === "child" || combinator === "descendant";
    const nearestOnly = combinator === "child" || combinator === "nextSibling";
    const next = (from: Element): Element | null =>
      upward ? parentOf(from) : this.tree.before(from);
    for (let other = next(element); other; other = nearestOnly ? null : next(other)) {
      if (this.matchesAt(other, index - 1)) return true;
    }
    return false;
  }
}

class VisibleTree {
  readonly #present = new Map<Element, boolean>();

  /**
   * Whether selectors can see the element. A wrapper with no box counts if it has visible content.
   */
  has(element: Element): boolean {
    let present = this.#present.get(element);
    if (present === undefined) {
      present = visibleElementFor(element) !== null || showsContent(element);
      this.#present.set(element, present);
    }
    return present;
  }

  before(element: Element): Element | null {
    return this.#sibling(element, "previousElementSibling");
  }

  isAtPosition(element: Element, position: Position): boolean {
    const { a, b } = position;
    const nth = this.#indexOf(element, position);
    return a === 0 ? nth === b : (nth - b) % a === 0 && (nth - b) / a >= 0;
  }

  readonly #indexes = new Map<string, Map<Element, number>>();

  /**
   * The index among visible siblings, from 1. Caches the siblings' too, so a long list is walked
   * once.
   */
  #indexOf(element: Element, { ofType, fromEnd }: Position): number {
    const type = ofType ? nativeProperty(element, "localName") : "";
    const series = `${String(fromEnd)} ${type}`;
    const indexes = this.#indexes.get(series) ?? new Map<Element, number>();
    this.#indexes.set(series, indexes);
    const side = fromEnd ? "nextElementSibling" : "previousElementSibling";
    const passed: Element[] = [];
    let at: Element | null = element;
    for (; at && !indexes.has(at); at = this.#sibling(at, side)) {
      if (!ofType || nativeProperty(at, "localName") === type) passed.push(at);
    }
    let nth = (at && indexes.get(at)) ?? 0;
    for (const sibling of passed.reverse()) indexes.set(sibling, ++nth);
    return nth;
  }

  #sibling(
    element: Element,
    side: "previousElementSibling" | "nextElementSibling",
  ): Element | null {
    let sibling = nativeProperty(element, side);
    while (sibling && !this.has(sibling)) sibling = nativeProperty(sibling, side);
    return sibling;
  }
}

/** A shadow tree's top elements count as children of its host. */
function parentOf(element: Element): Element | null {
  const parent = nativeProperty(element, "parentNode");
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

function showsContent(wrapper: Element): boolean {
  const absent = (at: Element): boolean =>
    isRedacted(at) || getComputedStyle(at).display === "none";
  if (absent(wrapper)) return false;
  for (const inner of descendants(wrapper, absent)) if (isVisible(inner)) return true;
  return false;
}
