// The whole chain: the official MCP client, the installed host, the extension and Chromium.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startBrowser } from "./browser.mjs";
import { createInstallation } from "./installation.mjs";
import { until } from "./until.mjs";

export const PERMIT_ALL = `@id("permit-all") permit (principal, action, resource);\n`;

/** Everything is allowed, and the kinds that the default policy redacts stay redacted. */
export const OPEN = `${PERMIT_ALL}
@id("redact-secrets")
forbid (
  principal,
  action in [
    Action::"reveal_credential",
    Action::"reveal_card",
    Action::"reveal_bank_account",
    Action::"reveal_national_id"
  ],
  resource
);
`;

/** The gateway looks at the policy files again on any call this long after it last did. */
const POLICY_REFRESH = 300;

/**
 * - `policy`: Cedar text, saved as `test.cedar` in place of the default files.
 * - `config`: keys for `config.toml`.
 * - `extension`: as for `startBrowser`, or "installed" for the copy that `setup` wrote.
 * - `sites`, `hosts`, `args`, `env`: as for `startBrowser`. `binary`: another build to install.
 *
 * Calls are made as the client `test`, unless they name another.
 */
export async function startGateway({ policy, config = {}, binary, ...browserOptions } = {}) {
  const installation = await createInstallation({ binary, env: browserOptions.env });
  const { home, port, url, userDataDir } = installation;
  if (browserOptions.extension === "installed") {
    browserOptions.extension = path.join(home, "extension");
  }
  const clients = new Map();
  const browsers = [];

  function client(name = "test") {
    if (!clients.has(name)) {
      const connecting = connectClient(url, installation.token(name));
      clients.set(name, connecting);
      connecting.catch(() => clients.delete(name));
    }
    return clients.get(name);
  }

  async function call(name, args = {}, { client: who, ...options } = {}) {
    return (await client(who)).callTool({ name, arguments: args }, options);
  }

  async function ok(name, args, options) {
    const result = await call(name, args, options);
    if (result.isError) throw new Error(`${name} failed: ${result.content[0].text}`);
    return result.structuredContent;
  }

  async function fails(name, args, options) {
    const { isError, structuredContent } = await call(name, args, options);
    if (isError) return structuredContent.error;
    throw new Error(`${name} succeeded: ${JSON.stringify(structuredContent).slice(0, 2000)}`);
  }

  async function listedTabs() {
    const { isError, structuredContent } = await call("list_tabs");
    return isError ? [] : structuredContent.tabs;
  }

  // A tab's id is found by what the listing gains, so tabs are opened one at a time.
  let opening = Promise.resolve();
  function open(browser, address, options = {}) {
    const opened = opening.then(async () => {
      const known = new Set((await listedTabs()).map((tab) => tab.tabId));
      const tab = await browser.open(address, options);
      const fresh = (await listedTabs()).filter(({ tabId }) => !known.has(tabId));
      // There are several where the page itself opened a tab.
      const listed = fresh.find((candidate) => candidate.url === address) ?? fresh[0];
      return { ...tab, tabId: listed?.tabId };
    });
    opening = opened.catch(() => {});
    return opened;
  }

  async function addBrowser(profile) {
    const browser = await startBrowser({ ...browserOptions, userDataDir: profile, ports: [port] });
    browsers.push(browser);
    return { ...browser, open: (address, options) => open(browser, address, options) };
  }

  const log = () => {
    const file = path.join(home, "host.log");
    return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
  };

  /** Asks over the private socket, so that waiting leaves no call in the audit log. */
  async function connected(count = 1) {
    const serving = async () => {
      const { stdout } = await installation.cli("verify", "--json");
      const { gateway } = JSON.parse(stdout);
      return gateway?.endpoint && gateway.browsers.length >= count && gateway;
    };
    return until(serving, { timeout: 60_000, what: "the extension to connect" }).catch((error) => {
      throw new Error(`${error.message}\n${log()}`);
    });
  }

  async function close() {
    await Promise.allSettled([...clients.values()].map(async (each) => (await each).close()));
    await Promise.all(browsers.map((browser) => browser.close()));
    installation.remove();
  }

  let browser;
  try {
    await installation.setup();
    configure(home, config, policy);
    browser = await addBrowser(userDataDir);
    await connected();
  } catch (error) {
    await close();
    throw error;
  }

  return {
    ...installation,
    extensionId: browser.extensionId,
    get browser() {
      return browser;
    },
    get cdp() {
      return browser.cdp;
    },
    open: (address, options) => browser.open(address, options),
    attach: (urlPart, options) => browser.attach(urlPart, options),
    worker: () => browser.worker(),
    client,
    call,
    ok,
    fails,
    connected,
    log,
    close,

    /** `null` removes the file. Resolves once the change is in force. */
    async writePolicy(name, text) {
      const file = path.join(home, "policies", name);
      if (text === null) fs.rmSync(file);
      else fs.writeFileSync(file, text);
      await sleep(POLICY_REFRESH);
    },

    /** Starts the first profile's browser again, ending it first if it still runs. */
    async restartBrowser({ wait = true } = {}) {
      await browser.close();
      browser = await addBrowser(userDataDir);
      if (wait) await connected();
    },

    /** A second browser behind the same endpoint, with its own `open`, `worker` and `close`. */
    async addProfile() {
      const before = (await connected()).browsers.length;
      const profile = `${userDataDir}-${browsers.length}`;
      const manifests = [userDataDir, profile].map((dir) => path.join(dir, "NativeMessagingHosts"));
      fs.cpSync(...manifests, { recursive: true });
      const added = await addBrowser(profile);
      await connected(before + 1);
      return added;
    },
  };
}

/** The official SDK's client. The other options are its own, such as `versionNegotiation`. */
export async function connectClient(url, token, { format, ...options } = {}) {
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const client = new Client({ name: "tests", version: "1.0.0" }, options);
  const headers = { "X-Gateway-Token": token, ...(format && { "X-Gateway-Format": format }) };
  const requestInit = { headers };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return client;
}

function configure(home, config, policy) {
  const lines = Object.entries(config).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
  fs.appendFileSync(path.join(home, "config.toml"), lines.join(""));
  if (policy === undefined) return;
  const folder = path.join(home, "policies");
  for (const name of fs.readdirSync(folder)) {
    if (name.endsWith(".cedar")) fs.rmSync(path.join(folder, name));
  }
  fs.writeFileSync(path.join(folder, "test.cedar"), policy);
}
