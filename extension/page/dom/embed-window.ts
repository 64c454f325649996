// Finds the window of an `embed`, which has no `contentWindow`.

import { domCached } from "./dom-cache";

/** Null unless it is certain, since a hidden frame must never be taken for a visible one. */
export function windowOfEmbed(embed: HTMLEmbedElement): Window | null {
  return embedWindows().get(embed) ?? null;
}

const embedWindows = domCached(() => {
  const owners = [...document.querySelectorAll<HTMLIFrameElement>("iframe, frame, object")];
  const owned = new Set(owners.map((owner) => owner.contentWindow));
  const known = new Map<Element | null, Window>();
  const foreign: Window[] = [];
  for (let index = 0; index < window.length; index++) {
    const child = window[index];
    if (!child || owned.has(child)) continue;
    // Only a window of another origin has no prototype, and it does not tell its element.
    if (Object.getPrototypeOf(child) === null) foreign.push(child);
    else known.set(child.frameElement, child);
  }
  const [embed, ...rivals] = [...document.querySelectorAll("embed")].filter((e) => !known.has(e));
  const [child, ...others] = foreign;
  if (embed && child && rivals.length + others.length === 0) known.set(embed, child);
  return known;
});
