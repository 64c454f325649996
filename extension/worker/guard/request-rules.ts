// The rules for a page's own requests, as pure functions. Chrome cannot hold these, so it blocks them.

import type { RequestFilter, RequestLine } from "../../shared/wire";
import type { GuardedTab, State, StoppedRequest } from "./state";

type Condition = chrome.declarativeNetRequest.RuleCondition;
type Rule = Omit<chrome.declarativeNetRequest.Rule, "id">;

/** `chrome.tabs.TAB_ID_NONE`. Workers send from there, and so does a page through its service worker. */
export const NO_TAB = -1;

/** Above every rule for navigations. */
const PRIORITY = { block: 20, allow: 21, beyondAllowed: 22 };
const NEVER_BLOCKED: Condition["excludedResourceTypes"] = [
  "main_frame",
  "stylesheet",
  "script",
  "font",
  "media",
];
const DAY_MS = 86_400_000;

export function requestRulesFor(state: State): Rule[] {
  const rule = (kind: keyof typeof PRIORITY, from: Condition, matching: Condition): Rule => ({
    priority: PRIORITY[kind],
    action: { type: kind === "allow" ? "allow" : "block" },
    condition: { ...from, ...matching, excludedResourceTypes: NEVER_BLOCKED },
  });
  const guarded = [...state.guarded].flatMap(([tabId, tab]) => {
    const { blocks, admitted } = tab.guard.requests;
    const stopped = state.stopped.get(tabId) ?? [];
    const isNeeded = (line: RequestLine): boolean =>
      blocks.some((filter) => matchesFilter(filter, line)) ||
      stopped.some((each) => isSame(each, line, tab.activeAt));
    return sourcesOf(tabId, tab).flatMap((from) => [
      ...blocks.map((filter) => rule("block", from, conditionOf(filter))),
      ...admitted.filter(isNeeded).flatMap((line) => {
        const repeats = repeatsOf(line, tab.activeAt);
        const wider = withMoreParameters(repeats).map((each) => rule("beyondAllowed", from, each));
        return [rule("allow", from, repeats), ...wider];
      }),
    ]);
  });
  const stopped = [...state.stopped].flatMap(([tabId, requests]) =>
    requests.map(({ line, at, workerHost }) => {
      const from = workerHost
        ? { tabIds: [NO_TAB], initiatorDomains: [workerHost] }
        : { tabIds: [tabId] };
      return rule("block", from, repeatsOf(line, at));
    }),
  );
  return [...guarded, ...stopped];
}

export function conditionOf({ method, domain, urlFilter, regex }: RequestFilter): Condition {
  return {
    ...(method && { requestMethods: methodsOf(method) }),
    ...(domain && { requestDomains: [domain] }),
    ...(urlFilter && { urlFilter }),
    ...(regex && { regexFilter: regex }),
  };
}

/** Whether Chrome's rule for the filter matches. It tells our blocks from another extension's. */
export function matchesFilter(filter: RequestFilter, { method, url }: RequestLine): boolean {
  const { hostname } = new URL(url);
  return (
    (filter.method === null || filter.method === method.toLowerCase()) &&
    (filter.domain === null || `.${hostname}`.endsWith(`.${filter.domain}`)) &&
    new RegExp(filter.regex ?? patternOf(filter.urlFilter ?? ""), "i").test(url)
  );
}

/** Whether one request repeats another, which was made at about `now`. */
export function isRepeat(earlier: RequestLine, later: RequestLine, now: number): boolean {
  return (
    earlier.method === later.method &&
    repeatFilter(earlier.url, now) === repeatFilter(later.url, now)
  );
}

function isSame({ line }: StoppedRequest, other: RequestLine, now: number): boolean {
  return isRepeat(line, other, now);
}

function sourcesOf(tabId: number, { hosts }: GuardedTab): Condition[] {
  const workers = { tabIds: [NO_TAB], initiatorDomains: hosts.toSorted() };
  return [{ tabIds: [tabId] }, ...(hosts.length > 0 ? [workers] : [])];
}

function repeatsOf({ method, url }: RequestLine, now: number): Condition {
  return {
    requestMethods: methodsOf(method.toLowerCase()),
    urlFilter: repeatFilter(url, now),
    isUrlFilterCaseSensitive: true,
  };
}

/**
 * The wildcard that stands for the time also matches more parameters after it. A regular expression
 * would not, but Chrome takes only short ones.
 */
function withMoreParameters(repeats: Condition): Condition[] {
  const filter = repeats.urlFilter ?? "";
  return [...filter.matchAll(/\*/g)].map(({ index }) => ({
    ...repeats,
    urlFilter: `${filter.slice(0, index)}*&${filter.slice(index)}`,
  }));
}

/** The URL itself, but for the current time in its query, which pages add to get past caches. */
function repeatFilter(url: string, now: number): string {
  const [, path = "", query = ""] = /^([^?#]*)([^#]*)/.exec(url.replace(/[*^|]/g, "^")) ?? [];
  const isNow = (digits: string): boolean =>
    Math.abs(Number(digits.padEnd(13, "0")) - now) < DAY_MS;
  return `|${path}${query.replace(/\d{10,}/g, (digits) => (isNow(digits) ? "*" : digits))}|`;
}

function patternOf(urlFilter: string): string {
  const special: Record<string, string> = { "*": ".*", "^": "(?:[^\\w.%-]|$)" };
  return urlFilter.replace(/[^\w]/g, (sign) => special[sign] ?? `\\${sign}`);
}

function methodsOf(method: string): Condition["requestMethods"] {
  const named = (["get", "head", "options", "post", "put", "patch", "delete"] as const).find(
    (each) => each === method,
  );
  return [named ?? "other"];
}
