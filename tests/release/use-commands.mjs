// Uses every released command and flag, and checks what each one did.
// record.mjs runs this on a release, and commands.test.mjs on the current build.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import {
  BINARY,
  createInstallation,
  findBrowser,
  run,
  scratchDir,
  start,
  startSites,
  until,
} from "../e2e/support/index.mjs";
import { fieldsOf, writeFile } from "./releases.mjs";

const FACTS = `@id("every-fact") forbid (principal == Client::"work", action == Action::"click", resource)
when {
  context has element && context.element.name == "go" && context.element.role == "link" &&
  context.element.secret && context.element.submits && context.ownTab && context.tool == "press_key" &&
  context.profile == "office" && context has top && context.top in Domain::"top.test" &&
  context.hasRead.contains(Domain::"read.test") && context.carries.contains(Domain::"carried.test")
};`;

/**
 * Each command with its flags, as `--help` lists them: `{"policy allow": ["--only", …]}`.
 * @param {string} binary
 * @returns {Promise<Record<string, string[]>>}
 */
export async function listCommands(binary, words = []) {
  const { stdout } = await run(binary, [...words, "--help"]);
  const flags = [...stdout.matchAll(/^ {2,6}(?:(-\w), )?(--[\w-]+)/gm)].flatMap((m) => m.slice(1));
  const commands = { [words.join(" ")]: flags.filter((f) => f && f !== "-h" && f !== "--help") };
  const section = /^Commands:\n((?: .*\n)+)/m.exec(stdout)?.[1] ?? "";
  for (const [, name] of section.matchAll(/^ {2}(?!help)(\w+)/gm)) {
    Object.assign(commands, await listCommands(binary, [...words, name]));
  }
  return commands;
}

/**
 * @param {string} [binary]
 * @returns {Promise<{used: Set<string>, results: Record<string, string[]>}>} Each `command` and
 *   `command --flag` that was used, and the fields of each JSON output.
 */
export async function useCommands(binary = BINARY) {
  const sites = await startSites();
  const env = { CHROME_BIN: offlineBrowser(sites) };
  const installation = await createInstallation({ binary, env });
  const [used, results, running] = [new Set(), {}, []];

  /** Starts a command. `words` name it, such as "policy allow". */
  function begin(words, ...args) {
    used.add(words);
    for (const flag of args.filter((arg) => /^-/.test(arg))) used.add(`${words} ${flag}`.trim());
    const line = [...words.split(" ").filter(Boolean), ...args.map(String)];
    running.push(start(binary, line, { env: installation.env }));
    return running.at(-1);
  }
  /** Runs a command, which must succeed, and returns its standard output. */
  async function use(words, ...args) {
    const { exited, output } = begin(words, ...args);
    assert.equal(await exited, 0, `${words} ${args.join(" ")}\n${output.stdout}${output.stderr}`);
    return output.stdout;
  }
  async function json(words, ...args) {
    const stdout = await use(words, ...args, "--json");
    const lines = stdout.split("\n").filter(Boolean);
    const value = words === "audit" ? lines.map((line) => JSON.parse(line)) : JSON.parse(stdout);
    if (lines.length > 0) results[words] ??= fieldsOf(value);
    return value;
  }

  try {
    for (const part of [setUp, editPolicy, serve, readAudit, cleanUp]) {
      await part({ ...installation, sites, begin, use, json });
    }
    return { used, results };
  } finally {
    running.forEach(({ child }) => child.kill("SIGTERM"));
    await Promise.all(running.map(({ exited }) => exited));
    installation.remove();
    await sites.close();
  }
}

/** A browser that reaches only the fixture server, for `launch`. `demo` overrides the rules. */
function offlineBrowser(sites) {
  const file = path.join(scratchDir(), "browser");
  const flags = `--no-proxy-server --disable-background-networking --password-store=basic \
--use-mock-keychain --host-resolver-rules="MAP * 127.0.0.1:${sites.port}"`;
  fs.writeFileSync(file, `#!/bin/sh\nexec "${findBrowser()}" ${flags} "$@"\n`, { mode: 0o755 });
  return file;
}

async function setUp({ use, cli, port, url, userDataDir, userHome }) {
  assert.equal(await use("", "-V"), await use("", "--version"));
  assert.match(await use("completions", "bash"), /uninstall/);
  assert.match(await use("demo"), /\[REDACTED:card\][^]*POLICY_DENIED/);

  const where = ["--user-data-dir", userDataDir, "--port", port];
  assert.ok((await use("setup", ...where, "--no-wait")).includes(url));
  assert.equal(fs.readdirSync(path.join(userDataDir, "NativeMessagingHosts")).length, 1);

  const token = await use("token", "old");
  assert.notEqual(await use("token", "old", "--rotate"), token);
  await use("token", "old", "--revoke");
  assert.equal((await cli("token", "old", "--revoke")).code, 1);

  const profile = path.join(userHome, ".config/tunnel-client/chrome-browser-mcp.yaml");
  writeFile(profile, "edited");
  await use("tunnel", `tunnel_${"0".repeat(32)}`, "--force");
  assert.ok(fs.readFileSync(profile, "utf8").includes(url));
}

async function editPolicy({ use, json, home }) {
  const explain = (...args) => json("policy explain", ...args);
  const decision = async (...args) => (await explain(...args)).decision;
  const work = ["--client", "work"];

  await use("policy block", "mail.test", "--reading", "--path", "/inbox", ...work);
  assert.equal(await decision("click", "mail.test/inbox", ...work), "ask");
  assert.equal(await decision("read", "mail.test/inbox", ...work), "deny");
  assert.equal(await decision("see", "mail.test/inbox", ...work), "allow");
  assert.equal(await decision("read", "mail.test/help", ...work), "allow");
  assert.equal(await decision("read", "mail.test/inbox"), "allow");

  const scout = ["--client", "scout"];
  await use("policy allow", "wiki.test", "--read-only", "--only", ...scout);
  assert.equal(await decision("click", "wiki.test", ...scout), "deny");
  assert.equal(await decision("read", "other.test", ...scout), "deny");
  await use("policy allow", "shop.test", "--path", "/cart");
  assert.equal(await decision("click", "shop.test/cart"), "allow");
  assert.equal(await decision("click", "shop.test/pay"), "ask");

  const draft = scratchDir();
  writeFile(path.join(draft, "facts.cedar"), FACTS);
  const facts =
    `--name Go --role link --secret --submits --own-tab --tool press_key --profile office
    --top top.test --has-read read.test --carries carried.test`.split(/\s+/);
  const { rules } = await explain("click", "a.test", "--policies", draft, ...work, ...facts);
  assert.equal(rules[0].id, "every-fact");

  await use("policy preset", "open");
  assert.match(await use("policy preset"), /^\* open/m);
  assert.match(await use("policy check", path.join(home, "policies")), /^ok/);
}

async function serve({ begin, use, json, cli, sites, userHome }) {
  const launch = begin(
    "launch",
    "--headless",
    sites.page("http://shop.test/", "<title>Shop</title>"),
  );
  const loaded = async () => {
    const { stdout } = await cli("call", "list_tabs", "--client", "waiting");
    return JSON.parse(stdout).tabs?.find(
      (tab) => tab.title === "Shop" && tab.status === "complete",
    );
  };
  const { tabId } = await until(loaded, { timeout: 60_000, what: "the launched page" });

  const followed = begin("audit", "--follow", "--client", "work");
  const followedToo = begin("audit", "-f", "--client", "work");
  const image = path.join(userHome, "tab.jpg");
  await use("call", "screenshot", JSON.stringify({ tabId }), "--client", "work", "--image", image);
  assert.equal(fs.readFileSync(image).readUInt16BE(), 0xffd8);
  await until(() =>
    [followed, followedToo].every(({ output }) => /screenshot/.test(output.stdout)),
  );
  assert.equal((await cli("call", "new_tab", `{"url": "https://bitwarden.com/"}`)).code, 1);

  const stdio = begin("stdio", "--client", "editor");
  const send = (message) =>
    stdio.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "tests", version: "1" };
  send({
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo },
  });
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/call", params: { name: "list_tabs", arguments: {} } });
  await until(() => stdio.output.stdout.includes("Shop"));

  assert.deepEqual((await json("verify")).faults, []);
  launch.child.kill("SIGINT");
  assert.equal(await launch.exited, 0);
}

async function readAudit({ use, json }) {
  const tools = async (...filter) => (await json("audit", ...filter)).map(({ tool }) => tool);
  assert.deepEqual(await tools("--decision", "deny"), ["new_tab"]);
  assert.deepEqual(await tools("--site", "bitwarden.com"), ["new_tab"]);
  assert.deepEqual(await tools("--client", "editor", "--since", "1h"), ["list_tabs"]);
  assert.deepEqual(await tools("--until", "1h"), []);
  assert.deepEqual(await tools("--last", 2), ["new_tab", "list_tabs"]);
  assert.deepEqual(await tools("-n", 1), ["list_tabs"]);

  const [hash] = /[0-9a-f]{64}/.exec(await use("audit verify"));
  assert.match(await use("audit verify", "--anchor", hash), /intact/);
  const draft = scratchDir();
  writeFile(path.join(draft, "none.cedar"), `@id("none") forbid (principal, action, resource);`);
  assert.ok((await json("policy replay", draft)).changedCalls > 0);
}

async function cleanUp({ use, home }) {
  const own = scratchDir();
  assert.ok((await use("setup", "--update", "--policies", own)).includes(own));
  await use("uninstall", "--purge");
  assert.equal(fs.existsSync(home), false);
}
