// `launch` and `demo` as a user runs them: from no checkout, with no Node and no display.
// scripts/check-install.sh runs this file again on binaries that `cargo install` made.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { after, before, test } from "node:test";
import {
  BINARY,
  createInstallation,
  findBrowser,
  run,
  scratchDir,
  start,
  startSites,
  until,
} from "./support/index.mjs";

/** Google's builds give this kind of version, and ignore `--load-extension`. */
const BRANDED = `
[ "$1" != --version ] || { echo "Google Chrome 150.0.0.0"; exit; }
for flag; do shift; case $flag in --load-extension=*) ;; *) set -- "$@" "$flag" ;; esac; done`;

let sites;
before(async () => {
  sites = await startSites();
  sites.page("http://shop.test/", "<title>Shop</title><p>Paid with 4111 1111 1111 1111 today</p>");
  sites.page("http://news.test/", "<title>News</title>");
});
after(() => sites?.close());

/** An account whose browser reaches only the fixtures. `prelude` is shell code run before it. */
async function account(t, prelude = "") {
  const [bin, temporary] = [scratchDir(), scratchDir()];
  const write = (name, code) =>
    fs.writeFileSync(path.join(bin, name), `#!/bin/sh\n${code}\n`, { mode: 0o755 });
  const flags = `--no-proxy-server --disable-background-networking --password-store=basic \
--host-resolver-rules="MAP * 127.0.0.1:${sites.port}"`;
  write("node", "exit 127");
  write("browser", `${prelude}\necho $$ >"${bin}/pid"\nexec "${findBrowser()}" ${flags} "$@"`);
  const installation = await createInstallation({
    env: {
      PATH: `${bin}:${process.env.PATH}`,
      CHROME_BIN: path.join(bin, "browser"),
      TMPDIR: temporary,
      DISPLAY: undefined,
      WAYLAND_DISPLAY: undefined,
    },
  });
  const { home, port, env, userHome } = installation;
  const started = [];
  t.after(async () => {
    started.forEach(({ child }) => child.kill("SIGTERM"));
    await Promise.all(started.map(({ exited }) => exited));
    installation.remove();
  });
  const begin = (...args) => {
    started.push(start(BINARY, args, { env, cwd: userHome }));
    return started.at(-1);
  };
  return {
    ...installation,
    temporary,
    begin,
    browserPid: () => Number(fs.readFileSync(path.join(bin, "pid"), "utf8")),
    async launch(...args) {
      fs.mkdirSync(home, { recursive: true });
      fs.writeFileSync(path.join(home, "config.toml"), `port = ${port}\n`);
      const launched = begin("launch", ...args);
      const { output, child } = launched;
      const settled = () => output.stdout.includes("Ctrl-C stops") || child.exitCode !== null;
      await until(settled, { timeout: 90_000 });
      return launched;
    },
  };
}

async function loadedTabs({ cli }, count) {
  return until(async () => {
    const { tabs } = JSON.parse((await cli("call", "list_tabs")).stdout);
    return (
      tabs.filter((tab) => /^(Shop|News)$/.test(tab.title) && tab.status === "complete").length ===
        count && tabs
    );
  });
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("launch sets up what is missing and serves its pages until Ctrl-C", async (t) => {
  const user = await account(t);
  const { child, output, exited } = await user.launch("http://shop.test/", "http://news.test/");
  assert.ok(output.stdout.includes(`Serving ${user.url}`), output.stdout + output.stderr);

  const { tabId } = (await loadedTabs(user, 2)).find((tab) => tab.title === "Shop");
  const read = await user.cli("call", "read_tab", JSON.stringify({ tabId }));
  assert.equal(read.code, 0);
  assert.match(JSON.parse(read.stdout).page.text, /Paid with \[REDACTED:card\] today/);
  const refused = await user.cli("call", "new_tab", '{"url": "https://chatgpt.com/"}');
  assert.deepEqual([refused.code, JSON.parse(refused.stdout).error.code], [1, "POLICY_DENIED"]);
  assert.match((await user.cli("launch", "--headless")).stderr, /already running/);

  child.kill("SIGINT");
  assert.equal(await exited, 0);
  assert.ok(!isRunning(user.browserPid()));
  await until(async () => /No browser has started/.test((await user.cli("verify")).stdout));
});

test("setup waits for the extension, then verifies", async (t) => {
  const user = await account(t);
  const profile = path.join(user.home, "profile");
  const setup = user.begin("setup", "--port", String(user.port), "--user-data-dir", profile);
  await until(() => setup.output.stdout.includes("Waiting"));
  await user.launch("--headless");
  assert.equal(await setup.exited, 0, setup.output.stdout);
  assert.match(setup.output.stdout, /Extension ID +[a-p]{32}\n[^]*Everything is working[^]*stdio/);
});

test("a browser that ignores --load-extension is served too, and dies with launch", async (t) => {
  const user = await account(t, BRANDED);
  const { child, output } = await user.launch("--headless", "http://shop.test/");
  assert.match(output.stdout, /Serving/, output.stderr);
  await loadedTabs(user, 1);
  child.kill("SIGKILL");
  await until(() => !isRunning(user.browserPid()));
});

test("launch refuses Brave, which would never start the host", async (t) => {
  const user = await account(t, "echo 'Brave Browser 150.1.90.0'; exit");
  const { output, exited } = await user.launch();
  assert.equal(await exited, 1);
  assert.match(output.stderr, /Brave ignores the host manifest/);
});

test("a browser that cannot start is reported with its own output", async (t) => {
  const user = await account(t, "echo 'no such library' >&2; exit 3");
  const { output, exited } = await user.launch();
  assert.equal(await exited, 1);
  assert.match(output.stderr, /the browser stopped[^]*no such library/);
});

test("launch names a foreign program on the port, and stops its browser", async (t) => {
  const user = await account(t);
  const squatter = net.createServer().listen(user.port, "127.0.0.1");
  t.after(() => squatter.close());
  await once(squatter, "listening");
  const { output, exited } = await user.launch();
  assert.equal(await exited, 1);
  assert.ok(output.stderr.includes(user.port), output.stderr);
  assert.ok(!isRunning(user.browserPid()));
});

test("demo reads a tab, has a call refused, and leaves nothing behind", async (t) => {
  const { env, home, userHome, temporary, browserPid } = await account(t);
  const { code, stdout, stderr } = await run(BINARY, ["demo"], { env, cwd: userHome });
  assert.equal(code, 0, stderr);
  assert.match(stdout, /card \[REDACTED:card\][^]*POLICY_DENIED[^]*stdio --client/);
  assert.doesNotMatch(stdout, /4111|hide this order/);
  assert.ok(!fs.existsSync(home) && !isRunning(browserPid()));
  assert.deepEqual(fs.readdirSync(temporary), []);
});
