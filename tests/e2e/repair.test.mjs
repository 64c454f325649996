// A damaged installation: `verify` names the damage, and its fix mends it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { createInstallation, run } from "./support/index.mjs";

const MANIFEST = "NativeMessagingHosts/dev.chrome_browser_mcp.host.json";
const CHROME =
  process.platform === "darwin"
    ? "Library/Application Support/Google/Chrome"
    : ".config/google-chrome";
const CLOSED = "No browser has started the gateway.";

/** Installed for a browser in the usual place. */
async function account(t) {
  const user = await createInstallation();
  t.after(user.remove);
  fs.mkdirSync(path.join(user.userHome, CHROME), { recursive: true });
  assert.equal((await user.cli("setup", "--no-wait")).code, 0);
  return {
    ...user,
    at: (name) => path.join(user.home, name),
    manifest: path.join(user.userHome, CHROME, MANIFEST),
    faults: async () => JSON.parse((await user.cli("verify", "--json")).stdout).faults,
  };
}

const edit = (file, change) => fs.writeFileSync(file, change(fs.readFileSync(file, "utf8")));

test("each kind of damage is named, and the command in its fix mends it", async (t) => {
  const { at, cli, faults, manifest } = await account(t);
  const [receipt, host] = [at("installed.json"), at("bin/chrome-browser-mcp")];
  for (const [what, damage] of [
    [/receipt is missing/, () => fs.rmSync(receipt)],
    [/receipt is damaged/, () => fs.truncateSync(receipt, 40)],
    [/host is missing/, () => fs.rmSync(host)],
    [/host does not start/, () => fs.chmodSync(host, 0o600)],
    [/missing or changed: .*worker\.js/, () => fs.truncateSync(at("extension/worker.js"))],
    [/extension is missing or changed/, () => fs.rmSync(at("extension"), { recursive: true })],
    [/manifest is missing/, () => fs.rmSync(manifest)],
    [/manifest is damaged/, () => edit(manifest, (text) => text.replace("://", "://a"))],
    [/names another/, () => edit(manifest, (text) => text.replace("/bin/", "/other/"))],
    [/policy folder is missing/, () => fs.rmSync(at("policies"), { recursive: true })],
  ]) {
    damage();
    const [fault] = await faults();
    assert.match(fault.what, what);
    const [, command] = /`chrome-browser-mcp (setup.*?)`/.exec(fault.fix);
    const args = command.match(/'.*?'|\S+/g).map((word) => word.replaceAll("'", ""));
    assert.equal((await cli(...args, "--no-wait")).code, 0, fault.what);
    assert.equal((await faults())[0].what, CLOSED, fault.what);
  }
  fs.writeFileSync(at("policies/own.cedar"), "permit (");
  assert.match((await faults())[0].what, /policy is invalid.*own\.cedar/);
});

for (const [state, damage] of [
  ["lost", (file) => fs.rmSync(file)],
  ["damaged", (file) => fs.writeFileSync(file, "\0\0\0")],
]) {
  test(`an update with a ${state} receipt keeps rules, tokens and browsers`, async (t) => {
    const { at, cli, env, faults, manifest, token } = await account(t);
    const secret = token();
    const rules = fs.readdirSync(at("policies")).filter((name) => name.endsWith(".cedar"));
    const [edited, deleted] = rules.map((name) => at(`policies/${name}`));
    fs.writeFileSync(edited, "// Mine\n");
    fs.rmSync(deleted);
    damage(at("installed.json"));

    // The installed binary must still know its home, as it does when Chrome starts it.
    const bare = { env: { ...env, CHROME_BROWSER_MCP_HOME: undefined } };
    const { stdout } = await run(at("bin/chrome-browser-mcp"), ["setup", "--update"], bare);
    assert.match(stdout, /receipt was lost or damaged/);
    assert.equal((await faults())[0].what, CLOSED);
    assert.equal(fs.readFileSync(edited, "utf8"), "// Mine\n");
    assert.ok(!fs.existsSync(deleted));
    assert.equal(token(), secret);

    damage(at("installed.json"));
    assert.equal((await cli("uninstall")).code, 0);
    assert.ok(!fs.existsSync(manifest) && !fs.existsSync(at("bin")));
  });
}

test("a folder that merely has the binary in bin/ is not taken for a home", async (t) => {
  const { home, setup, remove } = await createInstallation();
  t.after(remove);
  fs.mkdirSync(path.join(home, "bin"), { recursive: true });
  fs.writeFileSync(path.join(home, "bin/chrome-browser-mcp"), "");
  await assert.rejects(setup(), /in use for something else/);
});

test("another program's installed.json does not make its folder ours", async (t) => {
  const { cli, home, setup, remove } = await createInstallation();
  t.after(remove);
  const own = path.join(home, "extension/mine.js");
  fs.mkdirSync(path.dirname(own), { recursive: true });
  fs.writeFileSync(own, "");
  for (const text of ["[1,2]", '{"version": "2"}']) {
    fs.writeFileSync(path.join(home, "installed.json"), text);
    await assert.rejects(setup(), /something\W+else/);
    assert.equal((await cli("uninstall", "--purge")).code, 1);
    assert.ok(fs.existsSync(own));
  }
});

test("a preset's file that an update cannot replace is named, beside its current text", async (t) => {
  const { at, cli } = await account(t);
  await cli("policy", "preset", "careful");
  edit(at("policies/preset-careful.cedar"), (text) => `// Older\n${text}`);
  assert.match((await cli("setup", "--update")).stdout, /Kept your edited preset-careful/);
  assert.ok(fs.existsSync(at("default-policies/preset-careful.cedar")));
});
