// The life of a guard, as a pure function. A guard begins before a command acts, and passes to the
// tabs that its page opens. It ends when its tab is quiet, the user takes over, or the host is lost.

import {
  GUARD_LOAD_MS,
  GUARD_QUIET_MS,
  GUARD_REQUEST_MS,
  type Guard,
  type NavigationAllowance,
  type RequestLine,
} from "../../shared/wire";
import type { TabEvent } from "../events";
import { hostsOf } from "./hosts";
import { isRepeat } from "./request-rules";
import {
  guardedRelatives,
  type GuardedTab,
  type HeldRequest,
  type State,
  type StoppedRequest,
} from "./state";
import { afterUserInput, withoutAdmitted, withStopped } from "./stopped";

export type GuardEvent =
  /** A command is about to act on the page at `from`. If it `navigates`, Chrome loads a URL for it. */
  | { type: "begin"; tabId: number; guard: Guard; from: string; navigates: boolean; now: number }
  | { type: "acted"; tabId: number; guardId: number; now: number }
  | { type: "creating"; guardId: number }
  /** `tabId` is absent if Chrome created no tab. */
  | { type: "created"; tabId: number | undefined; guard: Guard; now: number }
  | { type: "tab"; tabId: number; event: TabEvent; now: number }
  | { type: "framesListed"; tabId: number; urls: string[] }
  /** Chrome has reported by now which of these tabs a guarded page opened. */
  | { type: "identified"; tabIds: number[] }
  | { type: "userInput"; tabId: number; at: number }
  /** The tab's timer has run out. It is `waiting` for a response, for its `load` event, or for nothing. */
  | { type: "timer"; tabId: number; waiting: "response" | "load" | undefined; now: number }
  | { type: "held"; tabId: number; request: HeldRequest }
  | { type: "allowed"; guardId: number; allowance: NavigationAllowance; line?: RequestLine }
  | { type: "blocked"; tabId: number; request: StoppedRequest }
  /** A request that the user approved has gone out. */
  | { type: "admissionUsed"; tabId: number; line: RequestLine; now: number }
  | { type: "released"; tabId: number; requestId: number; stopped: boolean; now: number }
  | { type: "hostLost"; secret: string };

/** What the adapter must do, besides installing `rulesFor(state)`. */
export type Effect =
  /** Replaces the tab's earlier timer. */
  | { type: "setTimer"; tabId: number; ms: number }
  | { type: "clearTimer"; tabId: number }
  | { type: "listenForInput"; tabId: number; frame?: number }
  | { type: "setOwner"; tabId: number; owner: string }
  | { type: "stopRequest"; requestId: number }
  | { type: "emit"; tabId: number; event: TabEvent };

/** The next state while it is being built. Its containers are copies, and their values are immutable. */
interface Draft extends State {
  secret: string;
  lastOrder: number;
  guarded: Map<number, GuardedTab>;
  held: Map<number, HeldRequest>;
  pendingTabs: Set<number>;
  knownTabs: Set<number>;
  shownHosts: Map<number, readonly string[]>;
  families: State["families"];
  userRequests: Set<number>;
  stopped: Map<number, readonly StoppedRequest[]>;
  effects: Effect[];
}

/** A guard covers the first tab of a family and this many of its latest, as each needs a listener. */
const LATEST_RELATIVES = 10;

export function step(before: State, event: GuardEvent): { state: State; effects: Effect[] } {
  const draft: Draft = {
    ...before,
    guarded: new Map(before.guarded),
    held: new Map(before.held),
    pendingTabs: new Set(before.pendingTabs),
    knownTabs: new Set(before.knownTabs),
    shownHosts: new Map(before.shownHosts),
    userRequests: new Set(before.userRequests),
    stopped: new Map(before.stopped),
    effects: [],
  };
  apply(draft, event);
  const { effects, ...state } = draft;
  return { state, effects };
}

function apply(draft: Draft, event: GuardEvent): void {
  switch (event.type) {
    case "begin":
      begin(draft, event);
      break;
    case "acted":
      onActed(draft, event.tabId, event.guardId, event.now);
      break;
    case "creating":
      draft.pendingTabs.add(event.guardId);
      break;
    case "created":
      // The guard is no longer pending if the host was lost meanwhile.
      if (draft.pendingTabs.delete(event.guard.id) && event.tabId !== undefined) {
        const fields = { guard: event.guard, order: ++draft.lastOrder, hosts: [], relatedTabs: [] };
        guardFreshTab(draft, event.tabId, fields, event.now);
      }
      break;
    case "tab":
      onTabEvent(draft, event.tabId, event.event, event.now);
      break;
    case "framesListed":
      addHosts(draft, event.tabId, event.urls.flatMap(hostsOf));
      break;
    case "identified":
      for (const tabId of event.tabIds) draft.knownTabs.add(tabId);
      break;
    case "userInput":
      onUserInput(draft, event.tabId, event.at);
      break;
    case "timer":
      onTimer(draft, event);
      break;
    case "held":
      hold(draft, event.tabId, event.request);
      break;
    case "allowed":
      for (const [tabId, { guard }] of draft.guarded) {
        if (guard.id !== event.guardId) continue;
        const allowances = [...guard.allowances, event.allowance];
        const admitted = guard.requests.admitted.concat(event.line ?? []);
        const requests = { ...guard.requests, admitted };
        update(draft, tabId, { guard: { ...guard, allowances, requests } });
      }
      break;
    case "blocked":
      setStopped(draft, event.tabId, (known) => withStopped(known, event.request));
      break;
    case "admissionUsed":
      onAdmissionUsed(draft, event);
      break;
    case "released": {
      const request = draft.held.get(event.tabId);
      if (request?.id !== event.requestId) break;
      draft.held.delete(event.tabId);
      announceRelease(draft, request, event.stopped);
      for (const tabId of request.deciders) noteActivity(draft, tabId, event.now);
      break;
    }
    case "hostLost":
      // The new secret stops the requests that are already on their way to the checkpoint.
      draft.secret = event.secret;
      draft.pendingTabs.clear();
      for (const tabId of draft.guarded.keys()) end(draft, tabId);
      break;
  }
}

function begin(draft: Draft, event: Extract<GuardEvent, { type: "begin" }>): void {
  const { tabId, guard, from, navigates, now } = event;
  const earlier = draft.guarded.get(tabId);
  draft.guarded.set(tabId, {
    guard,
    order: ++draft.lastOrder,
    hosts: union(draft.shownHosts.get(tabId), hostsOf(from)),
    relatedTabs: earlier?.relatedTabs ?? relativesOf(draft, tabId),
    fresh: false,
    listening: earlier?.listening ?? false,
    actedAt: undefined,
    activeAt: now,
  });
  if (navigates) forgetUserRequest(draft, tabId);
  noteActivity(draft, tabId, now);
}

function onActed(draft: Draft, tabId: number, guardId: number, now: number): void {
  const tab = draft.guarded.get(tabId);
  if (tab?.guard.id !== guardId) return;
  update(draft, tabId, { actedAt: now, listening: true });
  noteActivity(draft, tabId, now);
  if (tab.listening) return;
  for (const id of [tabId, ...tab.relatedTabs]) {
    draft.effects.push({ type: "listenForInput", tabId: id });
  }
}

function onAdmissionUsed(
  draft: Draft,
  event: Extract<GuardEvent, { type: "admissionUsed" }>,
): void {
  const { tabId, line, now } = event;
  const guard = draft.guarded.get(tabId)?.guard;
  if (!guard) return;
  const admitted = guard.requests.admitted.filter((each) => !isRepeat(each, line, now));
  update(draft, tabId, { guard: { ...guard, requests: { ...guard.requests, admitted } } });
  setStopped(draft, tabId, (known) => withoutAdmitted(known, line));
}

function setStopped(
  draft: Draft,
  tabId: number,
  change: (known: readonly StoppedRequest[]) => StoppedRequest[],
): void {
  const stopped = change(draft.stopped.get(tabId) ?? []);
  if (stopped.length > 0) draft.stopped.set(tabId, stopped);
  else draft.stopped.delete(tabId);
}

function guardFreshTab(
  draft: Draft,
  tabId: number,
  fields: Pick<GuardedTab, "guard" | "order" | "hosts" | "relatedTabs">,
  now: number,
): void {
  // Each of its documents gets the input listener as it commits.
  draft.guarded.set(tabId, {
    ...fields,
    fresh: true,
    listening: true,
    actedAt: now,
    activeAt: now,
  });
  draft.effects.push({ type: "setOwner", tabId, owner: fields.guard.owner });
  forgetUserRequest(draft, tabId);
  noteActivity(draft, tabId, now);
}

function end(draft: Draft, tabId: number): void {
  if (!draft.guarded.delete(tabId)) return;
  draft.effects.push({ type: "clearTimer", tabId });
  for (const { id, deciders } of draft.held.values()) {
    if (deciders.includes(tabId)) draft.effects.push({ type: "stopRequest", requestId: id });
  }
}

function onTabEvent(draft: Draft, tabId: number, event: TabEvent, now: number): void {
  const isTop = "frame" in event && event.frame === 0;
  if (isTop && ["committed", "rewritten", "failed"].includes(event.type)) {
    forgetUserRequest(draft, tabId);
  }
  if (isTop && ["started", "committed", "loaded", "failed"].includes(event.type)) {
    noteActivity(draft, tabId, now);
  }
  switch (event.type) {
    case "started":
      if (!isTop) break;
      if (isCovered(draft, tabId)) forgetUserRequest(draft, tabId);
      else draft.userRequests.add(tabId);
      break;
    case "committed":
      onCommit(draft, tabId, event);
      break;
    case "opened":
      onOpened(draft, tabId, event.child, now);
      break;
    case "removed":
      onRemoved(draft, tabId);
      break;
    default:
  }
}

function onCommit(
  draft: Draft,
  tabId: number,
  { frame, url, typed }: Extract<TabEvent, { type: "committed" }>,
): void {
  draft.knownTabs.add(tabId);
  if (frame === 0) {
    draft.shownHosts.delete(tabId);
    draft.stopped.delete(tabId);
    // Chrome may label a command's own navigation as typed, so that counts only after it has acted.
    if (typed && draft.guarded.get(tabId)?.actedAt !== undefined) end(draft, tabId);
  }
  addHosts(draft, tabId, hostsOf(url));
  if (isCovered(draft, tabId)) draft.effects.push({ type: "listenForInput", tabId, frame });
}

function onOpened(draft: Draft, opener: number, child: number, now: number): void {
  const parent = draft.guarded.get(opener);
  if (!parent) return;
  const family = draft.families.find((tabs) => tabs.includes(opener)) ?? [opener];
  draft.families = [...draft.families.filter((tabs) => tabs !== family), [...family, child]];
  // A page that can reach the opener can reach the new tab too, by its name.
  for (const [tabId, tab] of [[opener, parent] as const, ...guardedRelatives(draft, opener)]) {
    update(draft, tabId, { relatedTabs: union(tab.relatedTabs, [child]) });
  }
  const { guard, order, hosts } = parent;
  guardFreshTab(draft, child, { guard, order, hosts, relatedTabs: [opener] }, now);
}

function onRemoved(draft: Draft, tabId: number): void {
  end(draft, tabId);
  forgetUserRequest(draft, tabId);
  draft.knownTabs.delete(tabId);
  draft.stopped.delete(tabId);
  draft.shownHosts.delete(tabId);
  draft.families = draft.families
    .map((tabs) => without(tabs, tabId))
    .filter((tabs) => tabs.length > 1);
  for (const [id, { relatedTabs }] of guardedRelatives(draft, tabId)) {
    update(draft, id, { relatedTabs: without(relatedTabs, tabId) });
  }
}

/** Input from before a command acted does not show that the user has taken over from it. */
function onUserInput(draft: Draft, tabId: number, at: number): void {
  const isAfter = ({ actedAt }: GuardedTab): boolean => actedAt !== undefined && at >= actedAt;
  for (const [id, tab] of guardedRelatives(draft, tabId)) {
    if (isAfter(tab)) update(draft, id, { relatedTabs: without(tab.relatedTabs, tabId) });
  }
  const own = draft.guarded.get(tabId);
  if (own && isAfter(own)) end(draft, tabId);
  if (!draft.guarded.has(tabId)) setStopped(draft, tabId, (known) => afterUserInput(known, at));
  // A listener reports only once.
  if (isCovered(draft, tabId) || draft.stopped.has(tabId))
    draft.effects.push({ type: "listenForInput", tabId });
}

function onTimer(draft: Draft, event: Extract<GuardEvent, { type: "timer" }>): void {
  const { tabId, waiting, now } = event;
  const tab = draft.guarded.get(tabId);
  if (!tab) return;
  const limit = waiting === "response" ? GUARD_REQUEST_MS : GUARD_LOAD_MS;
  const loading = waiting !== undefined && now - tab.activeAt < limit;
  if (loading || tab.actedAt === undefined || isDeciding(draft, tabId)) setTimer(draft, tabId);
  else end(draft, tabId);
}

function hold(draft: Draft, tabId: number, request: HeldRequest): void {
  const replaced = draft.held.get(tabId);
  draft.held.set(tabId, request);
  if (replaced) {
    draft.effects.push({ type: "stopRequest", requestId: replaced.id });
    announceRelease(draft, replaced, true);
  }
  for (const id of request.deciders) {
    draft.effects.push({ type: "emit", tabId: id, event: { type: "held" } });
  }
}

function announceRelease(draft: Draft, { deciders }: HeldRequest, stopped: boolean): void {
  for (const tabId of deciders.filter((id) => !isDeciding(draft, id))) {
    draft.effects.push({ type: "emit", tabId, event: { type: "released", stopped } });
  }
}

/** The tab's request has ended or been replaced, or it turns out to be a command's. */
function forgetUserRequest(draft: Draft, tabId: number): void {
  draft.userRequests.delete(tabId);
}

function noteActivity(draft: Draft, tabId: number, now: number): void {
  if (!draft.guarded.has(tabId)) return;
  update(draft, tabId, { activeAt: now });
  setTimer(draft, tabId);
}

function setTimer(draft: Draft, tabId: number): void {
  draft.effects.push({ type: "setTimer", tabId, ms: GUARD_QUIET_MS });
}

function addHosts(draft: Draft, tabId: number, hosts: string[]): void {
  if (hosts.length === 0) return;
  draft.shownHosts.set(tabId, union(draft.shownHosts.get(tabId), hosts));
  update(draft, tabId, { hosts: union(draft.guarded.get(tabId)?.hosts, hosts) });
}

function update(draft: Draft, tabId: number, changes: Partial<GuardedTab>): void {
  const tab = draft.guarded.get(tabId);
  if (tab) draft.guarded.set(tabId, { ...tab, ...changes });
}

function relativesOf(state: State, tabId: number): number[] {
  const others = without(state.families.find((tabs) => tabs.includes(tabId)) ?? [], tabId);
  return union(others.slice(0, 1), others.slice(-LATEST_RELATIVES));
}

function isCovered(state: State, tabId: number): boolean {
  return state.guarded.has(tabId) || guardedRelatives(state, tabId).length > 0;
}

function isDeciding(state: State, tabId: number): boolean {
  return [...state.held.values()].some(({ deciders }) => deciders.includes(tabId));
}

function union<T>(a: readonly T[] | undefined, b: readonly T[]): T[] {
  return [...new Set([...(a ?? []), ...b])];
}

function without(tabIds: readonly number[], tabId: number): number[] {
  return tabIds.filter((id) => id !== tabId);
}
