// What the live gateway writes to its audit log.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { answering } from "./support/approvals.mjs";
import { BINARY, OPEN, start, startGateway, startSites, until } from "./support/index.mjs";

const POLICY = `${OPEN}
@id("no-bank") forbid (principal, action == Action::"open", resource in Domain::"bank.test");
@id("no-vault") forbid (principal, action == Action::"see", resource in Domain::"vault.test");
@id("ask-to-close") forbid (principal, action == Action::"close", resource) unless { context.approved };
@id("staff") @pattern("EMP-[0-9]{3}") forbid (principal, action == Action::"reveal_custom", resource);`;

let sites, gw, folder;
before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: POLICY });
  folder = path.join(gw.home, "audit");
});
after(async () => {
  await gw?.close();
  await sites.close();
});

const parse = (lines) => lines.split("\n").slice(0, -1).map(JSON.parse);
const calls = async (client) => parse((await gw.cli("audit", "--json", "--client", client)).stdout);
const files = () =>
  fs
    .readdirSync(folder)
    .filter((name) => name.endsWith(".jsonl"))
    .sort()
    .map((name) => path.join(folder, name));
const onDisk = () => files().reduce((log, file) => log + fs.readFileSync(file, "utf8"), "");

async function assertIntact() {
  const { code, stdout } = await gw.cli("audit", "verify");
  assert.equal(code, 0, stdout);
}

test("every call is one record, refusals included", async () => {
  const as = { client: "each" };
  const html = "<p>Card 4111 1111 1111 1111</p><button>Next</button>";
  const { tabId } = await gw.open(sites.page("http://shop.test/cart", html));
  await gw.ok("read_tab", { tabId }, as);
  await gw.ok("click", { tabId, target: "Next" }, as);
  await gw.fails("navigate", { tabId, url: "http://bank.test/" }, as);
  await gw.fails("click", { tabId }, as);
  await answering(gw, "once", () => gw.ok("close_tab", { tabId }, as));

  const records = await calls("each");
  assert.deepEqual(
    records.map(({ tool, decision, outcome }) => [tool, decision, outcome]),
    [
      ["read_tab", "allow", "ok"],
      ["click", "allow", "ok"],
      ["navigate", "deny", "POLICY_DENIED"],
      ["click", null, "INVALID_ARGUMENT"],
      ["close_tab", "ask", "ok"],
    ],
  );
  const [read, click, navigate, , close] = records;
  assert.deepEqual([read.origin, read.redactions], ["http://shop.test", { card: 1 }]);
  assert.ok(read.durationMs > 0 && read.policyHash);
  assert.deepEqual(click.checks[0].element.name, "next");
  assert.deepEqual([navigate.rules, navigate.checks[0].origin], [["no-bank"], "http://bank.test"]);
  assert.equal(close.approval, "once");
  await assertIntact();
});

test("no file holds page text, typed text, a query string or a token", async () => {
  const html = `<title>Tangerine title</title><p>Marmalade prose
    <input aria-label="Note for EMP-123 on 4111 1111 1111 1111"><select><option>No<option>Yes</select>`;
  const url = sites.page("http://notes.test/reset/9f8e7d6c5b4a3928", html);
  const { tabId } = await gw.open(`${url}?q=quince#access_token=persimmon`);
  await gw.ok("read_tab", { tabId });
  await gw.ok("search_tabs", { query: "kumquat" });
  await gw.ok("type", { tabId, target: "input", text: "pomegranate" });
  await gw.fails("click", { tabId, target: "gooseberry" });
  await gw.ok("navigate", { tabId, url: "http://notes.test/find?q=elderberry#:~:text=damson" });

  const state = fs.readFileSync(path.join(gw.home, "run/has-read.json"), "utf8");
  const kept = onDisk() + gw.log() + state;
  assert.match(kept, /note for \[REDACTED:custom\] on \[REDACTED:card\]/);
  assert.doesNotMatch(kept, /tangerine|marmalade|emp-123|4111 1111|9f8e7d6c5b|quince|persimmon/i);
  assert.doesNotMatch(kept, /kumquat|pomegranate|gooseberry|elderberry|damson/i);
  assert.ok(!kept.includes(gw.token("test")));
});

test("an action is on record before it runs, and stays there when the host is killed", async () => {
  const { tabId } = await gw.open(sites.page("http://slow.test/", "Start"));
  let atArrival;
  sites.route("http://slow.test/never", () => (atArrival = parse(onDisk()).at(-1)));
  const url = "http://slow.test/never";
  const running = gw.call("navigate", { tabId, url }, { client: "killed" }).catch(() => {});
  await until(() => atArrival);
  assert.deepEqual([atArrival.client, atArrival.outcome], ["killed", "unknown"]);

  const { pid } = await gw.connected();
  const newest = files().at(-1);
  process.kill(pid, "SIGSTOP");
  fs.appendFileSync(newest, '{"v":1,"seq":');
  process.kill(pid, "SIGKILL");
  await running;
  await until(async () => (await gw.connected()).pid !== pid);
  await gw.ok("list_tabs", {}, { client: "killed" });
  const outcomes = (await calls("killed")).map(({ tool, outcome }) => `${tool} ${outcome}`);
  assert.deepEqual(outcomes, ["navigate unknown", "list_tabs ok"]);
  await assertIntact();
});

test("a held navigation is on record before it goes on", async () => {
  let recorded;
  const to = sites.route("http://onward.test/", (_request, response) => {
    recorded = onDisk().includes("http://onward.test");
    response.end("There");
  });
  const html = `<button onclick="location = '${to}'">Next</button>`;
  const { tabId } = await gw.open(sites.page("http://start.test/", html));
  await gw.ok("click", { tabId, target: "Next" });
  assert.equal(recorded, true);
});

test("an action that cannot be recorded does not run, and runs once it can", async () => {
  const html = `<button onclick="window.clicks = (window.clicks ?? 0) + 1">Next</button>`;
  const tab = await gw.open(sites.page("http://disk.test/", html));
  const click = { tabId: tab.tabId, target: "Next" };
  // Where there is no device that is always full, a folder in the file's place fails too.
  const blocked = path.join(folder, "999999999999.jsonl");
  const full = fs.existsSync("/dev/full");
  fs.symlinkSync(full ? "/dev/full" : folder, blocked);
  const newest = files().at(-2);
  fs.copyFileSync(newest, `${newest}.copy`);
  fs.renameSync(`${newest}.copy`, newest);

  const { code, message, details } = await gw.fails("click", click);
  fs.rmSync(blocked);
  assert.deepEqual([code, details.acted], ["AUDIT_FAILED", "no"]);
  assert.match(message, full ? /the disk is full/ : /`audit` folder/);
  await gw.ok("click", click);
  assert.equal(await tab.evaluate("window.clicks"), 1);
  await assertIntact();
});

test("--follow shows calls as they end, and concurrent calls keep one chain", async (t) => {
  const args = ["audit", "--json", "--follow", "--client", "many"];
  const { output, kill } = start(BINARY, args, { env: gw.env });
  t.after(kill);
  await Promise.all(Array.from({ length: 8 }, () => gw.ok("list_tabs", {}, { client: "many" })));
  await until(() => parse(output.stdout).length === 8);
  await assertIntact();
});

test("a withheld tab is on record, however many tabs come before it", async () => {
  const urls = Array.from({ length: 70 }, (_, index) => `http://shop.test/${index}`);
  for (const url of [...urls, "http://vault.test/"]) {
    await gw.cdp.send("Target.createTarget", { url: sites.page(url, ""), background: true });
  }
  await until(async () => (await gw.ok("list_tabs")).count >= urls.length);

  const { count } = await gw.ok("list_tabs", {}, { client: "crowded" });
  const [{ checks, omittedChecks }] = await calls("crowded");
  assert.deepEqual(checks[0].rules, ["no-vault"]);
  assert.ok(checks.length + omittedChecks > count);
});
