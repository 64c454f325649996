// What the guards know, and the questions that can be asked of it. Only `step` changes it.

import type { Guard, RequestLine } from "../../shared/wire";

export interface GuardedTab {
  /** Its allowances include those that the host has given since the command began. */
  readonly guard: Guard;
  /** Rises with each command, so it tells which of two guards is newer. */
  readonly order: number;
  /** The hosts of the documents that the tab has shown under this guard, in any frame. */
  readonly hosts: readonly string[];
  /** The other tabs that its page may be able to navigate: its opener, and tabs that it opened. */
  readonly relatedTabs: readonly number[];
  /** The tab was opened under this guard. */
  readonly fresh: boolean;
  /** This tab and its related tabs have a script that reports the user's input. */
  readonly listening: boolean;
  /** When the command finished acting. `undefined` until then. */
  readonly actedAt: number | undefined;
  /** When the command acted or a navigation last made progress. */
  readonly activeAt: number;
}

/** A request that waits at the checkpoint. A tab has one navigation at a time. */
export interface HeldRequest {
  readonly id: number;
  /** The guarded tabs whose guards must all allow it. */
  readonly deciders: readonly number[];
}

/** A request of a page's own that a guard blocked. */
export interface StoppedRequest {
  readonly line: RequestLine;
  /** When it was first stopped, and when the page last tried it. */
  readonly at: number;
  readonly triedAt: number;
  /** The host of the worker that sent it, if one did. */
  readonly workerHost: string | undefined;
}

/** All maps and sets are keyed by Chrome's tab id, except `pendingTabs`. */
export interface State {
  /** Part of each checkpoint URL. No page knows it, so none can use the checkpoint by itself. */
  readonly secret: string;
  readonly lastOrder: number;
  readonly guarded: ReadonlyMap<number, GuardedTab>;
  readonly held: ReadonlyMap<number, HeldRequest>;
  /** The ids of the guards whose tab is being created, and so has no id yet. */
  readonly pendingTabs: ReadonlySet<number>;
  /** The tabs whose opener is known. Any other tab may have been opened by a guarded page. */
  readonly knownTabs: ReadonlySet<number>;
  /** The hosts of the frames that each tab shows. */
  readonly shownHosts: ReadonlyMap<number, readonly string[]>;
  /**
   * Groups of tabs that opened one another under a guard, oldest first. A page can navigate such a
   * tab long afterwards, through `opener`, a saved window or a link's `target`. Tabs that the user
   * opened are left out: most have no such tie, and guarding them would disturb browsing.
   */
  readonly families: readonly (readonly number[])[];
  /** The tabs that await the response to a request of the user's. It may be a download. */
  readonly userRequests: ReadonlySet<number>;
  /** These stay blocked until the page is gone, or the user approves them or takes over. */
  readonly stopped: ReadonlyMap<number, readonly StoppedRequest[]>;
}

/** The requests that one set of rules applies to. */
export type Scope =
  /** Any request in a guarded tab. */
  | { type: "guarded"; tabId: number }
  /** A request in this tab that the page of another, guarded tab may have started. */
  | { type: "related"; tabId: number }
  /** A request in a tab that is neither known nor guarded. */
  | { type: "new" };

export function initialState(secret: string): State {
  return {
    secret,
    lastOrder: 0,
    guarded: new Map(),
    held: new Map(),
    pendingTabs: new Set(),
    knownTabs: new Set(),
    shownHosts: new Map(),
    families: [],
    userRequests: new Set(),
    stopped: new Map(),
  };
}

export function isGuarding(state: State): boolean {
  return state.guarded.size + state.pendingTabs.size > 0;
}

export function hasRules(state: State): boolean {
  return isGuarding(state) || state.stopped.size > 0;
}

/** The guarded tabs whose pages may be able to navigate this one. */
export function guardedRelatives(state: State, tabId: number): [number, GuardedTab][] {
  return [...state.guarded].filter(([, { relatedTabs }]) => relatedTabs.includes(tabId));
}

/**
 * The guarded tabs whose guards must all allow a request in this scope.
 *
 * Chrome does not say which page started a request, so each client that may have started it gets a
 * say. A client is represented by its newest guard, just as a new action on a tab replaces the last.
 */
export function decidersOf(state: State, scope: Scope): [number, GuardedTab][] {
  if (scope.type === "new") return [];
  const own = [...state.guarded].filter(([tabId]) => tabId === scope.tabId);
  const relatives = scope.type === "related" ? guardedRelatives(state, scope.tabId) : [];
  const byClient = new Map<string, [number, GuardedTab]>();
  for (const [tabId, tab] of [...own, ...relatives]) {
    const newest = byClient.get(tab.guard.owner)?.[1].order ?? -1;
    if (tab.order > newest) byClient.set(tab.guard.owner, [tabId, tab]);
  }
  return [...byClient.values()];
}
