// The address that a rule redirects to: `/checkpoint?SECRET/REASON/SCOPE/` and then the request's URL.

import type { Scope } from "./state";

export const CHECKPOINT_PATH = "/checkpoint";

/** Why a request was redirected: it is undecided, a `send` rule may match, or its response is a file. */
export type Reason = "navigation" | "send" | "download";

export interface Redirected {
  reason: Reason;
  scope: Scope;
  url: string;
}

const QUERY = /^\?([^/]+)\/(navigation|send|download)\/(?:new|(guarded|related)-(\d+))\/(.+)$/;

/** `checkpoint` is the extension's origin followed by `CHECKPOINT_PATH`. */
export function checkpointUrl(checkpoint: string, secret: string, redirected: Redirected): string {
  const { reason, scope, url } = redirected;
  const name = scope.type === "new" ? scope.type : `${scope.type}-${scope.tabId}`;
  return `${checkpoint}?${secret}/${reason}/${name}/${url}`;
}

/** `undefined` unless the address was made with this secret. */
export function parseCheckpointUrl(
  checkpoint: string,
  secret: string,
  address: string,
): Redirected | undefined {
  if (!address.startsWith(checkpoint)) return undefined;
  const [, given, reason, type, tabId, url] = QUERY.exec(address.slice(checkpoint.length)) ?? [];
  if (given !== secret || url === undefined) return undefined;
  const scope: Scope =
    type === "guarded" || type === "related" ? { type, tabId: Number(tabId) } : { type: "new" };
  return { reason: reason === "download" || reason === "send" ? reason : "navigation", scope, url };
}
