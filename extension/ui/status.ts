// The gateway's state, as the popup and the welcome page show it.

import type { View } from "../shared/ui-protocol";
import { h, withCode, type Child } from "./dom";

export function statusNotices({ status, connected }: View): Child[] {
  const state = (tone: string, title: Child[], detail: Child[]): HTMLElement =>
    h("div", `notice ${tone}`, h("b", "", ...title), h("p", "small", ...detail));
  const states = status.problems.map(({ what, fix }) => state("bad", [what], withCode(fix)));
  if (status.paused) {
    states.push(
      state("warn", ["Paused"], ["Every call is refused until you switch off Pause in the popup."]),
    );
  }
  if (states.length > 0) return states;
  return connected && status.endpoint
    ? [state("good", ["Ready"], [`Serving ${status.endpoint}`])]
    : [state("warn", ["Starting"], ["Waiting for the gateway."])];
}
