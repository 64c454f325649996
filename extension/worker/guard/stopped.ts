// Keeps a stopped request stopped, so that a page's retry loop cannot outlast the guard.

import type { RequestLine } from "../../shared/wire";
import { isRepeat } from "./request-rules";
import type { StoppedRequest } from "./state";

const MAX_STOPPED = 20;
/** A page that has not tried a request again for this long has given it up. */
const RETRY_MS = 10_000;

export function withStopped(
  known: readonly StoppedRequest[],
  request: StoppedRequest,
): StoppedRequest[] {
  const earlier = known.find(({ line, at }) => isRepeat(line, request.line, at));
  const others = known.filter((each) => each !== earlier);
  return [...others.slice(1 - MAX_STOPPED), { ...request, at: earlier?.at ?? request.at }];
}

export function withoutAdmitted(
  known: readonly StoppedRequest[],
  admitted: RequestLine,
): StoppedRequest[] {
  return known.filter(({ line, at }) => !isRepeat(line, admitted, at));
}

/** The user may send what was stopped, but their input must not let a running retry loop through. */
export function afterUserInput(known: readonly StoppedRequest[], now: number): StoppedRequest[] {
  return known.filter(({ triedAt }) => now - triedAt < RETRY_MS);
}
