// A date that is shown as "now" or "3 minutes ago" changes its words by itself, and keeps its meaning.

import { attributeOf, matches } from "../dom/native";
import { cleanPageText } from "./raw-text";

const UNITS = ["second", "minute", "hour", "day", "week", "month", "year"] as const;
const STYLES = ["long", "short", "narrow"] as const;
/** Enough numbers to meet each plural form, and words such as "now" and "yesterday". */
const COUNTS = [0, 1, 2, 3, 5, 11, 21];
const MAX_PHRASE = 40;

let phrases: Set<string> | undefined;

/** The exact time that the page gives for an element with this text, if it is such a date. */
export function momentOf(element: Element, text: string): string | null {
  const declared = attributeOf(element, "datetime");
  if (declared && !matches(element, "ins, del")) return cleanPageText(declared);
  const title = text.length <= MAX_PHRASE ? attributeOf(element, "title") : null;
  if (!title || !/\p{Nd}/u.test(title)) return null;
  phrases ??= relativeTimePhrases();
  return phrases.has(withoutNumbers(text)) ? cleanPageText(title) : null;
}

/** How Chrome words a time in the past, in English and in the user's languages. */
function relativeTimePhrases(): Set<string> {
  const formats = ["en", ...navigator.languages].flatMap((language) =>
    STYLES.map((style) => new Intl.RelativeTimeFormat(language, { style, numeric: "auto" })),
  );
  const all = formats.flatMap((format) =>
    UNITS.flatMap((unit) => COUNTS.map((count) => format.format(-count, unit))),
  );
  return new Set(all.map(withoutNumbers));
}

function withoutNumbers(text: string): string {
  return cleanPageText(text).replace(/\p{Nd}+/gu, "0");
}
