// The name that a caller asked for, and the cheap tests that rule out most of a page's text.

import { compactKey, matchKey, MAX_NAME_TEXT, REDACTION_LABEL } from "./match-key";

/** An element with more raw text than this is a container, and is not matched by name. */
export const MAX_RAW = MAX_NAME_TEXT * 4;

/** A name, in which each `[REDACTED:…]` stands for any text. */
export class NamePattern {
  readonly #parts: string[];
  readonly #longest: string;

  constructor(name: string) {
    this.#parts = name.split(REDACTION_LABEL).map(matchKey);
    this.#longest = filterKey(this.#parts.reduce((a, b) => (b.length > a.length ? b : a)));
  }

  get isExact(): boolean {
    return this.#parts.length === 1;
  }

  /** A text of this length is too long to match. */
  get maxTextLength(): number {
    return this.isExact ? this.#longest.length * 3 + 16 : MAX_NAME_TEXT;
  }

  matches(text: string): boolean {
    const key = matchKey(text);
    if (key === "" || this.isExact) return key !== "" && key === this.#parts[0];
    const [first = "", ...middle] = this.#parts;
    const last = middle.pop() ?? "";
    let at = first.length;
    for (const part of middle) {
      at = key.indexOf(part, at) + part.length;
      if (at < part.length) return false;
    }
    return key.startsWith(first) && key.endsWith(last) && at <= key.length - last.length;
  }

  /** Whether a matching element could begin with this piece of text. */
  mayStartWith(piece: string): boolean {
    const key = piece.length > MAX_RAW ? "" : filterKey(piece);
    if (key === "") return false;
    if (this.isExact) return this.#longest.startsWith(key);
    return key.includes(this.#longest) || this.#longest.includes(key);
  }

  /** Whether this piece of text could be a part of a matching name. */
  mayInclude(piece: string): boolean {
    return !this.isExact || this.#longest.includes(filterKey(piece));
  }

  /** Whether this text could match once its hidden parts are removed. */
  mayOccurIn(raw: string): boolean {
    const key = filterKey(raw);
    let at = 0;
    for (const character of this.#longest) {
      at = key.indexOf(character, at) + 1;
      if (at === 0) return false;
    }
    return true;
  }
}

/** Decomposed, so that a letter and its accent give the same key in one text node or in two. */
function filterKey(text: string): string {
  return compactKey(text).normalize("NFD");
}
