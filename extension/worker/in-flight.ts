// The requests that a guarded tab awaits and that may change its page, so that it can be left to settle.

/** A request that takes longer may be a long poll, and is not waited for. */
const MAX_WAIT_MS = 2000;
const CHANGING_TYPES = ["xmlhttprequest", "script", "main_frame", "sub_frame"];

/** By Chrome's request id. */
const requests = new Map<string, { tabId: number; since: number }>();

export function noteStart(requestId: string, tabId: number, type: string): void {
  if (CHANGING_TYPES.includes(type)) requests.set(requestId, { tabId, since: Date.now() });
}

export function noteEnd({ requestId }: { requestId: string }): void {
  requests.delete(requestId);
}

export function forgetRequests(): void {
  requests.clear();
}

export function isFetching(tabId: number): boolean {
  return [...requests.values()].some(
    (each) => each.tabId === tabId && Date.now() - each.since < MAX_WAIT_MS,
  );
}
