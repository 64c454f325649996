// Drives the guard's state machine, and applies its rules to a request the way Chrome does.
import { load } from "./load.mjs";

export const guard = await load(
  ...["state", "step", "rules", "allowance", "checkpoint-url", "hosts"].map(
    (name) => `worker/guard/${name}.ts`,
  ),
  "shared/wire.ts",
);

export const BROWSER = {
  checkpoint: "chrome-extension://id/checkpoint",
  matchesResponseHeaders: true,
};

export const NO_REQUESTS = { blocks: [], holds: [], admitted: [] };

export const origin = (host) => ({ type: "origin", origin: `https://${host}` });

export class Machine {
  state = guard.initialState("secret");
  now = 1000;

  /** Returns the effects. */
  send(event) {
    const { state, effects } = guard.step(this.state, { now: this.now, ...event });
    this.state = state;
    return effects;
  }

  tab(tabId, event) {
    return this.send({ type: "tab", tabId, event });
  }

  commit(tabId, host, { frame = 0, typed = false } = {}) {
    return this.tab(tabId, { type: "committed", frame, url: `https://${host}/`, typed });
  }

  begin(
    tabId,
    { id = 1, owner = "a", allowances = [], requests = NO_REQUESTS, navigates = false } = {},
  ) {
    return this.send({
      type: "begin",
      tabId,
      guard: { id, owner, allowances, requests },
      from: "",
      navigates,
    });
  }

  /** A whole command: its guard begins, and it acts. */
  act(tabId, options = {}) {
    this.begin(tabId, options);
    return this.send({ type: "acted", tabId, guardId: options.id ?? 1 });
  }

  open(opener, child) {
    return this.tab(opener, { type: "opened", child, url: "" });
  }

  isGuarded(tabId) {
    return this.state.guarded.has(tabId);
  }

  rules() {
    return guard.rulesFor(this.state, BROWSER);
  }

  /**
   * "sent", or the `reason` and `scope` with which the request reaches the checkpoint. `from` is the
   * host of the page that started it. If it is a `download`, the rules on response headers apply too.
   */
  route(request) {
    const matching = this.rules().filter(({ condition }) => matches(condition, request));
    const best = (rules) => rules.sort((a, b) => b.priority - a.priority)[0];
    const beforeSending = best(matching.filter(({ condition }) => !condition.responseHeaders));
    const rule = beforeSending?.action.type === "redirect" ? beforeSending : best(matching);
    if (rule?.action.type !== "redirect") return "sent";
    const address = rule.action.redirect.regexSubstitution.replace("\\0", () => request.url);
    const { reason, scope } = guard.parseCheckpointUrl(
      BROWSER.checkpoint,
      this.state.secret,
      address,
    );
    return { reason, scope };
  }
}

export function matches(condition, { tabId, from, url, method = "GET", download = false }) {
  const names = (domains) => domains.some((domain) => `.${from}`.endsWith(`.${domain}`));
  return (
    (condition.tabIds?.includes(tabId) ?? true) &&
    !condition.excludedTabIds?.includes(tabId) &&
    (!condition.initiatorDomains || names(condition.initiatorDomains)) &&
    !names(condition.excludedInitiatorDomains ?? []) &&
    (condition.requestMethods?.includes(method.toLowerCase()) ?? true) &&
    (download || !condition.responseHeaders) &&
    new RegExp(condition.regexFilter ?? regexOfFilter(condition.urlFilter)).test(url)
  );
}

/** For a filter that is anchored at its start and has no wildcard. */
function regexOfFilter(filter) {
  const [, body, end] = /^\|([^*|]*)(\|?)$/.exec(filter);
  const literal = body.replace(/[\\$.+?()[\]{}]/g, "\\$&").replaceAll("^", "[^\\w.%-]");
  return `^${literal}${end && "$"}`;
}
