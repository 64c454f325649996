// For tests of what asks, and of what the prompt then shows, under a policy of their own.
import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { denyAll, nextPrompt } from "./approvals.mjs";
import { OPEN, startGateway } from "./gateway.mjs";
import { startSites } from "./sites.mjs";

/** A rule that asks before a click whose element, `e`, meets the condition. */
export const asksWhen = (id, condition) => `
  @id("${id}") forbid (principal, action == Action::"click", resource)
  when { context has element && (${condition.replaceAll(/\be\./g, "context.element.")}) }
  unless { context.approved };`;

/** Starts one gateway. Everything but `rules` is allowed, and a call that asks waits `wait` seconds. */
export function usePrompts(rules, { wait = 0 } = {}) {
  const opened = [];
  let pages = 0;
  const rig = {
    /** The page has `log`, an array for its handlers to write to. */
    async show(html, options) {
      const head = `<!doctype html><meta charset=utf-8><script>var log = [];</script>`;
      const url = rig.sites.page(`http://app.test/${++pages}`, head + html);
      const tab = await rig.gw.open(url, options);
      opened.push(tab);
      const call = (how) => (name, args) => how(name, { tabId: tab.tabId, ...args });
      const [ok, fails] = [call(rig.gw.ok), call(rig.gw.fails)];

      /** Resolves with the prompt that the call raises, and the client's error. */
      async function asks(args, tool = "click") {
        const error = await fails(tool, args);
        assert.equal(error.code, "APPROVAL_PENDING", error.message);
        return { ...(await nextPrompt(rig.gw)), error };
      }

      async function approved(args, tool = "click") {
        await (await asks(args, tool)).answer("once");
        return ok(tool, args);
      }
      return { ...tab, ok, fails, asks, approved };
    },
  };
  before(async () => {
    rig.sites = await startSites();
    const config = { approval_wait_seconds: wait, calls_per_second: 1000 };
    rig.gw = await startGateway({ sites: rig.sites, policy: OPEN + rules, config });
  });
  afterEach(async () => {
    await denyAll(rig.gw);
    await Promise.all(opened.splice(0).map((tab) => tab.close()));
  });
  after(async () => {
    await rig.gw?.close();
    await rig.sites?.close();
  });
  return rig;
}
