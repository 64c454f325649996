// Two browsers behind the one endpoint.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { after, before, test } from "node:test";
import { freePort, OPEN, startGateway, startSites, until } from "./support/index.mjs";

let sites, gw, second, mail, wiki;
before(async () => {
  sites = await startSites();
  sites.page("http://mail.test/", "<title>Mail</title><p>The vault code is QX7-4471-KD today.</p>");
  sites.page("http://wiki.test/", "<title>Wiki</title><p>Notes</p><input aria-label=Note>");
  gw = await startGateway({ sites, policy: OPEN });
  second = await gw.addProfile();
  const popup = await second.open(`chrome-extension://${gw.extensionId}/popup.html`);
  await rename(popup, "work");
  await until(async () => (await gw.ok("browser_status")).profiles.includes("work"));
  await popup.close();
  mail = await gw.open("http://mail.test/");
  wiki = await second.open("http://wiki.test/");
});
after(() => Promise.all([gw?.close(), sites?.close()]));

async function rename(popup, name) {
  await until(() => popup.evaluate(() => document.querySelector("#profile")?.value === "default"));
  await popup.evaluate(() => document.querySelector("#profile").select());
  await popup.send("Input.insertText", { text: name });
  await popup.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Enter", text: "\r" });
}

const text = async ({ tabId }) => (await gw.ok("read_tab", { tabId })).page.text;

test("both profiles' tabs are listed, under their names and with distinct ids", async () => {
  const { tabs } = await gw.ok("list_tabs");
  assert.deepEqual(
    tabs.map(({ title, profile, tabId }) => [title, profile, tabId]),
    [
      ["Mail", "default", mail.tabId],
      ["Wiki", "work", wiki.tabId],
    ],
  );
  assert.match(await text(mail), /vault code/);
  assert.match(await text(wiki), /Notes/);
});

test("new_tab opens in the profile that it names", async () => {
  for (const profile of ["work", "default"]) {
    const { tab } = await gw.ok("new_tab", { url: "http://wiki.test/", profile });
    assert.equal(tab.profile, profile);
    await gw.ok("close_tab", { tabId: tab.tabId });
  }
  const error = await gw.fails("new_tab", { url: "http://wiki.test/", profile: "other" });
  assert.equal(error.code, "INVALID_ARGUMENT");
});

test("a policy can tell the profiles apart", async () => {
  const rule = `forbid (principal, action, resource) when { context.profile == "work" };`;
  await gw.writePolicy("profile.cedar", rule);
  assert.deepEqual(
    (await gw.ok("list_tabs")).tabs.map(({ title }) => title),
    ["Mail"],
  );
  assert.equal((await gw.fails("read_tab", { tabId: wiki.tabId })).code, "TAB_NOT_FOUND");
  await gw.writePolicy("profile.cedar", null);
});

test("text read in one profile is known when it is typed in the other", async () => {
  const rule = `@id("no-flows") forbid (principal, action, resource) unless { context.carries.isEmpty() };`;
  await gw.writePolicy("flows.cedar", rule);
  await text(mail);
  const error = await gw.fails("type", { tabId: wiki.tabId, target: "Note", text: "QX7-4471-KD" });
  assert.deepEqual(error.details.rules, [{ id: "no-flows" }]);
  await gw.writePolicy("flows.cedar", null);
});

test("when one profile hangs, the other's tabs are listed with a note", async (t) => {
  process.kill(second.pid, "SIGSTOP");
  const resume = () => process.kill(second.pid, "SIGCONT");
  t.after(resume);
  const titles = ({ tabs }) => tabs.map(({ title }) => title);
  for (const listing of [await gw.ok("list_tabs"), await gw.ok("search_tabs", { query: "test" })]) {
    assert.deepEqual(titles(listing), ["Mail"]);
    assert.match(listing.note, /did not answer.*: work\./);
  }
  const active = await gw.ok("get_active_tab");
  assert.equal(active.tab.profile, "default");
  assert.match(active.note, /work/);
  const { tab } = await gw.ok("new_tab", { url: "http://wiki.test/" });
  assert.equal(tab.profile, "default");
  await gw.ok("close_tab", { tabId: tab.tabId });

  resume();
  await until(async () => (await gw.ok("list_tabs")).note === undefined);
  assert.deepEqual(titles(await gw.ok("list_tabs")), ["Mail", "Wiki"]);
});

test("the hosts' socket lies in a folder that only the user can enter", () => {
  assert.ok(fs.statSync(path.join(gw.home, "run/gateway.sock")).isSocket());
  assert.equal(fs.statSync(path.join(gw.home, "run")).mode & 0o777, 0o700);
});

test("a tab is not taken for closed while its profile reconnects", async () => {
  const { targetId } = await second.worker();
  await second.cdp.send("Target.closeTarget", { targetId });
  const outcome = async () => {
    const { error } = (await gw.call("read_tab", { tabId: wiki.tabId })).structuredContent;
    return error?.code ?? "ok";
  };
  const outcomes = [await outcome(), await outcome()];
  assert.ok(!outcomes.includes("TAB_NOT_FOUND"), String(outcomes));
  await gw.connected(2);
});

test("when the serving profile closes the other takes over, with its tab ids and the audit chain whole", async () => {
  const { pid } = await gw.connected(2);
  await gw.browser.close();
  await until(async () => (await gw.connected()).pid !== pid);
  assert.match(await text(wiki), /Notes/);
  assert.equal((await gw.fails("read_tab", { tabId: mail.tabId })).code, "TAB_NOT_FOUND");

  await gw.restartBrowser();
  await gw.connected(2);
  const again = await gw.open("http://mail.test/");
  assert.notEqual(again.tabId, mail.tabId);
  assert.equal((await gw.fails("read_tab", { tabId: mail.tabId })).code, "TAB_NOT_FOUND");
  assert.equal((await gw.cli("audit", "verify")).code, 0);
});

test("a foreign program on the port is named, left alone, and outlasted", async () => {
  const port = await freePort();
  const foreign = net.createServer((socket) => socket.destroy()).listen(port, "127.0.0.1");
  await once(foreign, "listening");
  fs.writeFileSync(path.join(gw.home, "config.toml"), `port = ${port}\n`);

  const complaint = new RegExp(`Another program holds port ${port}`);
  await until(async () => {
    const { code, stdout, stderr } = await gw.cli("verify");
    return code === 1 && complaint.test(stdout + stderr);
  });
  await gw.cdp.send("Target.createTarget", {
    url: `chrome-extension://${gw.extensionId}/popup.html`,
  });
  const popup = await gw.attach("popup.html");
  await until(async () => complaint.test(await popup.evaluate(() => document.body.innerText)));
  assert.ok(foreign.listening);

  foreign.close();
  await until(async () => (await gw.cli("verify")).code === 0);
});
