// The values of CSS counters, which no DOM call gives. They depend on everything earlier in the
// document, so one walk computes them, and goes only as far as it has been asked to.
// https://drafts.csswg.org/css-lists/#auto-numbering

import { domCached } from "../../dom/dom-cache";
import { flatFirst, flatNext } from "../../dom/flat-tree";
import { attributeOf, isElement, tagOf } from "../../dom/native";
import type { Pseudo } from "../pseudo-element";
import { mayGenerateText } from "../pseudo-rules";
import { parseContent } from "./css-content";

/** For each counter that a pseudo-element shows, its nested values from the outermost in. */
export type CounterValues = Map<string, number[]>;

/** Null if the walk takes too long to get there. */
export function countersAt(element: Element, pseudo: Pseudo): CounterValues | null {
  return counterWalk().valuesAt(element, pseudo);
}

const TIME_MS = 1500;
const MAX_NESTING = 32;
const LISTS = new Set(["ol", "ul", "menu"]);

interface Counter {
  value: number;
  /** The parent of the element that created it. */
  parent: OpenElement | null;
  /** What a list item adds to `list-item`. */
  step: number;
}

interface OpenElement {
  element: Element;
  generates: boolean;
  /** The counters that end with it. */
  ending: string[];
}

class CounterWalk {
  private readonly counters = new Map<string, Counter[]>();
  private readonly shown = new Map<Element, Partial<Record<Pseudo, CounterValues>>>();
  private readonly path: OpenElement[] = [];
  private next: Node | null = document.documentElement;
  private timeLeft = TIME_MS;

  valuesAt(element: Element, pseudo: Pseudo): CounterValues | null {
    const deadline = performance.now() + this.timeLeft;
    let values = this.shown.get(element)?.[pseudo];
    while (!values && performance.now() < deadline && this.step())
      values = this.shown.get(element)?.[pseudo];
    this.timeLeft = deadline - performance.now();
    return values ?? null;
  }

  private step(): boolean {
    let node = this.next;
    if (node === null) {
      const open = this.path.at(-1);
      if (!open) return false;
      if (open.generates) this.visitPseudo(open, "::after");
      for (const name of open.ending) this.counters.get(name)?.pop();
      this.path.pop();
      node = open.element;
    } else if (isElement(node) && this.enter(node)) {
      this.next = flatFirst(node);
      return true;
    }
    const parent = this.path.at(-1);
    this.next = parent ? flatNext(node, parent.element) : null;
    return true;
  }

  private enter(element: Element): boolean {
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === "none") return false;
    const tag = tagOf(element);
    const open: OpenElement = { element, generates: mayGenerateText(element, tag), ending: [] };
    if (LISTS.has(tag)) {
      const list = element instanceof HTMLOListElement ? element : null;
      const step = list?.reversed ? -1 : 1;
      const counted = step < 0 && attributeOf(element, "start") === null;
      const first = counted ? element.childElementCount : (list?.start ?? 1);
      this.create("list-item", first - step, open).step = step;
    }
    if (display !== "contents") this.apply(style, open);
    const isItem = display.includes("list-item");
    if (isItem && !style.counterIncrement.includes("list-item")) {
      const counter = this.innermost("list-item");
      const stated = element instanceof HTMLLIElement && element.hasAttribute("value");
      counter.value = stated ? element.value : counter.value + counter.step;
    }
    this.path.push(open);
    if (open.generates && isItem) this.visitPseudo(open, "::marker");
    if (open.generates) this.visitPseudo(open, "::before");
    return true;
  }

  private visitPseudo({ element }: OpenElement, pseudo: Pseudo): void {
    const style = getComputedStyle(element, pseudo);
    const { content } = style;
    if (content === "none" || content === "normal" || style.display === "none") return;
    this.apply(style, null);
    const values: CounterValues = new Map();
    for (const part of parseContent(content)) {
      if (part.type !== "counter") continue;
      const nested = this.counters.get(part.name)?.slice(-MAX_NESTING) ?? [];
      values.set(part.name, nested.length > 0 ? nested.map(({ value }) => value) : [0]);
    }
    if (values.size > 0) this.shown.set(element, { ...this.shown.get(element), [pseudo]: values });
  }

  private apply(style: CSSStyleDeclaration, own: OpenElement | null): void {
    for (const [name, value] of pairsIn(style.counterReset)) this.create(name, value, own);
    for (const [name, value] of pairsIn(style.counterIncrement))
      this.innermost(name).value += value;
    for (const [name, value] of pairsIn(style.counterSet)) this.innermost(name).value = value;
  }

  private innermost(name: string): Counter {
    return this.counters.get(name)?.at(-1) ?? this.create(name, 0, null);
  }

  /** Later siblings inherit a new counter, unless their parent has one of that name. */
  private create(name: string, value: number, own: OpenElement | null): Counter {
    const nested = this.counters.get(name) ?? [];
    this.counters.set(name, nested);
    const parent = this.path.at(-1) ?? null;
    const last = nested.at(-1);
    if (last?.parent === parent) return Object.assign(last, { value, step: 1 });
    const endsWith = last && own ? own : (parent ?? own);
    const counter = { value, step: 1, parent };
    endsWith?.ending.push(name);
    nested.push(counter);
    return counter;
  }
}

const counterWalk = domCached(() => new CounterWalk());

/** A computed value has a number after each name. */
function pairsIn(value: string): [string, number][] {
  if (value === "none") return [];
  return Array.from(value.matchAll(/(\S+) (-?\d+)/g), ([, name = "", n]) => [name, Number(n)]);
}
