// When the host, the worker or Chrome ends during a call, the call fails clearly, nothing is sent
// twice, and service soon resumes.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { approvalWindows, nextPrompt } from "./support/approvals.mjs";
import { EXTENSION, OPEN, scratchDir, startGateway, startSites, until } from "./support/index.mjs";
import { guardsEnded } from "./support/worker.mjs";

const POLICY = `${OPEN}
@id("ask") forbid (principal, action == Action::"open", resource in Domain::"ask.test")
unless { context.approved };`;
const BACK_WITHIN = 5000;

let sites, gw, extension;
let serial = 0;

before(async () => {
  sites = await startSites();
  extension = path.join(scratchDir(), "extension");
  fs.cpSync(EXTENSION, extension, { recursive: true });
  gw = await startGateway({ sites, policy: POLICY, extension });
});
after(async () => {
  await gw?.close();
  await sites?.close();
});

const received = (url) => sites.requests.filter((request) => request.url === url).length;
const plainTab = () => gw.open(sites.page(`http://site${++serial}.test/`, "<p>Text</p>"));
const serving = (timeout) => until(() => gw.ok("list_tabs"), { timeout, what: "the chain" });

/** A click whose form has been posted, and whose call now waits for the server. */
async function midCall() {
  const action = sites.route(`http://shop.test/order${++serial}`, () => {});
  const form = `<form method="post" action="${action}"><button>Go</button></form>`;
  const { tabId } = await gw.open(sites.page(`http://shop.test/${serial}`, form));
  const failing = gw.call("click", { tabId, target: "Go" }).then(
    (result) => assert.equal(result.structuredContent.error?.code, "BROWSER_DISCONNECTED"),
    // The endpoint is in the host, so the connection may simply end.
    (error) => assert.match(`${error} ${error.cause}`, /fetch failed|closed|terminated/i),
  );
  await until(() => received(action) === 1);
  return { action, failing };
}

async function killWorker() {
  const worker = await gw.worker();
  await gw.cdp.send("Target.closeTarget", { targetId: worker.targetId });
}

test("a call fails cleanly when the host is killed, and nothing is sent twice", async () => {
  const other = await plainTab();
  const { pid } = await gw.connected();
  const { action, failing } = await midCall();
  process.kill(pid, "SIGKILL");
  await failing;
  await serving(BACK_WITHIN);
  assert.match((await gw.ok("read_tab", { tabId: other.tabId })).page.text, /Text/);
  assert.equal(received(action), 1);
});

test("a call fails cleanly when the worker is killed, and the next worker clears its rules", async () => {
  const other = await plainTab();
  const { action, failing } = await midCall();
  await killWorker();
  await failing;
  await serving(BACK_WITHIN);
  assert.match((await gw.ok("read_tab", { tabId: other.tabId })).page.text, /Text/);
  assert.equal(received(action), 1);
  await guardsEnded(gw);
});

test("a worker that is killed in an idle browser comes back by itself", async () => {
  const { pid } = await gw.connected();
  await killWorker();
  const running = () => {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  };
  await until(() => !running());
  await serving(BACK_WITHIN);
});

test("a navigation that is held when the host dies is stopped, and the tab is free again", async () => {
  const to = sites.page("http://ask.test/held", "Arrived");
  const tab = await gw.open(
    sites.page("http://shop.test/held", `<button onclick="location = '${to}'">Go</button>`),
  );
  const { pid } = await gw.connected();
  const clicking = gw.call("click", { tabId: tab.tabId, target: "Go" }).catch(() => {});
  await nextPrompt(gw);
  process.kill(pid, "SIGKILL");
  await clicking;
  await guardsEnded(gw);
  await until(async () => (await approvalWindows(gw)).length === 0);
  await serving();
  assert.equal((await gw.ok("read_tab", { tabId: tab.tabId })).tab.url, "http://shop.test/held");
  assert.equal(received(to), 0);
  await tab.evaluate((url) => void (location = url), to);
  await until(() => received(to) === 1);
});

test("an update keeps each tab's id, and uses none of the old scripts left in pages", async () => {
  const { tabId } = await plainTab();
  await gw.ok("read_tab", { tabId });
  const script = path.join(extension, "page.js");
  const original = fs.readFileSync(script, "utf8");
  fs.writeFileSync(script, `document.body.append("New script");\n${original}`);
  const { pid } = await gw.connected();
  await gw.setup();
  await until(async () => (await gw.connected()).pid !== pid);
  assert.match((await gw.ok("read_tab", { tabId })).page.text, /New script/);
  fs.writeFileSync(script, original);
});

test("an extension of another version than the host reloads itself, if that can help", async () => {
  const file = path.join(extension, "manifest.json");
  const original = fs.readFileSync(file, "utf8");
  const version = async () => (await gw.connected()).browsers[0].extensionVersion;
  const current = await version();
  fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(original), version: "0.0.1" }));
  await (await gw.worker()).evaluate(() => void setTimeout(() => chrome.runtime.reload()));
  await until(async () => (await version()) === "0.0.1");
  assert.equal((await gw.fails("list_tabs")).code, "VERSION_MISMATCH");

  fs.writeFileSync(file, original);
  process.kill((await gw.connected()).pid, "SIGKILL");
  await until(async () => (await version()) === current);
  await serving();
});

test("after Chrome is killed during a call, old tab ids never name the new browser's tabs", async () => {
  const old = (await gw.ok("list_tabs")).tabs.map((tab) => tab.tabId);
  await plainTab();
  const { action, failing } = await midCall();
  await gw.browser.close();
  await failing;
  await gw.restartBrowser();
  const { tabId } = await plainTab();
  assert.ok(!old.includes(tabId));
  for (const id of old) {
    assert.equal((await gw.fails("read_tab", { tabId: id })).code, "TAB_NOT_FOUND");
  }
  assert.equal(received(action), 1);
});
