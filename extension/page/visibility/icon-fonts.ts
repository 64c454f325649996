// Tells an icon font's glyphs from words. Such a font draws a private-use character, or a whole
// word such as "delete", as one picture.

import { domCached } from "../dom/dom-cache";
import type { CachedStyle } from "./cached-style";

/** Whether the whole text is drawn as icons. */
export function isIconText(text: string, style: CachedStyle): boolean {
  if (text.length > MAX_LENGTH) return false;
  if (PRIVATE_USE.test(text)) return true;
  const word = LIGATURE.exec(text)?.[1];
  if (word === undefined) return false;
  const family = style.fontFamily;
  return ICON_FAMILY.test(family) || (webFonts().has(family) && isOneGlyph(word, family));
}

export function withoutPrivateUse(text: string): string {
  return text.replace(/\p{Co}[\uFE0E\uFE0F]?/gu, "");
}

const MAX_LENGTH = 200;
const PRIVATE_USE = /^\s*(?:\p{Co}\s*)+$/u;
const LIGATURE = /^\s*(\d{0,3}[a-z][a-z\d_-]{1,50})\s*$/;
/** Known by name, so that an icon is no word while its font is still loading. */
const ICON_FAMILY = /\bicon|icons\b|symbols\b/i;
const EM = 100;

const webFonts = domCached(() => {
  const families = new Set<string>();
  document.fonts.forEach(({ family, status }) => {
    if (status === "loaded") families.add(family.replaceAll('"', ""));
  });
  return families;
});

let canvas: OffscreenCanvasRenderingContext2D | null = null;
const measuredFamily = domCached(() => ({ name: "" }));
const verdicts = domCached(() => new Map<string, boolean>());

/** Whether the word is about as wide as one icon, and not as wide as its letters together. */
function isOneGlyph(word: string, family: string): boolean {
  const key = `${word} ${family}`;
  let verdict = verdicts().get(key);
  if (verdict === undefined) {
    const context = (canvas ??= new OffscreenCanvas(1, 1).getContext("2d"));
    if (!context) return false;
    // Setting a font is slow, even the same one.
    if (family !== measuredFamily().name) context.font = `${EM}px "${family}"`;
    measuredFamily().name = family;
    const widthOf = (text: string): number => context.measureText(text).width;
    const width = widthOf(word);
    const apart = (): number => word.split("").reduce((sum, letter) => sum + widthOf(letter), 0);
    verdict = width > EM * 0.6 && width < EM * 1.4 && Math.abs(apart() - width) > width * 0.6;
    verdicts().set(key, verdict);
  }
  return verdict;
}
