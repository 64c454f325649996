// For tests under the default policy, with one site that is allowed and one that is blocked.
import { after, afterEach, before } from "node:test";
import { denyAll, nextPrompt } from "./approvals.mjs";
import { startGateway } from "./gateway.mjs";
import { startSites } from "./sites.mjs";

const RULES = `
permit (principal, action in [Action::"interact", Action::"open"], resource in Domain::"allowed.test");
@id("no-admin") forbid (principal, action == Action::"open", resource in Domain::"allowed.test")
when { context.path like "/admin*" };
@id("blocked") forbid (principal, action == Action::"open", resource in Domain::"blocked.test");
@pattern("EMP-\\\\d{6}|[a-z]+\\\\.blocked\\\\.test") forbid (principal, action == Action::"reveal_custom", resource);
`;

/** Starts one gateway for the file. A call that asks returns `APPROVAL_PENDING` at once. */
export function useAllowedSite() {
  let serial = 0;
  const rig = {
    /** Opens the markup in a new tab, by default on the allowed site. */
    async show(html, { host = "allowed.test", ...options } = {}) {
      const url = rig.sites.page(`http://${host}/${++serial}`, html);
      const tab = await rig.gw.open(url, options);
      const call = (how) => (name, args) => how(name, { tabId: tab.tabId, ...args });
      return { ...tab, url, ok: call(rig.gw.ok), fails: call(rig.gw.fails) };
    },

    /** Denies other prompts, because one that an earlier test raised may appear only now. */
    async allowOnce(words) {
      for (;;) {
        const prompt = await nextPrompt(rig.gw);
        await prompt.answer(prompt.text.includes(words) ? "once" : "deny");
        if (prompt.text.includes(words)) return;
      }
    },

    /** How many requests had this text in their URL. */
    requested: (part) => rig.sites.requests.filter(({ url }) => url.includes(part)).length,
  };
  before(async () => {
    rig.sites = await startSites();
    rig.gw = await startGateway({ sites: rig.sites, config: { approval_wait_seconds: 0 } });
    await rig.gw.writePolicy("test.cedar", RULES);
  });
  afterEach(() => denyAll(rig.gw));
  after(() => Promise.all([rig.gw?.close(), rig.sites?.close()]));
  return rig;
}
