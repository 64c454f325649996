// The declarativeNetRequest session rules that follow from the guards' state, as a pure function.
// https://developer.chrome.com/docs/extensions/reference/api/declarativeNetRequest
//
// `coverageOf` says which requests the guards cover. Each kind of rule is a function of a coverage.

import type { NavigationAllowance, RequestFilter } from "../../shared/wire";
import { conditionsOf, covers, intersect, prefixOf } from "./allowance";
import { checkpointUrl, type Reason } from "./checkpoint-url";
import { hostsOf, isWithin, overlaps } from "./hosts";
import { conditionOf, NO_TAB, requestRulesFor } from "./request-rules";
import {
  decidersOf,
  guardedRelatives,
  isGuarding,
  type GuardedTab,
  type Scope,
  type State,
} from "./state";

type Condition = chrome.declarativeNetRequest.RuleCondition;
export type Rule = Omit<chrome.declarativeNetRequest.Rule, "id">;

/** The facts about the browser that the rules depend on. */
export interface Browser {
  /** The checkpoint's URL. */
  checkpoint: string;
  matchesResponseHeaders: boolean;
}

/** A set of requests that guards cover. */
interface Coverage {
  scope: Scope;
  condition: Condition;
  /** The requests that skip the checkpoint, each within a part of `condition`. */
  allowed: { condition: Condition; allowances: NavigationAllowance[] }[];
  /** The requests that go to the checkpoint all the same, since a `send` rule may stop them. */
  holds: RequestFilter[];
  /** The exceptions to `holds`, which the host has decided. */
  admitted: NavigationAllowance[];
  refusesDownloads: boolean;
}

/** Of the rules that match a request, Chrome applies the one with the highest priority. */
const PRIORITY = {
  new: { navigation: 1, allow: 2, send: 3, admit: 4, download: 13 },
  guarded: { navigation: 5, allow: 6, send: 7, admit: 8, download: 14 },
  related: { navigation: 9, allow: 10, send: 11, admit: 12, download: 15 },
};

/** A response that Chrome would save as a file. A redirect is not one, whatever type it claims. */
const DOWNLOAD: Condition = {
  responseHeaders: [
    { header: "content-disposition", values: ["attachment*"] },
    {
      header: "content-type",
      values: ["application/octet-stream*", "application/zip*", "text/csv*"],
    },
  ],
  excludedResponseHeaders: [{ header: "location" }],
};

export function rulesFor(state: State, browser: Browser): Rule[] {
  const redirect = ({ scope, condition }: Coverage, reason: Reason, more?: Condition): Rule => {
    const to = checkpointUrl(browser.checkpoint, state.secret, { reason, scope, url: "\\0" });
    return {
      priority: PRIORITY[scope.type][reason],
      action: { type: "redirect", redirect: { regexSubstitution: to } },
      condition: {
        ...condition,
        regexFilter: "^https?://.*",
        ...more,
        resourceTypes: ["main_frame"],
      },
    };
  };
  const navigations = coverageOf(state).flatMap((coverage) => [
    redirect(coverage, "navigation"),
    ...allowRules(coverage.allowed, PRIORITY[coverage.scope.type].allow),
    ...coverage.holds.map((filter) => redirect(coverage, "send", conditionOf(filter))),
    ...allowRules(
      [{ condition: coverage.condition, allowances: coverage.admitted }],
      PRIORITY[coverage.scope.type].admit,
    ),
    ...(coverage.refusesDownloads && browser.matchesResponseHeaders
      ? [redirect(coverage, "download", DOWNLOAD)]
      : []),
  ]);
  return [...navigations, ...requestRulesFor(state)];
}

/** The navigations that a guard's `send` rules need not hold. An admission widens no allowance. */
export function admittedNavigations({ guard }: GuardedTab): NavigationAllowance[] {
  return guard.requests.admitted
    .filter(({ url, method }) => guard.allowances.some((each) => covers(each, url, method)))
    .map(({ url, method }) => ({
      type: "exact",
      url: url.replace(/#.*/, ""),
      post: method !== "GET",
    }));
}

function allowRules(allowed: Coverage["allowed"], priority: number): Rule[] {
  return allowed.flatMap(({ condition, allowances }) =>
    allowances.flatMap(conditionsOf).map((matching): Rule => ({
      priority,
      action: { type: "allow" },
      condition: {
        ...condition,
        ...matching,
        isUrlFilterCaseSensitive: true,
        resourceTypes: ["main_frame"],
      },
    })),
  );
}

function coverageOf(state: State): Coverage[] {
  if (!isGuarding(state)) return [];
  const related = new Set([...state.guarded.values()].flatMap((tab) => tab.relatedTabs));
  return [
    ...[...state.guarded.keys()].map((tabId) => inTab(state, { type: "guarded", tabId }, {})),
    ...[...related].flatMap((tabId) => inRelatedTab(state, tabId)),
    ...inNewTabs(state),
  ];
}

function inTab(state: State, scope: Scope & { tabId: number }, initiator: Condition): Coverage {
  const condition = { tabIds: [scope.tabId], ...initiator };
  const deciders = decidersOf(state, scope).map(([, tab]) => tab);
  const allowed = [{ condition, allowances: sharedAllowances(deciders) }];
  const holds = holdsOf(deciders);
  const admitted = holds.length > 0 ? intersect(deciders.map(admittedNavigations)) : [];
  const refusesDownloads = !state.userRequests.has(scope.tabId);
  return { scope, condition, allowed, holds, admitted, refusesDownloads };
}

function inRelatedTab(state: State, tabId: number): Coverage[] {
  const scope = { type: "related", tabId } as const;
  const own = state.guarded.get(tabId);
  // The tab's own rules already cover whatever its own guard, or an older one of its client, starts.
  const initiatorDomains = distinct(
    guardedRelatives(state, tabId)
      .filter(([, { guard, order }]) => guard.owner !== own?.guard.owner || order > own.order)
      .flatMap(([, { hosts }]) => hosts),
  );
  return initiatorDomains.length > 0 ? [inTab(state, scope, { initiatorDomains })] : [];
}

/**
 * A new tab sends its first request before any rule can name that tab. A rule can then test only the
 * host of the page that opened it. At the checkpoint, the tab either inherits its opener's guard or
 * turns out to be the user's. That detour costs the request its Referer, so it is avoided for hosts
 * that only the user's tabs show.
 */
function inNewTabs(state: State): Coverage[] {
  const scope = { type: "new" } as const;
  const excludedTabIds = distinct([NO_TAB, ...state.knownTabs, ...state.guarded.keys()]);
  const tabs = [...state.guarded.values()];
  const guardedHosts = distinct(tabs.flatMap(possibleHosts));
  const userHosts = distinct(
    [...state.shownHosts].flatMap(([tabId, hosts]) => (state.guarded.has(tabId) ? [] : hosts)),
  );

  // A command's new tab, a sandboxed frame's popup, or a popup of a frame that has only just loaded.
  // The detour blanks a POST's Origin header, so a form that may be the user's is left alone.
  const fromUnknownPages: Coverage = {
    scope,
    condition: { excludedTabIds, requestMethods: ["get"], ...excluding(userHosts) },
    allowed: [],
    holds: [],
    admitted: [],
    refusesDownloads: false,
  };
  if (guardedHosts.length === 0) return [fromUnknownPages];

  // A rule for a host also matches its subdomains, some of which only the user's tabs show.
  const userSubdomains = userHosts.filter(
    (host) =>
      guardedHosts.some((guarded) => isWithin(host, guarded)) &&
      !guardedHosts.some((guarded) => isWithin(guarded, host)),
  );
  const from = (initiatorDomains: string[]): Condition => ({
    excludedTabIds,
    initiatorDomains,
    ...excluding(userSubdomains),
  });
  const fromGuardedPages: Coverage = {
    scope,
    condition: from(guardedHosts),
    allowed: byOpeners(tabs).map(({ hosts, openers }) => ({
      condition: from(hosts),
      allowances: sharedAllowances(openers),
    })),
    holds: holdsOf(tabs),
    admitted: [],
    refusesDownloads: true,
  };
  return [fromUnknownPages, fromGuardedPages];
}

/** Groups the guarded tabs' hosts by the tabs whose pages a rule for that host would match. */
function byOpeners(tabs: GuardedTab[]): { hosts: string[]; openers: GuardedTab[] }[] {
  const candidates = tabs.map((tab) => ({ tab, possible: possibleHosts(tab) }));
  const groups = new Map<string, { hosts: string[]; openers: GuardedTab[] }>();
  for (const host of distinct(tabs.flatMap(({ hosts }) => hosts))) {
    const openers = candidates
      .filter(({ possible }) => possible.some((other) => overlaps(host, other)))
      .map(({ tab }) => tab);
    const key = openers.map(({ order }) => order).join();
    groups.set(key, { hosts: [...(groups.get(key)?.hosts ?? []), host], openers });
  }
  return [...groups.values()];
}

/** An allowance belongs to one guard, so a request that several may have caused needs one from each. */
function sharedAllowances(tabs: GuardedTab[]): NavigationAllowance[] {
  const byGuard = new Map(tabs.map(({ order, guard }) => [order, guard.allowances]));
  return intersect([...byGuard.values()]);
}

function holdsOf(tabs: GuardedTab[]): RequestFilter[] {
  return tabs.flatMap(({ guard }) => guard.requests.holds);
}

/** Includes the allowed destinations, whose scripts can run before the worker hears of their page. */
function possibleHosts({ hosts, guard }: GuardedTab): string[] {
  return [...hosts, ...guard.allowances.map(prefixOf).flatMap(hostsOf)];
}

function excluding(hosts: string[]): Condition {
  return hosts.length > 0 ? { excludedInitiatorDomains: hosts } : {};
}

/** Sorted, so that the same set always gives the same rule and Chrome need not be told again. */
function distinct<T>(items: T[]): T[] {
  return [...new Set(items)].sort();
}
