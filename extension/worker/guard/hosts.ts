// Host names, as the `initiatorDomains` of Chrome's rules treat them.

/** The host of a web page's URL. Other URLs have none. */
export function hostsOf(url: string): string[] {
  if (!/^(blob:)?https?:/.test(url)) return [];
  try {
    // A blob: URL has its host only in its origin. Chrome's rules ignore a final dot.
    const host = new URL(new URL(url).origin).hostname.replace(/\.$/, "");
    return host === "" ? [] : [host];
  } catch {
    return [];
  }
}

/** Whether a rule that names `domain` also matches `host`. */
export function isWithin(host: string, domain: string): boolean {
  return host === domain || host.endsWith(`.${domain}`);
}

/** Whether some page would match both a rule that names `a` and one that names `b`. */
export function overlaps(a: string, b: string): boolean {
  return isWithin(a, b) || isWithin(b, a);
}
