// An element's own background, from its computed style.

import { type Color, parseColor } from "./color";

export interface Background {
  color: Color;
  image: string;
  /** `background-clip: text`: it fills the glyphs instead of the box. */
  clipsToText: boolean;
  sized: boolean;
}

export function backgroundOf(style: CSSStyleDeclaration): Background {
  const color = parseColor(style.backgroundColor);
  const image = style.backgroundImage;
  const clipsToText = (color[3] > 0 || image !== "none") && style.backgroundClip.includes("text");
  return { color, image, clipsToText, sized: image !== "none" && style.backgroundSize !== "auto" };
}
