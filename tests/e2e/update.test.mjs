// Updates under a live browser that has loaded the installed copy of the extension.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { before, test } from "node:test";
import {
  BINARY,
  createInstallation,
  freePort,
  run,
  startGateway,
  until,
} from "./support/index.mjs";
import { patched } from "./support/patched-binary.mjs";

let oldVersion, newVersion, newBinary, newExtension;

// A next release without a second build: the same binary with its version, and that of the
// manifest inside it, overwritten by a higher one of the same length.
before(async () => {
  oldVersion = (await run(BINARY, ["--version"])).stdout.trim().split(" ")[1];
  newVersion = oldVersion.replace(/\d/g, "9");
  newBinary = await patched(BINARY, oldVersion, newVersion);
  const release = await createInstallation({ binary: newBinary });
  await release.setup();
  newExtension = path.join(release.home, "extension");
});

async function gateway(t) {
  const gw = await startGateway({ extension: "installed" });
  t.after(gw.close);
  return gw;
}

async function versions(gw) {
  const { mcpVersion, extensionVersion } = await gw.ok("browser_status");
  return [mcpVersion, extensionVersion];
}

/** Swaps the host alone, and ends the old one so that the extension starts the new. */
async function replaceHost(gw) {
  const { pid } = await gw.connected();
  fs.copyFileSync(newBinary, path.join(gw.home, "staged"));
  fs.renameSync(path.join(gw.home, "staged"), path.join(gw.home, "bin/chrome-browser-mcp"));
  process.kill(pid);
}

const replaceExtension = (gw) =>
  fs.cpSync(newExtension, path.join(gw.home, "extension"), { recursive: true });

async function assertMismatch(gw, staleSide) {
  const error = await until(async () => {
    const failure = await gw.fails("list_tabs");
    return failure.code === "VERSION_MISMATCH" && failure;
  });
  assert.match(error.message, /scripts\/update\.sh/);
  const { code, stdout } = await gw.cli("verify");
  assert.equal(code, 1);
  assert.match(stdout, new RegExp(`Broken: The ${staleSide} is stale: ${oldVersion}`));
}

test("an update reloads the extension by itself, and keeps policies, tokens and the log", async (t) => {
  const gw = await gateway(t);
  const edited = path.join(gw.home, "policies/origins.cedar");
  fs.appendFileSync(edited, "// mine\n");
  assert.deepEqual(await versions(gw), [oldVersion, oldVersion]);
  const logged = (await gw.cli("audit", "--json")).stdout;

  const { code, stdout } = await run(newBinary, ["setup", "--update"], { env: gw.env });
  assert.equal(code, 0, stdout);
  assert.ok(stdout.includes(`Updated from ${oldVersion} to ${newVersion}`));
  assert.deepEqual(await versions(gw), [newVersion, newVersion]);
  const worker = await gw.worker();
  assert.equal(await worker.evaluate("chrome.runtime.getManifest().version"), newVersion);
  assert.match(fs.readFileSync(edited, "utf8"), /\/\/ mine\n$/);
  assert.ok(logged && (await gw.cli("audit", "--json")).stdout.startsWith(logged));
  assert.match((await gw.cli("verify")).stdout, /This command is stale/);
});

test("an update replaces the file of the preset in use, unless the user has edited it", async () => {
  const [old, renewed] = ["every default rule that asks, so", "every default rule that asks; so"];
  const next = await patched(newBinary, old, renewed);

  for (const [edit, expected] of [
    ["", renewed],
    ["// mine\n", old],
  ]) {
    const { setup, cli, home, env } = await createInstallation();
    await setup();
    await cli("policy", "preset", "open");
    const file = path.join(home, "policies/preset-open.cedar");
    fs.appendFileSync(file, edit);
    const { code, stderr } = await run(next, ["setup", "--update", "--no-wait"], { env });
    assert.equal(code, 0, stderr);
    assert.ok(fs.readFileSync(file, "utf8").includes(expected));
  }
});

test("an extension that meets a newer host reloads if its own files are newer too", async (t) => {
  const gw = await gateway(t);
  replaceExtension(gw);
  await replaceHost(gw);
  await until(async () => (await versions(gw)).every((version) => version === newVersion));
});

test("a stale extension fails calls, and verify tells which side is stale", async (t) => {
  const gw = await gateway(t);
  await replaceHost(gw);
  await assertMismatch(gw, "extension");
});

test("a stale host fails calls until it is updated", async (t) => {
  const gw = await gateway(t);
  replaceExtension(gw);
  await (await gw.worker()).evaluate("void setTimeout(() => chrome.runtime.reload())");
  await assertMismatch(gw, "host");
  assert.equal((await run(newBinary, ["setup", "--update"], { env: gw.env })).code, 0);
  assert.deepEqual(await versions(gw), [newVersion, newVersion]);
});

test("a foreign program on the port is named and sent nothing, and setup --port fixes it", async (t) => {
  const gw = await gateway(t);
  await gw.browser.quit();
  let connections = 0;
  const squatter = net.createServer((socket) => (connections++, socket.destroy()));
  t.after(() => squatter.close());
  await once(squatter.listen(gw.port, "127.0.0.1"), "listening");
  await gw.restartBrowser({ wait: false });

  await until(async () => new RegExp(`Broken:.*${gw.port}`).test((await gw.cli("verify")).stdout));
  const { code, stdout } = await gw.cli("call", "list_tabs");
  assert.deepEqual([code, JSON.parse(stdout).error.code], [1, "BROWSER_DISCONNECTED"]);
  assert.equal(connections, 0);
  const moved = await gw.cli("setup", "--update", "--port", await freePort());
  assert.equal(moved.code, 0, moved.stdout);
});

test("uninstall stops a running gateway, and --purge leaves no home", async (t) => {
  const gw = await gateway(t);
  await gw.ok("list_tabs");
  assert.equal((await gw.cli("uninstall", "--purge")).code, 0);
  await assert.rejects(fetch(gw.url));
  assert.deepEqual(fs.existsSync(gw.home) && fs.readdirSync(gw.home), false);
});
