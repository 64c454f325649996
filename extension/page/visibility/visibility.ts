// Decides whether a person could see an element, and which parts of a text node they could read.

import { domCached } from "../dom/dom-cache";
import { flatChildren } from "../dom/flat-tree";
import { hasLayoutBox, isElement, isText, tagOf } from "../dom/native";
import { IMAGE_TAGS } from "./backdrop-layers";
import { isLegible } from "./legibility";
import { contains, overlaps, type Rect } from "./rect";
import { childRenderState, type RenderState, renderStateOf } from "./render-state";

/** Whether a person could see the element, or something inside it, by scrolling. */
export function isVisible(element: Element): boolean {
  if (!element.isConnected) return false;
  const list = element instanceof HTMLOptionElement ? element.closest("select") : null;
  const top = renderStateOf(list ?? element);
  const byContent = isTextLink(top);
  const queue = [top];
  let left = MAX_DESCENDANTS;
  for (let state = queue.pop(); state; state = queue.pop()) {
    if (state.hidden) continue;
    if (!byContent && visibleBox(state, 2)) return true;
    // A box of no size, or none at all, may still have content that shows.
    for (const child of flatChildren(state.element)) {
      if (left-- <= 0) break;
      if (isElement(child)) queue.push(childRenderState(state, child, tagOf(child)));
      else if (isText(child) && /\S/.test(child.data)) {
        if (cachedVisibleRuns(child, child.data, 0, Math.min(child.length, 200), state).length > 0)
          return true;
      }
    }
    if (byContent && drawsImage(state) && visibleBox(state, 2)) return true;
  }
  return false;
}

/** The element's own box, if at least `size` pixels of it can be seen each way. */
export function visibleBox(state: RenderState, size: number): DOMRect | null {
  if (state.hidden || !state.cachedStyle.visible) return null;
  const { box } = state;
  return overlaps(box, state.boxClip, size, size) && hasLayoutBox(state.element) ? box : null;
}

/** Whether the text inside a form control, which has no node to measure, can be read. */
export function isValueLegible(state: RenderState, box: Rect): boolean {
  return parseFloat(state.style.fontSize) >= MIN_LINE_HEIGHT - 1 && isLegible(state, box);
}

/** A range of a text node, and its bounding box. */
export interface TextRun {
  start: number;
  end: number;
  box: Rect;
}

/** The visible parts of `data`, the node's text, between two offsets. Words are not split. */
export function visibleRuns(
  node: Text,
  data: string,
  start: number,
  end: number,
  state: RenderState,
): TextRun[] {
  if (state.hides(node) || !state.cachedStyle.visible) return [];
  const box = rangeBox(node, start, end, data.length);
  if (
    !overlaps(box, state.contentClip, 1, MIN_LINE_HEIGHT - 1) ||
    isTiny(box, data, start, end, state)
  )
    return [];
  if (!isLegible(state, box)) return [];
  if (contains(state.contentClip, box, 2)) return [{ start, end, box }];
  return unclippedRuns(node, data, { start, end, box }, state.contentClip);
}

/** As `visibleRuns`, but cached, for callers that visit the same text many times. */
export const cachedVisibleRuns: typeof visibleRuns = (node, data, start, end, state) => {
  if (start > 0 || end < data.length) return visibleRuns(node, data, start, end, state);
  let runs = runsByNode().get(node);
  if (!runs) runsByNode().set(node, (runs = visibleRuns(node, data, start, end, state)));
  return runs;
};

const runsByNode = domCached(() => new Map<Text, TextRun[]>());

const MAX_DESCENDANTS = 50;
/** The height in pixels of the smallest line of text that can be read. */
const MIN_LINE_HEIGHT = 5;
/** The most measurements for one clipped text. Any part still undecided then counts as hidden. */
const MAX_MEASUREMENTS = 400;

/**
 * A text link is visible only if its text or icon is. An absolutely positioned link is exempt,
 * since pages stretch those over other content.
 */
function isTextLink({ tag, cachedStyle, element }: RenderState): boolean {
  if (tag !== "a" || cachedStyle.position === "absolute" || element.childElementCount > 4)
    return false;
  return /\S/.test(element.textContent);
}

function drawsImage({ tag, cachedStyle, element }: RenderState): boolean {
  if (
    IMAGE_TAGS.has(tag) ||
    tag === "svg" ||
    cachedStyle.background.image !== "none" ||
    cachedStyle.mask !== "none"
  )
    return true;
  return ["::before", "::after"].some((part) => getComputedStyle(element, part).content !== "none");
}

let range: Range | undefined;

function rangeBox(node: Text, start: number, end: number, length: number): Rect {
  range ??= new Range();
  if (start === 0 && end === length) {
    range.selectNodeContents(node);
  } else {
    range.setStart(node, start);
    range.setEnd(node, end);
  }
  // Copied, because each read of a DOMRect property is a call into the browser.
  const { left, top, right, bottom } = range.getBoundingClientRect();
  return { left, top, right, bottom };
}

/** Boxes are measured after transforms and zoom, so this covers every way of shrinking text. */
function isTiny(box: Rect, data: string, start: number, end: number, state: RenderState): boolean {
  const width = box.right - box.left;
  const height = box.bottom - box.top;
  if (height < MIN_LINE_HEIGHT) return true;
  // The text is scaled flat, or its letters overlap.
  const room = width * height;
  if (
    room < (end - start) * 12 &&
    room < data.slice(start, end).replace(/[\s\p{M}\p{Cf}]/gu, "").length * 12
  )
    return true;
  // Several lines of tiny text also make a tall box. `range` still selects this text.
  if (height < 24 && (end - start < 40 || width > (end - start) * 3)) return false;
  if (
    parseFloat(state.style.fontSize) < MIN_LINE_HEIGHT - 1 &&
    !(state.element instanceof SVGElement)
  )
    return true;
  const lines = range?.getClientRects();
  return lines !== undefined && lines.length > 1 && (lines[0]?.height ?? 0) < MIN_LINE_HEIGHT;
}

/**
 * Bisects a partly clipped run at word boundaries, until each piece is inside or outside the clip.
 */
function unclippedRuns(node: Text, data: string, whole: TextRun, clip: Rect): TextRun[] {
  const runs: TextRun[] = [];
  const pending = [whole];
  let measurementsLeft = MAX_MEASUREMENTS;
  for (let run = pending.pop(); run; run = pending.pop()) {
    const { start, end, box } = run;
    const middle = contains(clip, box, 2) ? null : wordBreakNear(data, start, end);
    if (!overlaps(box, clip, 1, MIN_LINE_HEIGHT - 1)) continue;
    if (middle === null) {
      const last = runs.at(-1);
      if (last && data.slice(last.end, start).trim() === "") last.end = end;
      else runs.push(run);
    } else if ((measurementsLeft -= 2) > 0) {
      pending.push(
        { start: middle, end, box: rangeBox(node, middle, end, data.length) },
        { start, end: middle, box: rangeBox(node, start, middle, data.length) },
      );
    }
  }
  return runs;
}

/**
 * The start of a word near the middle, or null if the range is one word. Groups of digits count as
 * one word, because the sanitizer would not recognise a truncated card number or IBAN.
 */
function wordBreakNear(data: string, start: number, end: number): number | null {
  const middle = (start + end) >> 1;
  let inNumber: number | null = null;
  for (let step = 0; step < LONGEST_WORD; step++) {
    const at = step % 2 === 0 ? middle + step / 2 : middle - (step + 1) / 2;
    if (step > end - start) break;
    if (at <= start || at >= end) continue;
    if (UNSPACED_SCRIPT.test(data.charAt(at))) return at;
    if (!/^\s\S/.test(data.slice(at - 1, at + 1))) continue;
    const digitBefore = /\d/.test(data.slice(Math.max(0, at - 12), at));
    if (!digitBefore || !/^[A-Z]{0,4}[\d ]/.test(data.slice(at, at + 5))) return at;
    inNumber ??= at;
  }
  if (end - start <= LONGEST_NUMBER) return null;
  return inNumber ?? (end - start > LONGEST_WORD ? middle : null);
}

/** Scripts that put no spaces between words. */
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const LONGEST_NUMBER = 200;
const LONGEST_WORD = 4096;
