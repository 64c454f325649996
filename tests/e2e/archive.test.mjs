// A release archive, from the script that builds it to a first answer and an update.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import {
  BINARY,
  createInstallation,
  ROOT,
  run,
  scratchDir,
  start,
  startBrowser,
  startSites,
  until,
} from "./support/index.mjs";
import { patched } from "./support/patched-binary.mjs";

const NAME = "chrome-browser-mcp";
const SCRIPT = path.join(ROOT, "scripts/build-archive.sh");

let version, newVersion, archive, newArchive;

before(async () => {
  version = (await run(BINARY, ["--version"])).stdout.trim().split(" ")[1];
  newVersion = version.replace(/\d/g, "9");
  const newBinary = await patched(BINARY, version, newVersion);
  [archive, newArchive] = await Promise.all([build(BINARY), build(newBinary)]);
});

async function build(binary, env = process.env) {
  const { code, stdout, stderr } = await run(SCRIPT, ["--binary", binary, "--out", scratchDir()], {
    env,
  });
  assert.equal(code, 0, stderr);
  return stdout.trim();
}

/** Resolves with the one folder that the archive holds. */
async function unpack(file) {
  const into = scratchDir();
  assert.equal((await run("tar", ["-xzf", file, "-C", into])).code, 0);
  assert.deepEqual(fs.readdirSync(into), [path.basename(file, ".tar.gz")]);
  return path.join(into, path.basename(file, ".tar.gz"));
}

/** A small program that only prints a line, whatever it is asked. */
function printing(line, mode = 0o755) {
  const file = path.join(scratchDir(), "program");
  fs.writeFileSync(file, `#!/bin/sh\necho ${line}\n`, { mode });
  return file;
}

test("an archive is named for its version, and comes with its checksum and licences", async () => {
  assert.ok(path.basename(archive).startsWith(`${NAME}-${version}-`));
  const digest = createHash("sha256").update(fs.readFileSync(archive)).digest("hex");
  assert.equal(
    fs.readFileSync(`${archive}.sha256`, "utf8"),
    `${digest}  ${path.basename(archive)}\n`,
  );

  const folder = await unpack(archive);
  const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
  assert.match(read("LICENSE"), /Apache License/);
  assert.match(read("NOTICE"), /Public Suffix List/);
  assert.match(read("docs/install.md"), /setup/);
  const crates = read("THIRD-PARTY-LICENSES");
  for (const text of [
    /^cedar-policy /m,
    /Tokio Contributors/,
    /Mozilla Public License/,
    /PDFium/,
  ]) {
    assert.ok(text.test(crates), `${text} is missing`);
  }
  assert.ok(!/^proptest /m.test(crates), "a crate that only tests use is listed");
});

test("the same binary gives the same bytes, whatever its date and mode and the time zone", async () => {
  const [first, second] = [0o755, 0o700].map((mode) => printing(`${NAME} 1.2.3`, mode));
  fs.utimesSync(second, 1, 1);
  const archives = [await build(first), await build(second, { ...process.env, TZ: "Asia/Tokyo" })];
  assert.ok(fs.readFileSync(archives[0]).equals(fs.readFileSync(archives[1])));
});

test("a missing file or another program is refused, and no archive is left", async () => {
  const out = scratchDir();
  for (const [binary, cause] of [
    [path.join(out, "missing"), /missing is not a file/],
    [printing("other 1.2.3"), /is not chrome-browser-mcp/],
  ]) {
    const { code, stderr } = await run(SCRIPT, ["--binary", binary, "--out", out]);
    assert.equal(code, 1);
    assert.match(stderr, cause);
  }
  assert.deepEqual(fs.readdirSync(out), []);
});

test("with no Rust and no Node, setup leads to an answer, and a newer archive updates it", async (t) => {
  const sites = await startSites();
  t.after(sites.close);
  // The browser's start script needs the system's tools, so only the gateway's commands lose them all.
  const { home, port, userDataDir, env } = await createInstallation({
    env: { PATH: scratchDir() },
  });
  const installed = (...args) => run(path.join(home, "bin", NAME), args, { env });
  const call = async (tool, args = {}) =>
    JSON.parse((await installed("call", tool, JSON.stringify(args))).stdout);

  const folder = await unpack(archive);
  const where = ["--user-data-dir", userDataDir, "--port", String(port)];
  const setup = start(path.join(folder, NAME), ["setup", ...where], { env, cwd: folder });
  await until(() => setup.output.stdout.includes("Waiting"));
  const browser = await startBrowser({
    sites,
    userDataDir,
    extension: path.join(home, "extension"),
  });
  t.after(browser.close);
  assert.equal(await setup.exited, 0, setup.output.stdout);
  fs.rmSync(folder, { recursive: true });

  await browser.open(sites.page("http://news.test/", "<title>News</title><p>Rain tomorrow</p>"));
  const { tabId } = (await call("list_tabs")).tabs.find(({ title }) => title === "News");
  assert.match((await call("read_tab", { tabId })).page.text, /Rain tomorrow/);

  await installed("policy", "block", "news.test");
  await installed("token", "mine");
  fs.appendFileSync(path.join(home, "policies/origins.cedar"), "// mine\n");
  const own = () =>
    ["config.toml", "tokens/mine", "policies/origins.cedar", "policies/sites.cedar"].map((name) =>
      fs.readFileSync(path.join(home, name), "utf8"),
    );
  const [files, log] = [own(), (await installed("audit", "--json")).stdout];

  const update = await run(path.join(await unpack(newArchive), NAME), ["setup", "--update"], {
    env,
  });
  assert.equal(update.code, 0, update.stdout + update.stderr);
  assert.ok(update.stdout.includes(`Updated from ${version} to ${newVersion}`));
  const { mcpVersion, extensionVersion } = await call("browser_status");
  assert.deepEqual([mcpVersion, extensionVersion], [newVersion, newVersion]);
  assert.deepEqual(own(), files);
  assert.ok(log && (await installed("audit", "--json")).stdout.startsWith(log));
  assert.equal((await call("read_tab", { tabId })).error.code, "TAB_NOT_FOUND");
});
