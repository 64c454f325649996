// Many rows show more buttons while they have the pointer or the focus. That changes the row's text
// and not its meaning, so it must not end the refs in that row.

import { matches } from "../dom/native";
import { focusedElement, inclusiveAncestors, isWithin } from "../dom/traversal";
import { collapseWhitespace } from "./match-key";

interface RowState {
  /** The text that stands for the row while it keeps its meaning. */
  identity: string;
  prose: string;
  /** The most controls that it has shown with this prose. */
  controls: string[];
}

const CONTROL = "a, button, [role=button], [role=link]";
const [START, END] = ["\uFDEE", "\uFDEF"];
const MARKED = /\uFDEE[^\uFDEF]*\uFDEF/g;

const states = new WeakMap<Element, RowState>();
const visited = new WeakSet<Element>();

/** Notes that the pointer has come to the element, and so to the rows around it. */
export function noteVisit(element: Element): void {
  for (const at of inclusiveAncestors(element)) visited.add(at);
}

/** Marks the text of a control for `rowIdentity`. */
export function markIfControl(element: Element, text: string): string {
  return matches(element, CONTROL) ? START + text + END : text;
}

/** The row's earlier text if it was visited and controls only came or only went; else its text now. */
export function rowIdentity(row: Element, marked: string): string {
  const now = {
    identity: withoutMarks(marked),
    prose: withoutMarks(marked.replace(MARKED, " ")),
    controls: (marked.match(MARKED) ?? []).map(withoutMarks),
  };
  if (isWithin(focusedElement(), row)) visited.add(row);
  const before = states.get(row);
  if (before?.identity === now.identity) return before.identity;
  if (before?.prose === now.prose && visited.has(row)) {
    if (isSubsequence(before.controls, now.controls)) before.controls = now.controls;
    if (isSubsequence(now.controls, before.controls)) return before.identity;
  }
  states.set(row, now);
  return now.identity;
}

function isSubsequence(part: string[], whole: string[]): boolean {
  let found = 0;
  for (const each of whole) if (each === part[found]) found++;
  return found === part.length;
}

function withoutMarks(text: string): string {
  return collapseWhitespace(text.replaceAll(START, "").replaceAll(END, ""));
}
