// What the relay adds to the protocol: its own client name, and life while Chrome comes and goes.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { BINARY, OPEN, start, startGateway, startSites, until } from "./support/index.mjs";

const POLICY = `${OPEN}
@id("no-clicks-for-reader") forbid (principal == Client::"reader", action == Action::"click", resource);`;

let sites, gw;
before(async () => {
  sites = await startSites();
  sites.page("http://shop.test/", "<button>Go</button>");
  gw = await startGateway({ sites, policy: POLICY });
});
after(async () => {
  await gw?.close();
  await sites?.close();
});

/** Speaks JSON-RPC by hand, so that the test sees every line that the relay writes. */
async function relay(t, client) {
  const started = start(BINARY, ["stdio", "--client", client], { env: gw.env });
  t.after(started.kill);
  const lines = () => started.output.stdout.split("\n").slice(0, -1).map(JSON.parse);
  const send = (message) =>
    started.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const answer = (id) => until(() => lines().find((line) => line.id === id));
  let lastId = 0;
  const begin = (method, params) => (send({ id: ++lastId, method, params }), lastId);
  const request = async (method, params) => (await answer(begin(method, params))).result;
  const call = async (name, args) =>
    (await request("tools/call", { name, arguments: args })).structuredContent;

  const clientInfo = { name: "tests", version: "1.0.0" };
  await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
  return { ...started, lines, send, answer, begin, request, call };
}

test("each relay is its own client to the policy", async (t) => {
  const { tabId } = await gw.open("http://shop.test/");
  const [reader, writer] = [await relay(t, "reader"), await relay(t, "writer")];
  assert.equal((await reader.call("click", { tabId, target: "Go" })).error.code, "POLICY_DENIED");
  assert.equal((await writer.call("click", { tabId, target: "Go" })).result.action, "click");
});

test("a running relay follows a rotated token, and is cut off by a revoked one", async (t) => {
  const { call } = await relay(t, "brief");
  await gw.cli("token", "brief", "--rotate");
  assert.ok((await call("browser_status")).connected);
  await gw.cli("token", "brief", "--revoke");
  assert.match((await call("browser_status")).error.message, /revoked/);
});

test("a slow call holds up no other, and a malformed line does not end the relay", async (t) => {
  const tab = await gw.open("http://shop.test/");
  const { child, begin, answer, call } = await relay(t, "writer");
  const args = { tabId: tab.tabId, text: "Arrived", timeoutMs: 30_000 };
  const slow = begin("tools/call", { name: "wait_for", arguments: args });
  child.stdin.write("{not json\n");
  assert.ok((await call("browser_status")).connected);
  await tab.evaluate("document.body.append('Arrived')");
  assert.equal((await answer(slow)).result.structuredContent.tab.tabId, tab.tabId);
});

for (const [how, abandon] of Object.entries({
  "is cancelled": ({ send }, requestId) =>
    send({ method: "notifications/cancelled", params: { requestId } }),
  "loses its client": async ({ child, exited }) => {
    child.stdin.end();
    assert.equal(await exited, 0);
  },
})) {
  test(`a call that ${how} while it waits for the user ends without acting`, async (t) => {
    const client = how.replace(/ /g, "-");
    const rule = `@id("ask") forbid (principal, action == Action::"click", resource) unless { context.approved };`;
    await gw.writePolicy("ask.cedar", rule);
    t.after(() => gw.writePolicy("ask.cedar", null));
    const page = "<button onclick='window.clicked = true'>Go</button>";
    const tab = await gw.open(sites.page("http://ask.test/", page));
    const asker = await relay(t, client);
    const args = { tabId: tab.tabId, target: "Go" };
    const id = asker.begin("tools/call", { name: "click", arguments: args });
    await gw.attach("approv");

    await abandon(asker, id);
    // The gateway records a call when it ends, which without the cancellation takes 45 s.
    const record = async () => (await gw.cli("audit", "--json", "--client", client)).stdout;
    assert.match(await until(record), /"outcome":"TIMEOUT"/);
    assert.equal(await tab.evaluate("window.clicked"), undefined);
    assert.ok(!asker.lines().some((line) => line.id === id && !line.error && !line.result.isError));
  });
}

test("it outlives Chrome: tools are listed, calls say what to do, and it recovers", async (t) => {
  const { tabId } = await gw.open("http://shop.test/");
  const early = await relay(t, "writer");
  const args = { tabId, text: "Never", timeoutMs: 30_000 };
  const pending = early.begin("tools/call", { name: "wait_for", arguments: args });
  await early.call("browser_status");
  await gw.browser.close();
  const { error: lost } = (await early.answer(pending)).result.structuredContent;
  assert.equal(lost.code, "BROWSER_DISCONNECTED");

  const late = await relay(t, "writer");
  assert.equal((await late.request("tools/list")).tools.length, 26);
  const { error } = await late.call("click", { tabId, target: "Go" });
  assert.deepEqual([error.code, error.details.acted], ["BROWSER_DISCONNECTED", "no"]);
  assert.match(error.message, /Open Chrome/);

  await gw.restartBrowser();
  for (const { call } of [early, late]) assert.ok((await call("browser_status")).connected);
});
