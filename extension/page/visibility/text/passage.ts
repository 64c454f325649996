// Finds the context of an excerpt, which lets the sanitizer see a secret that the excerpt only overlaps.

import type { Excerpt } from "../../../shared/wire";
import type { Span } from "./writer";

/** A part of the page's text, and an element's range in it. */
export interface Passage extends Span {
  all: string;
}

/** The text before and after `text`, which is the element's content, a part of it, or its label. */
export function contextIn({ all, start, end }: Passage, text: string): Omit<Excerpt, "text"> {
  const inside = all.slice(start, end);
  const at = inside.replace(/\s/g, " ").indexOf(text.replace(/\s/g, " "));
  if (at >= 0)
    return { before: all.slice(0, start + at), after: all.slice(start + at + text.length) };
  // A label from an attribute is not part of the running text, so spaces keep it apart.
  const separator = inside.replace(/\s/g, "") === text.replace(/\s/g, "") ? "" : " ";
  return { before: all.slice(0, start) + separator, after: separator + all.slice(end) };
}
