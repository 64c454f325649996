// The commands that need no running browser, each against a scratch user account.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { BINARY, createInstallation, extensionIdOf, run, start } from "./support/index.mjs";

const MANIFEST = "NativeMessagingHosts/dev.chrome_browser_mcp.host.json";
const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
const list = (folder) => fs.readdirSync(folder).sort();

async function account(t, options) {
  const installation = await createInstallation(options);
  t.after(installation.remove);
  return { ...installation, installed: path.join(installation.home, "bin/chrome-browser-mcp") };
}

test("setup installs a private home, and a manifest that admits only our extension", async (t) => {
  const { home, userHome, userDataDir, installed, setup } = await account(t);
  const { stdout } = await setup();
  const manifest = JSON.parse(read(userDataDir, MANIFEST));
  const id = extensionIdOf(path.join(home, "extension"));
  assert.deepEqual(manifest.allowed_origins, [`chrome-extension://${id}/`]);
  assert.equal(manifest.path, installed);
  for (const name of ["", ...fs.readdirSync(home, { recursive: true })]) {
    assert.equal(fs.statSync(path.join(home, name)).mode & 0o077, 0, name);
  }
  assert.match(stdout, /Load unpacked/);
  assert.ok(stdout.includes(path.join(home, "policies")));
  assert.ok(!stdout.includes("\x1b"), "no colour in a pipe");
  assert.deepEqual(list(userHome), [], "only the named browser is registered");
});

test("setup with no options uses the platform's folders and the browsers found", async (t) => {
  const { userHome, cli } = await account(t, { env: { CHROME_BROWSER_MCP_HOME: undefined } });
  const [chrome, data] =
    process.platform === "darwin"
      ? ["Library/Application Support/Google/Chrome", "Library/Application Support"]
      : [".config/google-chrome", ".local/share"];
  fs.mkdirSync(path.join(userHome, chrome), { recursive: true });
  assert.equal((await cli("setup", "--no-wait")).code, 0);
  assert.equal(
    JSON.parse(read(userHome, chrome, MANIFEST)).path,
    path.join(userHome, data, "chrome-browser-mcp/bin/chrome-browser-mcp"),
  );
});

test("setup for a data folder of Brave puts the manifest where Brave reads it", async (t) => {
  const { userHome, userDataDir, installed, setup } = await account(t);
  const usual =
    process.platform === "darwin"
      ? "Library/Application Support/Google/Chrome"
      : ".config/BraveSoftware/Brave-Browser";
  fs.mkdirSync(userDataDir);
  fs.writeFileSync(path.join(userDataDir, "Local State"), '{"brave": {}}');
  assert.match((await setup()).stdout, /Brave ignores a host manifest in/);
  assert.equal(JSON.parse(read(userHome, usual, MANIFEST)).path, installed);
  assert.deepEqual(list(userDataDir), ["Local State"]);
});

test("setup again keeps edits, tokens and settings, and replaces the binary by rename", async (t) => {
  const { home, port, installed, cli, setup, token } = await account(t);
  await setup();
  const [secret, inode] = [token(), fs.statSync(installed).ino];
  fs.writeFileSync(path.join(home, "policies/origins.cedar"), "// mine\n");
  fs.appendFileSync(path.join(home, "config.toml"), "has_read_minutes = 5 # mine\n");
  const { code, stdout } = await cli("setup", "--update");
  assert.equal(code, 0);
  assert.match(stdout, /Kept your edited origins\.cedar/);
  assert.equal(read(home, "policies/origins.cedar"), "// mine\n");
  assert.match(read(home, "config.toml"), new RegExp(`^port = ${port}$[^]*5 # mine`, "m"));
  assert.equal(token(), secret);
  assert.notEqual(fs.statSync(installed).ino, inode);
});

test("the installed binary finds its home without a variable, and can rerun setup", async (t) => {
  const { env, installed, setup, token } = await account(t);
  await setup();
  const bare = { env: { ...env, CHROME_BROWSER_MCP_HOME: undefined } };
  assert.equal((await run(installed, ["token", "test"], bare)).stdout.trim(), token());
  assert.equal((await run(installed, ["setup", "--update"], bare)).code, 0);
});

test("--policies uses a folder in place and writes nothing into it", async (t) => {
  const { home, userHome, cli, setup } = await account(t);
  const missing = await cli("setup", "--user-data-dir", userHome, "--policies", `${userHome}/no`);
  assert.equal(missing.code, 1);
  assert.match(missing.stderr, /is not a folder/);
  assert.ok(!fs.existsSync(home));

  fs.writeFileSync(path.join(userHome, "own.cedar"), "");
  assert.match((await setup("--policies", userHome)).stdout, new RegExp(`Policies +${userHome}\n`));
  await cli("uninstall", "--purge");
  assert.deepEqual(list(userHome), ["own.cedar"]);
});

test("setup and uninstall leave alone a folder that belongs to something else", async (t) => {
  const { home, cli, setup } = await account(t);
  for (const name of ["extension", "policies"]) {
    fs.mkdirSync(path.join(home, name), { recursive: true });
    fs.writeFileSync(path.join(home, name, "work"), "mine");
  }
  await assert.rejects(setup(), /in use for something else/);
  assert.match((await cli("uninstall", "--purge")).stdout, /Nothing is installed/);
  assert.equal(read(home, "extension/work") + read(home, "policies/work"), "minemine");
});

test("uninstall keeps policies and the log, and --purge removes only our files", async (t) => {
  const { home, userDataDir, cli, setup } = await account(t);
  await setup();
  fs.mkdirSync(path.join(home, "audit"));
  fs.writeFileSync(path.join(home, "notes.txt"), "");
  assert.equal((await cli("uninstall")).code, 0);
  assert.ok(!fs.existsSync(path.join(userDataDir, MANIFEST)));
  assert.deepEqual(list(home), ["audit", "config.toml", "installed.json", "notes.txt", "policies"]);
  assert.equal((await cli("setup", "--update")).code, 1, "an update does not reinstall");
  assert.equal((await cli("uninstall", "--purge")).code, 0);
  assert.deepEqual(list(home), ["notes.txt"]);
});

test("a manifest that another installation took over is neither updated nor removed", async (t) => {
  const [first, second] = [await account(t), await account(t)];
  await first.setup();
  await second.cli("setup", "--no-wait", "--user-data-dir", first.userDataDir);
  assert.match((await first.cli("verify")).stdout, /No browser has a host manifest/);
  await first.cli("setup", "--update");
  await first.cli("uninstall");
  assert.equal(JSON.parse(read(first.userDataDir, MANIFEST)).path, second.installed);
});

test("the host refuses any origin but our extension's", async (t) => {
  const { home, cli, setup } = await account(t);
  await setup();
  const ours = `chrome-extension://${extensionIdOf(path.join(home, "extension"))}/`;
  for (const origin of [`chrome-extension://${"a".repeat(32)}/`, `${ours}x`, "https://a.test/"]) {
    const { code, stdout, stderr } = await cli(origin);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, /refusing to serve/);
  }
  assert.ok(!fs.existsSync(path.join(home, "run")));
});

test("token prints the token alone, and rotates and revokes it", async (t) => {
  const { cli } = await account(t);
  const { stdout: first } = await cli("token", "work");
  assert.match(first, /^cbmcp_[0-9a-f]{64}\n$/);
  assert.equal((await cli("token", "work")).stdout, first);
  assert.notEqual((await cli("token", "work", "--rotate")).stdout, first);
  const misspelt = await cli("token", "wrok", "--revoke");
  assert.equal(misspelt.code, 1);
  assert.match(misspelt.stderr, /has no token.*: work/);
  assert.equal((await cli("token", "work", "--revoke")).code, 0);
  assert.equal((await cli("token", "work", "--revoke")).code, 1);
});

test("verify names the first problem and its fix", async (t) => {
  const { home, installed, cli, setup } = await account(t);
  const broken = async (pattern) => {
    const { code, stdout } = await cli("verify");
    assert.equal(code, 1);
    assert.match(stdout, pattern);
  };
  await broken(/Nothing is installed.*\n.*Fix: Run `chrome-browser-mcp setup`/);
  await setup();
  await broken(/No browser has started the gateway.*\n.*Fix: Open the browser/);
  fs.writeFileSync(path.join(home, "config.toml"), "\nprot = 1\n");
  await broken(/config\.toml:2: unknown key `prot`: did you mean `port`/);
  fs.rmSync(installed);
  await broken(/The host is missing/);
});

test("a wrong command line exits with 2 and says why", async (t) => {
  const { cli } = await account(t);
  for (const [args, pattern] of [
    [[], /Usage/],
    [["stup"], /similar subcommand.*setup/],
    [["setup", "--port", "0"], /--port/],
    [["token", "../x"], /a client name has/],
    [["token", "a", "--rotate", "--revoke"], /cannot be used with/],
    [["call", "read_tab", "{tabId: 1}"], /one JSON object/],
    [["launch", "file:///etc/hosts"], /starting with http/],
  ]) {
    const { code, stdout, stderr } = await cli(...args);
    assert.deepEqual([code, stdout], [2, ""], args.join(" "));
    assert.match(stderr, pattern);
  }
});

test("completions load in a shell, and a closed pipe is no error", async (t) => {
  const { env, cli } = await account(t);
  const { stdout } = await cli("completions", "bash");
  const loaded = await run("bash", [], { input: `${stdout}\ncomplete -p chrome-browser-mcp` });
  assert.equal(loaded.code, 0, loaded.stderr);
  const { child, exited } = start(BINARY, ["completions", "zsh"], { env });
  child.stdout.destroy();
  assert.equal(await exited, 0);
});
