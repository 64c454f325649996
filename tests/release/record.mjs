// Records what a release's binary writes and answers, in tests/fixtures/releases/VERSION.
// Usage: node tests/release/record.mjs BINARY
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { answering } from "../e2e/support/approvals.mjs";
import { run, startGateway, startSites } from "../e2e/support/index.mjs";
import { filesIn, PLACEHOLDERS, RELEASES, writeFile } from "./releases.mjs";
import { listCommands, useCommands } from "./use-commands.mjs";
import { useTools } from "./use-tools.mjs";

/** Programs, diagnostics and locks, which are not the user's data. */
const LEFT_OUT = ["bin", "extension", "host.log", "run/gateway.lock"];
/** A hundred years, so that the recorded list of sites read never expires. */
const HAS_READ_MINUTES = 100 * 365 * 24 * 60;

const OWN_RULES = `@id("shop-is-visible")
permit (principal, action in [Action::"see", Action::"read"], resource in Domain::"shop.test");

@id("after-mail")
forbid (principal, action == Action::"type", resource)
when { context.hasRead.contains(Domain::"mail.test") };
`;
const EDIT = `
@id("staff-numbers")
@pattern("EMP-[0-9]+")
forbid (principal, action == Action::"reveal_custom", resource);
`;

if (process.argv.length !== 3) {
  console.error("usage: node tests/release/record.mjs BINARY");
  process.exit(2);
}
const binary = path.resolve(process.argv[2]);
const version = (await run(binary, ["--version"])).stdout.trim().split(" ")[1];
const { tools, results } = await useTools(binary);
const toJson = (value) => `${JSON.stringify(value, null, 2)}\n`;
const files = {
  "tools.json": toJson(tools),
  "tool-results.json": toJson(results),
  "commands.json": toJson(await listCommands(binary)),
  "command-results.json": toJson((await useCommands(binary)).results),
  ...(await recordHome()),
};
const folder = path.join(RELEASES, version);
fs.rmSync(folder, { recursive: true, force: true });
for (const [name, text] of Object.entries(files)) writeFile(path.join(folder, name), text);
console.log(`Recorded ${Object.keys(files).length} files in ${folder}`);

/** @returns {Promise<Record<string, string>>} The files of an installation that has been in use. */
async function recordHome() {
  const sites = await startSites();
  const config = { has_read_minutes: HAS_READ_MINUTES };
  const gw = await startGateway({ binary, sites, config, extension: "installed" });
  try {
    await useInstallation(gw, sites);
    await gw.browser.quit();
    for (const name of LEFT_OUT) fs.rmSync(path.join(gw.home, name), { recursive: true });
    const under = (prefix, source) =>
      Object.entries(filesIn(source)).map(([name, text]) => [
        `${prefix}/${name}`,
        scrub(gw, name, text),
      ]);
    return Object.fromEntries([
      ...under("home", gw.home),
      ...under("NativeMessagingHosts", path.join(gw.userDataDir, "NativeMessagingHosts")),
      ["audit.jsonl", (await gw.cli("audit", "--json")).stdout],
    ]);
  } finally {
    await gw.close();
    await sites.close();
  }
}

async function useInstallation(gw, sites) {
  const mail = await gw.open(sites.page("http://mail.test/inbox", "<p>Your code is 482913."));
  const shop = await gw.open(sites.page("http://shop.test/", "<button>Go</button>"));
  await gw.ok("read_tab", { tabId: mail.tabId });
  await gw.ok("find_elements", { tabId: shop.tabId });
  await answering(gw, "always", gw.ok("click", { tabId: shop.tabId, target: "Go" }));
  await answering(gw, "always", gw.ok("screenshot", { tabId: shop.tabId }));
  await answering(gw, "deny", gw.fails("new_tab", { url: "http://other.test/?code=482913" }));
  await gw.fails("new_tab", { url: "https://bitwarden.com/" });

  for (const command of ["allow news.test", "block ads.news.test", "preset allowlist"]) {
    assert.equal((await gw.cli("policy", ...command.split(" "))).code, 0);
  }
  fs.appendFileSync(path.join(gw.home, "policies/redaction.cedar"), EDIT);
  await gw.writePolicy("flows.cedar", null);
  await gw.writePolicy("mine.cedar", OWN_RULES);
}

/** Replaces this machine's folders, the random port and each token's secret. */
function scrub(gw, name, text) {
  return text
    .replaceAll(gw.home, PLACEHOLDERS.home)
    .replaceAll(gw.userDataDir, PLACEHOLDERS.userDataDir)
    .replace(`port = ${gw.port}`, "port = 12091")
    .replace(/^cbmcp_\w+$/, `cbmcp_${Buffer.from(name).toString("hex").padStart(64, "0")}`);
}
