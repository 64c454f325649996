// The text of one element, and the text around it.

import type { Excerpt } from "../../../shared/wire";
import { cachedPerNode } from "../../dom/dom-cache";
import { flatLast, flatParent, flatPrevious } from "../../dom/flat-tree";
import { isElement, isText } from "../../dom/native";
import { isRedacted, matchesSelectorRule } from "../../dom/selector-rules";
import { renderStateOf } from "../render-state";
import type { Marks } from "./annotator";
import { withBreaks } from "./breaks";
import { isField } from "./fields";
import { headingsOf } from "./headings";
import { cutOutsideLabel, unmarked, unmarkedWithPowers } from "./marks";
import { contextIn, type Passage } from "./passage";
import { truncate } from "./truncate";
import { isInsideSecretField, TextWalker } from "./walker";
import type { Span } from "./writer";

/** At most `max` units of the node's visible text nodes, without markup or fields' values. */
export function visibleText(node: Node, max: number): string {
  return textOf(node, max, false, null);
}

/** As `visibleText`, with what CSS draws and without the glyphs of icon fonts. */
export function drawnText(node: Node, max: number): string {
  return textOf(node, max, false, "none");
}

/** As `drawnText`, with marks. */
export function markedText(node: Node, max: number): string {
  return textOf(node, max, false, "context");
}

/** At most `max` units of the node's visible text, as a read shows it but without marks. */
export function formattedText(node: Node, max: number): string {
  return unmarkedWithPowers(textOf(node, max, true, "context"));
}

/** `text`, which describes the element, with what a read shows on either side of it. */
export function excerptOf(element: Element, text: string, max: number): Excerpt {
  const shown = truncate(text, cutOutsideLabel(text, max));
  const rest = unmarked(text.slice(shown.length));
  const { before, after } =
    text === "" || isRedacted(element) ? NO_CONTEXT : contextOfText(element, unmarked(text));
  return {
    before: before.slice(-CONTEXT_LENGTH).toWellFormed(),
    text: hasLostLayout(element, shown) ? withBreaks(element, shown) : shown,
    after: truncate(rest.slice(0, CONTEXT_LENGTH + 1) + after, CONTEXT_LENGTH),
    headings: text === "" ? undefined : headingTexts(element),
  };
}

/** `text` with the context that it would have in place of the element's content. */
export function excerptInPlaceOf(element: Element, text: string): Excerpt {
  const { all = "", start = 0, end = 0 } = typicalPassage(element) ?? {};
  const before = `${all.slice(0, start)} `.slice(-CONTEXT_LENGTH).toWellFormed();
  const after = truncate(` ${all.slice(end)}`, CONTEXT_LENGTH);
  return { before, text, after, headings: headingTexts(element) };
}

const CONTEXT_LENGTH = 200;
/** Few names or values are longer than this. */
const TYPICAL_LENGTH = 600;
const NO_CONTEXT = { before: "", after: "" };
/** How many nodes the search for earlier text goes back over. */
const MAX_NODES_BACK = 300;
/** How much of a long text before the element is looked at. */
const TAIL = 1000;
const MAX_PASSAGE = 1_000_000;
const MAX_HEADING = 80;
const TIME_MS = 1000;

function textOf(node: Node, max: number, formatted: boolean, marks: Marks | null): string {
  if (!node.isConnected) return "";
  const root =
    node instanceof ShadowRoot ? node.host : node instanceof Document ? node.documentElement : node;
  const walker = new TextWalker({ budget: max, formatted, marks, timeMs: TIME_MS });
  walker.within(root);
  return truncate(walker.out.text, max);
}

const headingTexts = cachedPerNode((element) => {
  const headings = headingsOf(element).map((cells) => cells.map(headingText));
  return headings.length > 0 ? headings : undefined;
});

const headingText = cachedPerNode((cell) => drawnText(cell, MAX_HEADING).toWellFormed());

/** Whether the text is one line, though a read gives the element several lines or cells. */
function hasLostLayout(element: Element, text: string): boolean {
  if (text === "" || text.includes("\n") || isField(element) || isRedacted(element)) return false;
  const passage = hasContext(element) ? typicalPassage(element) : null;
  return !!passage && /[\n|]/.test(passage.all.slice(passage.start, passage.end));
}

function hasContext(element: Element): boolean {
  return element.isConnected && !renderStateOf(element).hidden && !isInsideSecretField(element);
}

function contextOfText(element: Element, text: string): typeof NO_CONTEXT {
  if (!hasContext(element)) return NO_CONTEXT;
  const passage =
    text.length <= TYPICAL_LENGTH ? typicalPassage(element) : passageAround(element, text.length);
  return passage ? contextIn(passage, text) : NO_CONTEXT;
}

interface WalkedPassage extends Passage {
  /** There is no earlier text to be found. */
  exhausted: boolean;
}

/** Cached, because an element's name, value and options all have the same context. */
const typicalPassage = cachedPerNode((element) => passageAround(element, TYPICAL_LENGTH));

/** The page's text around the element, and the element's range in it. */
function passageAround(element: Element, length: number): WalkedPassage | null {
  const near = walkAround(element, length, CONTEXT_LENGTH * 1.5);
  // The first attempt may find only hidden text. Go further back, or the start of a secret is
  // missed.
  return near && near.start < CONTEXT_LENGTH && !near.exhausted
    ? walkAround(element, length, Infinity)
    : near;
}

function walkAround(element: Element, length: number, back: number): WalkedPassage | null {
  const own: { span?: Span } = {};
  const walker: TextWalker = new TextWalker({
    budget: MAX_PASSAGE,
    formatted: true,
    marks: "none",
    timeMs: TIME_MS,
    onElement(state) {
      if (state.element !== element) return null;
      const span = (own.span = walker.out.open());
      walker.budget = walker.out.text.length + length + 4 * CONTEXT_LENGTH;
      return () => {
        walker.out.close(span);
        walker.budget = walker.out.text.length + CONTEXT_LENGTH;
      };
    },
  });
  const { node, exhausted } = startBefore(element, back);
  walker.from(node, TAIL);
  if (!own.span) return null;
  const { start, end } = own.span;
  return { all: walker.out.text, start: start < 0 ? end : start, end, exhausted };
}

/** A node before the element, with about `wanted` units of text from there to the element. */
function startBefore(element: Element, wanted: number): { node: Node; exhausted: boolean } {
  let node: Node = element;
  let parent = flatParent(node);
  let length = 0;
  for (let left = MAX_NODES_BACK; parent && length < wanted && left > 0; left--) {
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

/** A walk may start inside an element only if a walk from the top would have entered it. */
function canEnter(element: Element): boolean {
  const { hidden, tag } = renderStateOf(element);
  return (
    !hidden &&
    !UNENTERED_TAGS.has(tag) &&
    !matchesSelectorRule(element) &&
    !isInsideSecretField(element)
  );
}

const UNENTERED_TAGS = new Set(
  "script style noscript textarea select math svg canvas video audio object iframe".split(" "),
);
