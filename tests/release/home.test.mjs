// The current build opens a home folder that a release wrote, before and after `setup` updates it.
// record.mjs shows how the folder was made.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import {
  BINARY,
  connectClient,
  createInstallation,
  ROOT,
  startBrowser,
  startSites,
  until,
} from "../e2e/support/index.mjs";
import { filesIn, PLACEHOLDERS, releases, writeFile } from "./releases.mjs";

const SHOP = "<title>Shop</title>EMP-42 <button>Go</button><input aria-label=Note>";
const USERS_OWN = /^(config|grants|tokens|policies\/(mine|sites|redaction))/;

for (const { version, folder } of releases()) {
  describe(`the home folder of ${version}`, () => {
    const recorded = filesIn(path.join(folder, "home"));
    let sites, account, browser, restored;
    const read = (name) => fs.readFileSync(path.join(account.home, name), "utf8");

    before(async () => {
      [sites, account] = [await startSites(), await createInstallation()];
      restored = restore(folder, account);
      browser = await startBrowser({ sites, userDataDir: account.userDataDir });
      await until(async () => (await account.cli("verify")).code === 0, { timeout: 60_000 });
      await browser.open(sites.page("http://shop.test/", SHOP));
    });
    after(async () => {
      await browser?.close();
      await sites?.close();
      account?.remove();
    });

    async function cli(...args) {
      const { code, stdout, stderr } = await account.cli(...args);
      assert.equal(code, 0, stdout + stderr);
      return stdout;
    }
    const explain = async (...args) =>
      JSON.parse(await cli("policy", "explain", ...args, "--json"));

    /** Calls a tool on the shop's tab, over HTTP with the recorded token. */
    async function call(name, args) {
      const client = await connectClient(account.url, recorded["tokens/test"]);
      const send = async (name, args) =>
        (await client.callTool({ name, arguments: args })).structuredContent;
      const [{ tabId }] = (await send("search_tabs", { query: "shop" })).tabs;
      return send(name, { tabId, ...args }).finally(() => client.close());
    }

    function testEachItem(when) {
      test(`${when}, the token and the edited policy file are in force`, async () => {
        assert.match((await call("read_tab")).page.text, /\[REDACTED:custom\]/);
      });

      test(`${when}, the "Always" grants need no prompt`, async () => {
        assert.equal((await call("click", { target: "Go" })).result?.action, "click");
        const capture = await explain("capture", "http://shop.test", "--client", "test");
        assert.equal(capture.decision, "allow");
        assert.equal(
          (await explain("click", "http://shop.test", "--client", "other")).decision,
          "deny",
        );
      });

      test(`${when}, the sites read count for as long as the settings say`, async () => {
        const { error } = await call("type", { target: "Note", text: "x" });
        assert.deepEqual(error.details.rules, [{ id: "after-mail" }]);
      });

      test(`${when}, the defaults, the preset and the listed sites decide`, async () => {
        assert.match(await cli("policy", "check"), /^ok/);
        assert.match(await cli("policy", "preset"), /^\* allowlist/m);
        assert.equal((await explain("see", "bitwarden.com")).rules[0].id, "password-managers");
        const decisions = ["news.test", "ads.news.test", "other.test"].map(
          async (site) => (await explain("read", site)).decision,
        );
        assert.deepEqual(await Promise.all(decisions), ["allow", "deny", "deny"]);
      });

      test(`${when}, the audit log reads the same, replays, and grows in one chain`, async () => {
        const parse = (text) =>
          text
            .trim()
            .split("\n")
            .map((line) => JSON.parse(line));
        const then = parse(fs.readFileSync(path.join(folder, "audit.jsonl"), "utf8"));
        await call("read_tab");
        const now = parse(await cli("audit", "--json"));
        then.forEach((record, index) => assertHolds(now[index], record));
        assert.ok(now.length > then.length);
        const anchor = JSON.parse(recorded["audit/head"]).last.hash;
        assert.match(await cli("audit", "verify", "--anchor", anchor), /intact/);
        const replay = await cli("policy", "replay", path.join(account.home, "policies"), "--json");
        assertHolds(JSON.parse(replay), { calls: now.length, unreadableLines: 0 });
      });

      test(`${when}, no tab id or ref is used a second time`, async () => {
        // Each counter's file holds the next free number.
        const { tab } = await call("read_tab");
        assert.ok(Math.floor(tab.tabId / 1e6) >= Number(recorded["run/runs"]));
        const [{ ref }] = (await call("find_elements")).elements;
        assert.ok(Number(ref.slice("@e".length)) >= Number(recorded["run/refs"]));
      });
    }

    testEachItem("as it was written");

    test("setup updates the unedited defaults by the receipt, and keeps the rest", async () => {
      const output = await cli("setup", "--update");
      assert.deepEqual(output.match(/(?<=Kept your edited |You deleted )[\w.]+\w/g)?.sort(), [
        "flows.cedar",
        "redaction.cedar",
      ]);
      assert.ok(output.includes(account.userDataDir), "the browser is still registered");
      for (const name of ["policies/origins.cedar", "policies/schema.cedarschema"]) {
        assert.equal(read(name), fs.readFileSync(path.join(ROOT, name), "utf8"));
      }
      assert.equal(fs.existsSync(path.join(account.home, "policies/flows.cedar")), false);
      for (const name of Object.keys(restored).filter((name) => USERS_OWN.test(name))) {
        assert.equal(read(name), restored[name], name);
      }
    });

    testEachItem("after the update");

    test("after the update, the default rule protects the configured port", async () => {
      assert.equal((await explain("open", account.url)).rules[0].id, "not-the-gateway");
    });
  });
}

/** Puts the recorded files in place, with the current build as the host. Returns the home's. */
function restore(folder, { home, userDataDir, port }) {
  const copy = (name, target) => {
    const files = Object.entries(filesIn(path.join(folder, name))).map(([file, recorded]) => {
      const text = recorded
        .replaceAll(PLACEHOLDERS.home, home)
        .replaceAll(PLACEHOLDERS.userDataDir, userDataDir)
        .replace(/^port = \d+/m, `port = ${port}`);
      writeFile(path.join(target, file), text);
      return [file, text];
    });
    return Object.fromEntries(files);
  };
  copy("NativeMessagingHosts", path.join(userDataDir, "NativeMessagingHosts"));
  const files = copy("home", home);
  fs.cpSync(BINARY, path.join(home, "bin/chrome-browser-mcp"));
  return files;
}

/** As `deepEqual`, but an object may have gained fields. */
function assertHolds(actual, expected) {
  if (expected === null || typeof expected !== "object") return assert.equal(actual, expected);
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length);
  for (const [key, value] of Object.entries(expected)) assertHolds(actual[key], value);
}
