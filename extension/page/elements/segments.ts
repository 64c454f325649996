// Date and time fields that are a row of spin buttons, one for each part.

import { attributeOf, matches, queryAll } from "../dom/native";

export type Part = "year" | "month" | "day" | "hour" | "minute" | "second" | "period";

const MAX_SEGMENTS = 7;

/** Null unless the element is a group of such segments. Names vary by language, but ranges do not. */
export function segmentsOf(group: Element): Map<Part, Element> | null {
  if (!matches(group, "[role=group]")) return null;
  const all = [...queryAll(group, "[role=spinbutton]")];
  if (all.length < 2 || all.length > MAX_SEGMENTS) return null;
  const maxima = all.map((segment) => Number(attributeOf(segment, "aria-valuemax")));
  const parts = new Map<Part, Element>();
  for (const [index, segment] of all.entries()) {
    const max = maxima[index] ?? 0;
    const isTimeNext = maxima[index + 1] === 59;
    let part: Part;
    if (max === 59) part = parts.has("minute") ? "second" : "minute";
    else if (isTimeNext) part = "hour";
    else if (max > 999) part = "year";
    else if (max >= 28 && max <= 31) part = "day";
    else if (max === 12 && /^\D*$|^\d/.test(segment.textContent) && !parts.has("minute"))
      part = "month";
    else part = "period";
    if (parts.has(part)) return null;
    parts.set(part, segment);
  }
  return parts.has("year") || parts.has("minute") ? parts : null;
}
