// Observes the requests of guarded tabs: method, URL and status, and nothing else.

import type { ObservedRequest, RequestLine, RequestSource } from "../../shared/wire";
import { ask } from "../link";
import { withDeadline } from "../time";
import { currentState, dispatch, onRules } from "./adapter";
import { hostsOf, isWithin } from "./hosts";
import { isRepeat, matchesFilter, NO_TAB } from "./request-rules";
import type { GuardedTab } from "./state";

type Details = Omit<chrome.webRequest.WebRequestDetails, "documentLifecycle" | "frameType">;

interface Entry extends ObservedRequest {
  ended: PromiseWithResolvers<undefined>;
}

/** How long a command waits for the statuses of its requests. */
const STATUS_MS = 1000;
/** The reply must reach the host before its deadline does. */
const MARGIN_MS = 300;
const MAX_ENTRIES = 50;
const MAX_URL = 20_000;
const SAFE_METHODS = ["GET", "HEAD", "OPTIONS"];

/** The log of each running command, by its guard's id. */
const logs = new Map<number, RequestLog>();

/** Create it before the command acts. End it with `close`. */
export class RequestLog {
  /** By Chrome's request id. */
  readonly entries = new Map<string, Entry>();

  constructor(private readonly guardId: number) {
    logs.set(guardId, this);
  }

  /** The requests so far, once each has its status or a short time has passed. */
  async take(deadline: number): Promise<ObservedRequest[]> {
    // After one more round trip, Chrome has reported the requests that the action began.
    await chrome.runtime.getPlatformInfo();
    const ended = Promise.all([...this.entries.values()].map((entry) => entry.ended.promise));
    await withDeadline(Math.min(deadline - MARGIN_MS, Date.now() + STATUS_MS), ended);
    const entries = [...this.entries.values()];
    this.entries.clear();
    return entries
      .filter(({ line, blocked }) => blocked || !SAFE_METHODS.includes(line.method))
      .map(({ line, source, status, blocked }) => ({ line, source, status, blocked }));
  }

  /** A command that failed has no reply to carry its blocked requests, so they are reported here. */
  close(): void {
    logs.delete(this.guardId);
    for (const { line, blocked } of this.entries.values()) if (blocked) report(this.guardId, line);
  }
}

function onRequest(details: Details): undefined {
  const line = lineOf(details);
  for (const [tabId, tab] of guardedSenders(details)) {
    const isAdmitted = tab.guard.requests.admitted.some((each) => isRepeat(each, line, Date.now()));
    if (isAdmitted && details.type !== "main_frame")
      dispatch({ type: "admissionUsed", tabId, line, now: Date.now() });
    const entries = logs.get(tab.guard.id)?.entries;
    const matters = !SAFE_METHODS.includes(line.method) || isOurs(details, tabId, tab);
    if (!entries || !matters || entries.has(details.requestId) || entries.size >= MAX_ENTRIES)
      continue;
    const ended = Promise.withResolvers<undefined>();
    entries.set(details.requestId, {
      line,
      source: sourceOf(details),
      status: null,
      blocked: false,
      ended,
    });
  }
}

function onResponse({ requestId, statusCode }: Details & { statusCode: number }): undefined {
  for (const { entries } of logs.values()) {
    const entry = entries.get(requestId);
    if (entry) entry.status ??= statusCode;
    entry?.ended.resolve(undefined);
  }
}

function onError(details: Details & { error: string }): void {
  const isBlocked = details.error === "net::ERR_BLOCKED_BY_CLIENT" && details.type !== "main_frame";
  if (isBlocked) onBlocked(details);
  for (const { entries } of logs.values()) {
    const entry = entries.get(details.requestId);
    entry?.ended.resolve(undefined);
    // It never left, or nothing is known of it.
    if (entry?.status === null && !entry.blocked) entries.delete(details.requestId);
  }
}

function onBlocked(details: Details): void {
  const [line, now] = [lineOf(details), Date.now()];
  const workerHost = details.tabId === NO_TAB ? hostsOf(details.initiator ?? "")[0] : undefined;
  const request = { line, at: now, triedAt: now, workerHost };
  const retriedIn = [...currentState().stopped.keys()].filter((tabId) => isRetry(details, tabId));
  const senders = guardedSenders(details).filter(([tabId, tab]) => isOurs(details, tabId, tab));
  for (const [tabId, { guard }] of senders) {
    const entries = logs.get(guard.id)?.entries;
    const ended = entries?.get(details.requestId)?.ended ?? Promise.withResolvers();
    if (entries)
      entries.set(details.requestId, {
        line,
        source: sourceOf(details),
        status: null,
        blocked: true,
        ended,
      });
    else if (!retriedIn.includes(tabId)) report(guard.id, line);
  }
  for (const tabId of new Set([...retriedIn, ...senders.map(([each]) => each)])) {
    dispatch({ type: "blocked", tabId, request });
  }
}

/** Whether one of our rules blocks such a request, as opposed to another extension's. */
function isOurs(details: Details, tabId: number, { guard }: GuardedTab): boolean {
  const line = lineOf(details);
  return (
    guard.requests.blocks.some((filter) => matchesFilter(filter, line)) || isRetry(details, tabId)
  );
}

function isRetry(details: Details, tabId: number): boolean {
  const stopped = [tabId, NO_TAB].includes(details.tabId) && currentState().stopped.get(tabId);
  return (stopped || []).some(({ line, at }) => isRepeat(line, lineOf(details), at));
}

/** Chrome does not say which tab a worker sends for, so each guarded tab of its site counts. */
function guardedSenders({ tabId, initiator = "" }: Details): [number, GuardedTab][] {
  const sends = ([id, { hosts }]: [number, GuardedTab]): boolean =>
    tabId === NO_TAB
      ? hostsOf(initiator).some((host) => hosts.some((shown) => isWithin(host, shown)))
      : tabId === id;
  return [...currentState().guarded].filter(sends);
}

function lineOf({ method, url }: Details): RequestLine {
  return { method, url: url.slice(0, MAX_URL) };
}

function sourceOf({ type, documentId }: Details): RequestSource {
  if (type === "main_frame") return { type: "tab" };
  return documentId ? { type: "document", id: documentId } : { type: "other" };
}

function report(guard: number, request: RequestLine): void {
  void ask({ type: "blocked", guard, request });
}

// Outside a guard, the worker hears of none of the user's requests.
onRules((any) => {
  const { onBeforeRequest, onHeadersReceived, onErrorOccurred } = chrome.webRequest;
  const filter = { urls: ["http://*/*", "https://*/*"] };
  if (any) {
    onBeforeRequest.addListener(onRequest, filter);
    onHeadersReceived.addListener(onResponse, filter);
    onErrorOccurred.addListener(onError, filter);
  } else {
    onBeforeRequest.removeListener(onRequest);
    onHeadersReceived.removeListener(onResponse);
    onErrorOccurred.removeListener(onError);
  }
});
