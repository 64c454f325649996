// The text of one element, and the text around it.

import type { Excerpt } from "../../shared/wire";
import { isElement, isText } from "./dom";
import { lookOf } from "./look";
import { memoized } from "./pass";
import { isRedacted, matchesRule } from "./rules";
import { flatLast, flatParent, flatPrevious } from "./tree";
import { Walk, insideSecret } from "./walk";
import type { Span } from "./writer";

/** At most `max` units of the node's visible text, without markup or fields' values. */
export function visibleText(node: Node, max: number): string {
  return textOf(node, max, false);
}

/** At most `max` units of the node's visible text, as a read shows it. */
export function formattedText(node: Node, max: number): string {
  return textOf(node, max, true);
}

/** `text`, which describes the element, with what a read shows on either side of it. */
export function excerptOf(element: Element, text: string, max: number): Excerpt {
  const shown = cut(text, max);
  const rest = text.slice(shown.length);
  const { before, after } = text === "" || isRedacted(element) ? NOTHING : sidesOf(element, text);
  return {
    before: before.slice(-SIDE).toWellFormed(),
    text: shown,
    after: cut(rest.slice(0, SIDE + 1) + after, SIDE),
  };
}

/** `text` as if the element held it. What the element does hold plays no part. */
export function excerptInPlaceOf(element: Element, text: string): Excerpt {
  const { all = "", start = 0, end = 0 } = usualAround(element) ?? {};
  const before = `${all.slice(0, start)} `.slice(-SIDE).toWellFormed();
  return { before, text, after: cut(` ${all.slice(end)}`, SIDE) };
}

/** The first `max` units, or one fewer rather than half a character. */
export function cut(text: string, max: number): string {
  if (text.length <= max) return text;
  return text.slice(0, (text.charCodeAt(max) & 0xfc00) === 0xdc00 ? max - 1 : max);
}

const SIDE = 200;
/** Few texts that describe an element are longer. */
const USUAL = 600;
const NOTHING = { before: "", after: "" };
/** How many nodes the search for earlier text goes back over. */
const MAX_BACK = 300;
/** How much of a long text before the element is looked at. */
const TAIL = 1000;
const MAX_AROUND = 1_000_000;
const TIME_MS = 1000;

function textOf(node: Node, max: number, formatted: boolean): string {
  if (!node.isConnected) return "";
  const root =
    node instanceof ShadowRoot ? node.host : node instanceof Document ? node.documentElement : node;
  const walk = new Walk({ budget: max, formatted, timeMs: TIME_MS });
  walk.within(root);
  return cut(walk.out.text, max);
}

function sidesOf(element: Element, text: string): typeof NOTHING {
  if (!element.isConnected || lookOf(element).gone || insideSecret(element)) return NOTHING;
  const around = text.length <= USUAL ? usualAround(element) : aroundOf(element, text.length);
  if (!around) return NOTHING;
  const { all, start, end } = around;
  const inside = all.slice(start, end);
  const at = inside.replace(/\s/g, " ").indexOf(text.replace(/\s/g, " "));
  if (at >= 0)
    return { before: all.slice(0, start + at), after: all.slice(start + at + text.length) };
  // A label from an attribute is not part of the running text, and must not fuse with it.
  const joint = inside.replace(/\s/g, "") === text.replace(/\s/g, "") ? "" : " ";
  return { before: all.slice(0, start) + joint, after: joint + all.slice(end) };
}

interface Around extends Span {
  all: string;
  /** Going further back would find no more. */
  exhausted: boolean;
}

/** An element's name, value and options all stand in the same stretch. */
const usualAround = memoized((element) => aroundOf(element, USUAL));

/** A stretch of the page's text, and the element's place in it. */
function aroundOf(element: Element, length: number): Around | null {
  const near = walkAround(element, length, SIDE * 1.5);
  // Hidden text uses up the first attempt's allowance, but must not keep a secret's start away.
  return near && near.start < SIDE && !near.exhausted
    ? walkAround(element, length, Infinity)
    : near;
}

function walkAround(element: Element, length: number, back: number): Around | null {
  const own: { span?: Span } = {};
  const walk: Walk = new Walk({
    budget: MAX_AROUND,
    formatted: true,
    timeMs: TIME_MS,
    onElement(look) {
      if (look.element !== element) return null;
      const span = (own.span = walk.out.open());
      walk.budget = walk.out.text.length + length + 4 * SIDE;
      return () => {
        walk.out.close(span);
        walk.budget = walk.out.text.length + SIDE;
      };
    },
  });
  const { node, exhausted } = earlier(element, back);
  walk.from(node, TAIL);
  if (!own.span) return null;
  const { start, end } = own.span;
  return { all: walk.out.text, start: start < 0 ? end : start, end, exhausted };
}

/** A node before the element, with about `wanted` units of text from there to the element. */
function earlier(element: Element, wanted: number): { node: Node; exhausted: boolean } {
  let node: Node = element;
  let parent = flatParent(node);
  let length = 0;
  for (let left = MAX_BACK; parent && length < wanted && left > 0; left--) {
    let previous = flatPrevious(node, parent);
    if (!previous) {
      node = parent;
      parent = flatParent(node);
      continue;
    }
    for (
      let last;
      isElement(previous) && canEnter(previous) && (last = flatLast(previous));
      previous = last
    ) {
      parent = previous;
    }
    node = previous;
    if (isText(node)) length += node.data.slice(-TAIL).trim().length;
  }
  return { node, exhausted: length < wanted };
}

/** The walk may start inside an element only if it would have gone in by itself. */
function canEnter(element: Element): boolean {
  const { gone, tag } = lookOf(element);
  return !gone && !CLOSED.has(tag) && !matchesRule(element) && !insideSecret(element);
}

const CLOSED = new Set(
  "script style noscript textarea select svg canvas video audio object iframe".split(" "),
);
