// The words for a client's activity, which the icon's tooltip and the popup share.

export function verbOf(acting: boolean): string {
  return acting ? "working in" : "reading";
}

/** In punycode. */
export function hostOf(url = ""): string {
  const origin = URL.canParse(url) ? new URL(url).origin : "null";
  return origin === "null" ? "a new tab" : new URL(origin).host;
}
