// Times a release archive from its checksum to the first page that a client reads, in a new home
// folder and a new browser profile. Usage: node benches/install.mjs ARCHIVE
import assert from "node:assert/strict";
import path from "node:path";
import {
  createInstallation,
  run,
  scratchDir,
  start,
  startBrowser,
  startSites,
  until,
} from "../tests/e2e/support/index.mjs";

const NAME = "chrome-browser-mcp";

if (process.argv.length !== 3) {
  console.error("usage: node benches/install.mjs ARCHIVE");
  process.exit(2);
}
const archive = path.resolve(process.argv[2]);
const sites = await startSites();
const folder = scratchDir();
// An empty PATH, so that the gateway's commands find neither Rust nor Node.
const { home, port, userDataDir, env } = await createInstallation({ env: { PATH: scratchDir() } });

/**
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<string>}
 */
async function outputOf(command, args, options) {
  const { code, stdout, stderr } = await run(command, args, options);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** @param {string[]} args */
async function call(...args) {
  return JSON.parse(await outputOf(path.join(home, "bin", NAME), ["call", ...args], { env }));
}

/** @param {string} step */
function reached(step) {
  console.log(`${((performance.now() - began) / 1000).toFixed(1).padStart(5)} s  ${step}`);
}

const began = performance.now();
await outputOf("shasum", ["-a", "256", "-c", `${archive}.sha256`], { cwd: path.dirname(archive) });
await outputOf("tar", ["-xzf", archive, "--strip-components", "1", "-C", folder]);
reached("checked and unpacked");

const where = ["--user-data-dir", userDataDir, "--port", String(port)];
const setup = start(path.join(folder, NAME), ["setup", ...where], { env, cwd: folder });
await until(() => setup.output.stdout.includes("Waiting"), { what: "setup to install" });
reached("installed");

const browser = await startBrowser({ sites, userDataDir, extension: path.join(home, "extension") });
assert.equal(await setup.exited, 0, setup.output.stdout);
reached("browser started, and setup finished");

await browser.open(sites.page("http://news.test/", "<title>News</title><p>Rain tomorrow</p>"));
const { tabId } = (await call("list_tabs")).tabs.find(({ title }) => title === "News");
assert.match((await call("read_tab", JSON.stringify({ tabId }))).page.text, /Rain tomorrow/);
reached("first page read");

await browser.close();
await sites.close();
