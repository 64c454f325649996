// Everything that happens to a tab, as one stream. The listeners are added as the worker starts,
// so their events also wake it.

export type TabEvent =
  | { type: "started"; frame: number }
  /** `typed` means that the address came from the address bar or a bookmark. */
  | { type: "committed"; frame: number; url: string; typed: boolean }
  /** The URL changed and the document stayed. */
  | { type: "rewritten"; frame: number }
  | { type: "parsed"; frame: number }
  | { type: "loaded"; frame: number }
  | { type: "failed"; frame: number; error: string; url: string }
  /** Nothing in the tab is loading any more. */
  | { type: "idle" }
  | { type: "opened"; child: number; url: string }
  | { type: "removed" }
  /** From the guard: a request waits at the checkpoint, or has stopped waiting. */
  | { type: "held" }
  | { type: "released"; stopped: boolean }
  /** From the guard: a request was answered with a file, which is not saved. */
  | { type: "download" };

type Listener = (event: TabEvent, tabId: number) => void;

/** A navigation that ended with no page to show: cancelled, a 204 or a download. */
export const ABORTED = "net::ERR_ABORTED";

const listeners = new Set<Listener>();

/** Returns the function that ends the subscription. */
export function onTab(tabId: number, listener: (event: TabEvent) => void): () => void {
  return onAnyTab((event, id) => {
    if (id === tabId) listener(event);
  });
}

export function onAnyTab(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function emit(tabId: number, event: TabEvent): void {
  for (const listener of listeners) listener(event, tabId);
}

const { webNavigation, tabs } = chrome;

for (const [source, type] of [
  [webNavigation.onBeforeNavigate, "started"],
  [webNavigation.onHistoryStateUpdated, "rewritten"],
  [webNavigation.onReferenceFragmentUpdated, "rewritten"],
  [webNavigation.onDOMContentLoaded, "parsed"],
  [webNavigation.onCompleted, "loaded"],
] as const) {
  source.addListener(({ tabId, frameId }: { tabId: number; frameId: number }) => {
    emit(tabId, { type, frame: frameId });
  });
}
webNavigation.onCommitted.addListener(({ tabId, frameId, url, ...how }) => {
  // A move through history repeats the transition that first made the entry.
  const typed =
    ["typed", "generated", "keyword", "auto_bookmark"].includes(how.transitionType) &&
    !how.transitionQualifiers.includes("forward_back");
  emit(tabId, { type: "committed", frame: frameId, url, typed });
});
webNavigation.onErrorOccurred.addListener(({ tabId, frameId, error, url }) => {
  emit(tabId, { type: "failed", frame: frameId, error, url });
});
webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId, url }) => {
  emit(sourceTabId, { type: "opened", child: tabId, url });
});
tabs.onUpdated.addListener((tabId, { status }) => {
  if (status === "complete") emit(tabId, { type: "idle" });
});
tabs.onRemoved.addListener((tabId) => {
  emit(tabId, { type: "removed" });
});
tabs.onReplaced.addListener((_added, removed) => {
  emit(removed, { type: "removed" });
});
