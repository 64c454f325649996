// Which requests a navigation allowance covers, and how to say that in Chrome's rule language.

import type { NavigationAllowance } from "../../shared/wire";

type Condition = chrome.declarativeNetRequest.RuleCondition;

/** The characters that may follow the URL that an allowance names. */
const SEPARATORS = { path: ["?", "#"], exact: ["#"] };
const WIDEST_FIRST = ["origin", "path", "exact"];

/** A `urlFilter` cannot escape its own special characters. */
const SPECIAL = /[*^|]/g;

export function covers(allowance: NavigationAllowance, url: string, method: string): boolean {
  const prefix = prefixOf(allowance);
  if (!url.startsWith(prefix) || (method !== "GET" && !allowsPost(allowance))) return false;
  if (allowance.type === "origin" || url === prefix) return true;
  return SEPARATORS[allowance.type].includes(url.charAt(prefix.length));
}

/** Allowances for exactly the requests that every one of the lists covers. */
export function intersect(lists: (readonly NavigationAllowance[])[]): NavigationAllowance[] {
  const [first = [], ...rest] = lists;
  return rest.reduce<NavigationAllowance[]>(
    (common, list) => common.flatMap((a) => list.flatMap((b) => overlap(a, b) ?? [])),
    [...first],
  );
}

/** A request matches one of these if the allowance covers it. */
export function conditionsOf(allowance: NavigationAllowance): Condition[] {
  const methods: Condition = allowsPost(allowance) ? {} : { requestMethods: ["get"] };
  const regexFilter = regexOf(allowance);
  if (regexFilter !== undefined) return [{ regexFilter, ...methods }];
  // In a filter, `|` anchors an end of the URL and `^` matches any one punctuation mark.
  const start = `|${prefixOf(allowance).replace(SPECIAL, "^")}`;
  const ends = allowance.type === "origin" ? [""] : ["|", ...SEPARATORS[allowance.type]];
  return ends.map((end) => ({ urlFilter: start + end, ...methods }));
}

/** The regular expression that the allowance needs, if a `urlFilter` will not do. */
export function regexOf(allowance: NavigationAllowance): string | undefined {
  const prefix = prefixOf(allowance);
  // An exact URL includes its query, which can exceed Chrome's limit on a regular expression.
  if (allowance.type === "exact" || prefix.search(SPECIAL) < 0) return undefined;
  const end = allowance.type === "path" ? "([?#]|$)" : "";
  return `^${prefix.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}${end}`;
}

/** Normalized as Chrome does it. An origin ends in a slash, so its host and port match exactly. */
export function prefixOf(allowance: NavigationAllowance): string {
  return new URL(allowance.type === "origin" ? allowance.origin : allowance.url).href;
}

/** The URLs of two allowances are either disjoint, or one set contains the other. */
function overlap(a: NavigationAllowance, b: NavigationAllowance): NavigationAllowance | undefined {
  const [wide, narrow] =
    WIDEST_FIRST.indexOf(a.type) <= WIDEST_FIRST.indexOf(b.type) ? [a, b] : [b, a];
  if (!covers(wide, prefixOf(narrow), "GET")) return undefined;
  return narrow.type === "origin" ? narrow : { ...narrow, post: narrow.post && allowsPost(wide) };
}

function allowsPost(allowance: NavigationAllowance): boolean {
  return allowance.type === "origin" || allowance.post;
}
