// `hand_over` calls the user into a tab, grants nothing, and keeps every client out meanwhile.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { answering, denyAll, nextPrompt, shownPrompt } from "./support/approvals.mjs";
import { OPEN, startGateway, startSites } from "./support/index.mjs";

const POLICY = `${OPEN}
@id("no-pointing") forbid (principal, action == Action::"scroll", resource in Domain::"still.test");
@id("ask-to-click") forbid (principal, action == Action::"click", resource) unless { context.approved };`;

let sites, gw;
let count = 0;

before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: POLICY, config: { approval_wait_seconds: 1 } });
});

after(async () => {
  await gw?.close();
  await sites?.close();
});

afterEach(() => denyAll(gw));

/** Each test has its own client, since hand-overs are limited by client. */
async function start(reason = "Please sign in", host = "shop.test") {
  const url = sites.page(
    `http://${host}/${++count}`,
    "<title>Shop</title><button>Sign in</button>",
  );
  const tab = await gw.open(url, { background: true });
  const call = [{ tabId: tab.tabId, reason }, { client: `client${count}` }];
  return { tab, tabId: tab.tabId, call };
}

test("it raises the tab, and shows the origin and a warning before the reason as plain text", async () => {
  const { tab, call } = await start("<b>Type</b> your\u202e code");
  assert.equal((await gw.fails("hand_over", ...call)).code, "APPROVAL_PENDING");
  const prompt = await nextPrompt(gw);
  assert.equal(await tab.evaluate("document.hidden"), false);
  assert.match(prompt.headline, /asks for your help on http:\/\/shop\.test$/);
  assert.match(prompt.text, /A model wrote the request below[^]*<b>Type<\/b> your/);
  assert.doesNotMatch(prompt.text, /\u202e/);
  assert.deepEqual(Object.keys(prompt.choices), ["deny", "once"]);
  assert.match(prompt.choices.once, /^Done/);
});

test("no client reads, captures or acts in the tab until the user is done", async () => {
  const { tab, tabId, call } = await start();
  await gw.fails("hand_over", ...call);
  for (const who of [call[1], { client: "other" }]) {
    for (const [tool, args] of [
      ["read_tab", {}],
      ["find_elements", {}],
      ["screenshot", {}],
      ["hover", { target: "Sign in" }],
      ["navigate", { url: "http://shop.test/" }],
      ["close_tab", {}],
      ["hand_over", { reason: "Something else" }],
    ]) {
      assert.equal(
        (await gw.fails(tool, { tabId, ...args }, who)).details.reason,
        "handed_over",
        tool,
      );
    }
  }

  await tab.evaluate('document.title = "Signed in"');
  await (await nextPrompt(gw)).answer("once");
  const { done, tab: after } = await gw.ok("hand_over", ...call);
  assert.deepEqual([done, after.title], [true, "Signed in"]);
  assert.equal(await shownPrompt(gw), undefined);
  await gw.ok("read_tab", { tabId });
  assert.equal(
    (await gw.fails("click", { tabId, target: "Sign in" }, call[1])).code,
    "APPROVAL_PENDING",
  );
});

test("a wait that began earlier ends with it", async () => {
  const { tab, tabId, call } = await start();
  const waiting = gw.fails("wait_for", { tabId, text: "482913", timeoutMs: 20_000 });
  await gw.fails("hand_over", ...call);
  await tab.evaluate('document.body.append("482913")');
  assert.equal((await waiting).details.reason, "handed_over");
});

test("Cancel frees the tab, and answers a retry without a new prompt", async () => {
  const { tabId, call } = await start();
  await gw.fails("hand_over", ...call);
  await (await nextPrompt(gw)).answer("deny");
  assert.equal((await gw.fails("hand_over", ...call)).code, "APPROVAL_DECLINED");
  assert.equal(await shownPrompt(gw), undefined);
  await gw.ok("read_tab", { tabId });
});

test("it needs scroll", async () => {
  const { tab, call } = await start("Help", "still.test");
  assert.equal((await gw.fails("hand_over", ...call)).details.rules[0].id, "no-pointing");
  assert.equal(await tab.evaluate("document.hidden"), true);
});

test("a client can call the user in only five times a minute", async () => {
  const { tabId, call } = await start();
  for (let round = 0; round < 5; round++) {
    await answering(gw, "once", gw.call("hand_over", { tabId, reason: `Step ${round}` }, call[1]));
  }
  assert.equal((await gw.fails("hand_over", ...call)).code, "BUSY");
});
