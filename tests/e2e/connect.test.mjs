// `connect`, and what `setup` and `uninstall` do for clients. No real client runs here: see clients/.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { BINARY, createInstallation, run, scratchDir } from "./support/index.mjs";

const DESKTOP = process.platform === "darwin" ? "Library/Application Support" : ".config";
const FILES = {
  "claude-code": ".claude.json",
  "claude-desktop": `${DESKTOP}/Claude/claude_desktop_config.json`,
  codex: ".codex/config.toml",
  cursor: ".cursor/mcp.json",
  gemini: ".gemini/settings.json",
};
const argsOf = (client, format = "text") => ["stdio", "--client", client, "--format", format];

/** An installation whose `PATH` holds only the programs that a test writes. */
async function account(t, { install = true } = {}) {
  const bin = scratchDir();
  const user = await createInstallation({ env: { PATH: bin } });
  t.after(user.remove);
  if (install) await user.setup();
  const file = (client) => path.join(user.userHome, FILES[client]);
  const read = (client) => fs.readFileSync(file(client), "utf8");
  return {
    ...user,
    command: path.join(user.home, "bin/chrome-browser-mcp"),
    file,
    read,
    servers: (client) => JSON.parse(read(client)).mcpServers,
    write(client, text) {
      fs.mkdirSync(path.dirname(file(client)), { recursive: true });
      fs.writeFileSync(file(client), text);
    },
    program: (name, code) =>
      fs.writeFileSync(path.join(bin, name), `#!/bin/sh\n${code}\n`, { mode: 0o755 }),
    async connect(...args) {
      const { code, stdout, stderr } = await user.cli("connect", ...args);
      assert.equal(code, 0, stderr);
      return stdout;
    },
    /** Returns the error on one line. */
    async refused(...args) {
      const { code, stderr } = await user.cli("connect", ...args);
      assert.equal(code, 1);
      return stderr.replaceAll(/\s*\n\s*(│ )?/g, " ");
    },
  };
}

test("a new file holds the command and its arguments alone, as --print shows them", async (t) => {
  const { userHome, command, connect, read, servers } = await account(t);
  const printed = {};
  for (const client in FILES) printed[client] = await connect(client, "--print");
  assert.deepEqual(fs.readdirSync(userHome), []);
  for (const client in FILES) {
    await connect(client);
    assert.equal(read(client).trim(), printed[client].trim());
    if (client === "codex") continue;
    assert.deepEqual(servers(client), { chrome: { command, args: argsOf(client) } });
  }
  assert.equal(
    read("codex"),
    `[mcp_servers.chrome]\ncommand = "${command}"\nargs = ["stdio", "--client", "codex", "--format", "text"]\n`,
  );
});

test("the user's text survives connect, a repeat and uninstall", async (t) => {
  const { cli, connect, read, write } = await account(t);
  const originals = {
    codex: `# Mine\napproval_policy = "untrusted"\n\n[mcp_servers.a]\ncommand = 'a' # Why\n\n[tui]\nx = 1\n# The end\n`,
    cursor: `\uFEFF{\r\n\t// Mine\r\n\t"mcpServers": {\r\n\t\t"a": { "url": "x" },\r\n\t},\r\n}\r\n`,
    gemini: `{\n  "mcpServers": {\n    /* Mine */\n    "a": { "command": "a" }\n  },\n  "n": 1.50\n}`,
    "claude-code": `{\n  "id": 12345678901234567890,\n  "mcpServers": {\n    "a": {}\n  }\n}\n`,
  };
  for (const [client, original] of Object.entries(originals)) {
    write(client, original);
    await connect(client);
    const connected = read(client);
    assert.match(connected, /chrome-browser-mcp/);
    assert.equal(/[^\r]\n/.test(connected), client !== "cursor", "the line ends stay");
    assert.match(await connect(client), /connected already/);
    assert.equal(read(client), connected);
  }
  assert.equal((await cli("uninstall")).code, 0);
  for (const client in originals) assert.equal(read(client), originals[client]);
});

test("servers in an inline table or under dotted keys gain a neighbour", async (t) => {
  const { connect, read, write } = await account(t);
  for (const text of [
    `mcp_servers = { a = { command = "a" } }\n`,
    `mcp_servers.a.command = "a"\n`,
  ]) {
    write("codex", text);
    await connect("codex");
    assert.match(read("codex"), /command = "a"[^]*chrome/);
    assert.match(await connect("codex"), /connected already/);
  }
});

test("an older entry keeps its name, client and settings, and follows this installation", async (t) => {
  const { command, connect, servers, write } = await account(t);
  const own = { trust: false, excludeTools: ["click"] };
  const old = { command: "/old/chrome-browser-mcp", args: ["stdio", "--client", "work"], ...own };
  write("gemini", JSON.stringify({ mcpServers: { web: old } }));
  assert.match(await connect("gemini"), /Client +work/);
  assert.deepEqual(servers("gemini"), { web: { command, args: argsOf("work"), ...own } });
  await connect("gemini", "--format", "json");
  await connect("gemini");
  assert.deepEqual(servers("gemini").web.args, argsOf("work", "json"));
});

test("another server's name is not taken, and uninstall leaves that server", async (t) => {
  const { cli, connect, refused, servers, write } = await account(t);
  const other = { chrome: { command: "npx" }, work: { command: "/other/chrome-browser-mcp" } };
  write("cursor", JSON.stringify({ mcpServers: { chrome: other.chrome } }));
  assert.match(await refused("cursor"), /another server called `chrome`.*--name browser/);
  write("cursor", JSON.stringify({ mcpServers: other }));
  await connect("cursor", "--name", "browser");
  assert.deepEqual(Object.keys(servers("cursor")), ["chrome", "work", "browser"]);
  await cli("uninstall");
  assert.deepEqual(servers("cursor"), other);
});

test("a file that does not parse is refused with the place, and no command sees it", async (t) => {
  const { file, program, refused, userHome, write } = await account(t);
  for (const name of ["claude", "codex", "gemini"]) program(name, `: >"$HOME/ran"`);
  for (const [client, text, place] of [
    ["codex", `a = 1\nb = = 2\n`, /toml:2:5: /],
    ["codex", `\nmcp_servers = 3\n`, /toml:2:15: mcp_servers must be a table/],
    ["gemini", `{\n  "é": 1,\n  "b" 2\n}`, /json:3:7: /],
    ["gemini", `{"mcpServers": []}`, /json:1:16: mcpServers must be an object/],
    ["gemini", `{"mcpServers": {},\n"mcpServers": {}}`, /json:2:1: .* is set twice/],
    ["claude-code", `{\n// No comments here\n}`, /json:2:1: /],
    ["cursor", Buffer.from(`\uFEFF{}`, "utf16le"), /json:1:1: this is not UTF-8/],
  ]) {
    write(client, text);
    assert.match(await refused(client), place);
    assert.deepEqual(fs.readFileSync(file(client)), Buffer.from(text));
  }
  assert.ok(!fs.existsSync(path.join(userHome, "ran")));
});

test("a link stays a link, a mode stays, and a read-only file is refused", async (t) => {
  const { connect, file, read, refused, userHome, write } = await account(t);
  const target = path.join(userHome, "dotfile");
  write("cursor", "{}");
  fs.renameSync(file("cursor"), target);
  fs.symlinkSync(target, file("cursor"));
  fs.chmodSync(target, 0o440);
  assert.match(await refused("cursor"), /is read-only.*--print/);
  assert.equal(read("cursor"), "{}");
  fs.chmodSync(target, 0o640);
  await connect("cursor");
  assert.match(fs.readFileSync(target, "utf8"), /stdio/);
  assert.equal(fs.statSync(target).mode & 0o777, 0o640);
});

test("the client's own command adds the entry, and its failure is passed on", async (t) => {
  const { command, connect, program, read, refused, userHome } = await account(t);
  program("claude", "echo 'not allowed here' >&2; exit 1");
  assert.match(await refused("claude-code"), /failed: not allowed here/);

  const mcpServers = { chrome: { type: "stdio", command, args: argsOf("claude-code") } };
  const written = JSON.stringify({ mcpServers });
  program("claude", `echo "$@" >>"$HOME/ran"; printf %s '${written}' >"$HOME/.claude.json"`);
  await connect("claude-code");
  await connect("claude-code");
  assert.equal(read("claude-code"), written);
  assert.equal(
    fs.readFileSync(path.join(userHome, "ran"), "utf8"),
    `mcp add --scope user chrome -- ${command} ${argsOf("claude-code").join(" ")}\n`,
  );
});

test("a command that drops a comment, or adds nothing, is made up for", async (t) => {
  const { connect, file, program, read, write } = await account(t);
  const entry = await connect("codex", "--print");
  for (const code of [`printf %s '${entry}' >"${file("codex")}"`, ":"]) {
    program("codex", code);
    write("codex", "# Mine\n");
    await connect("codex");
    assert.equal(read("codex").replace("\n\n", "\n"), `# Mine\n${entry}`);
  }
});

test("uninstall finds a file that a variable named, and names one that it cannot edit", async (t) => {
  const { cli, connect, env, read, write } = await account(t);
  const CODEX_HOME = scratchDir();
  const moved = () => fs.readFileSync(path.join(CODEX_HOME, "config.toml"), "utf8");
  await run(BINARY, ["connect", "codex"], { env: { ...env, CODEX_HOME } });
  assert.match(moved(), /stdio/);
  await connect("cursor");
  write("cursor", `${read("cursor")}]`);
  write("gemini", "not JSON");
  const { stdout } = await cli("uninstall");
  assert.equal(moved(), "");
  assert.match(stdout, /by hand.*mcp\.json:\d+:\d+/);
  assert.doesNotMatch(stdout, /gemini/);
});

test("connect before setup, or with a wrong name, writes nothing", async (t) => {
  const { cli, refused, userHome } = await account(t, { install: false });
  assert.match(await refused("codex"), /run `setup` first/);
  assert.match((await cli("connect", "claude")).stderr, /possible values: claude-code/);
  assert.equal((await cli("connect", "codex", "--name=-x")).code, 2);
  assert.deepEqual(fs.readdirSync(userHome), []);
});

test("setup offers the clients that it finds, only on a terminal, and takes no as no", async (t) => {
  const { env, read, userDataDir, write } = await account(t, { install: false });
  write("codex", "");
  write("gemini", "{}");
  const args = ["setup", "--no-wait", "--user-data-dir", userDataDir];
  assert.doesNotMatch((await run(BINARY, args, { env, input: "y\ny\n" })).stdout, /y\/N/);

  const inTerminal =
    process.platform === "darwin"
      ? ["-q", "/dev/null", BINARY, ...args]
      : ["-qc", [BINARY, ...args].map((word) => `'${word}'`).join(" "), "/dev/null"];
  const offered = async (input) => {
    const { stdout } = await run("/usr/bin/script", inTerminal, { env, input });
    return [...stdout.matchAll(/Connect (.*?) to your browser/g)].map(([, title]) => title);
  };
  assert.deepEqual(await offered("y\n\n"), ["Codex", "Gemini CLI"]);
  assert.match(read("codex"), /stdio/);
  assert.equal(read("gemini"), "{}");
  assert.deepEqual(await offered("n\n"), ["Gemini CLI"]);
});

test("the entry of a gateway in another home folder is left as it is", async (t) => {
  const [other, { connect, servers, write }] = [await account(t), await account(t)];
  const work = { command: other.command, args: argsOf("work") };
  write("cursor", JSON.stringify({ mcpServers: { work } }));
  await connect("cursor");
  assert.deepEqual(Object.keys(servers("cursor")), ["work", "chrome"]);
  assert.deepEqual(servers("cursor").work, work);
});

test("what a command spoils before it fails is put back", async (t) => {
  const { file, program, read, refused, write } = await account(t);
  program("codex", `echo 'a = 1' >"${file("codex")}"; exit 1`);
  write("codex", "# Mine\na = 1\n");
  await refused("codex");
  assert.equal(read("codex"), "# Mine\na = 1\n");
});
