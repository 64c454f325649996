// Chromium with users' defaults: back/forward cache, background throttling, the popup blocker
// and dialogs are all on. Every host name and address leads to the fixture server.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Cdp, target } from "./cdp.mjs";
import { EXTENSION, extensionIdOf } from "./paths.mjs";
import { removeScratchDir, scratchDir, start } from "./processes.mjs";
import { until } from "./until.mjs";

const FLAGS = [
  "--headless",
  "--remote-debugging-pipe",
  "--window-size=1280,900",
  "--no-first-run",
  "--no-proxy-server",
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--password-store=basic",
  "--use-mock-keychain",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/**
 * - `sites`: from `startSites`. Without it no name resolves.
 * - `extension`: a folder to load, by default the checkout's build; `null` for none.
 * - `userDataDir`: by default a scratch folder. A native host's manifest goes in its
 *   `NativeMessagingHosts` folder.
 * - `ports`: loopback ports that pages reach as themselves, not as the fixture server.
 * - `hosts`: names with a port, such as `mail.test:8080`, that lead to that port on loopback.
 */
export async function startBrowser(options = {}) {
  const { sites, extension = EXTENSION, ports = [], hosts = [], args = [], env = {} } = options;
  const scratch = scratchDir();
  const userDataDir = options.userDataDir ?? path.join(scratch, "profile");
  enableDeveloperMode(userDataDir);
  const flags = [
    ...FLAGS,
    `--user-data-dir=${userDataDir}`,
    `--host-resolver-rules=${resolverRules(sites, ports, hosts)}`,
    ...(sites ? [`--ignore-certificate-errors-spki-list=${sites.spki}`] : []),
    ...(extension ? [`--load-extension=${extension}`] : []),
    ...args,
  ];
  // A user's Chrome knows nothing of the gateway's home folder, so this one must not either.
  const ours = { CHROME_BROWSER_MCP_HOME: undefined, TMPDIR: scratch, XDG_CONFIG_HOME: scratch };
  const { child, output, kill } = start(findBrowser(), [...flags, "about:blank"], {
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
    env: { ...process.env, ...ours, ...env },
  });
  const cdp = new Cdp(child.stdio[3], child.stdio[4]);
  const close = async () => {
    await kill();
    removeScratchDir(scratch);
  };
  await cdp.send("Browser.getVersion").catch(async (cause) => {
    await close();
    throw new Error(`the browser did not start:\n${output.stderr}`, { cause });
  });

  const find = async (type, urlPart) => {
    const matches = (info) => info.type === type && info.url.includes(urlPart);
    return (await cdp.targets()).find(matches)?.targetId;
  };
  const workers = new Map();
  return {
    cdp,
    pid: child.pid,
    userDataDir,
    get extensionId() {
      return extensionIdOf(extension);
    },

    /** Opens a tab as the user would, and waits for its load unless `wait` is false. */
    async open(url, { background = false, newWindow, wait = true } = {}) {
      const { targetId } = await cdp.send("Target.createTarget", { url, background, newWindow });
      const tab = target(cdp, targetId);
      if (!wait) return tab;
      const loaded = (blank) =>
        document.readyState === "complete" && (blank || location.href !== "about:blank");
      await until(() => tab.evaluate(loaded, url === "about:blank"), { what: `${url} to load` });
      await tab.detach();
      return tab;
    },

    /** Waits for a page whose URL holds this text. */
    async attach(urlPart, { timeout } = {}) {
      const what = `a page at ${urlPart}`;
      return target(cdp, await until(() => find("page", urlPart), { timeout, what }));
    },

    /** The extension's service worker, once it runs. */
    worker() {
      const running = async () => {
        const id = await find("service_worker", `chrome-extension://${extensionIdOf(extension)}/`);
        if (!id) return undefined;
        if (!workers.has(id)) workers.set(id, target(cdp, id));
        const worker = workers.get(id);
        const ready = await worker
          .evaluate("Boolean(globalThis.chrome?.runtime)")
          .catch((error) => {
            workers.delete(id);
            throw error;
          });
        return ready && worker;
      };
      return until(running, { what: "the extension's worker" });
    },

    /** Quits as the user would, so the profile is saved and the native host sees its port close. */
    async quit() {
      await cdp.send("Browser.close").catch(() => {});
      await until(() => child.exitCode !== null || child.signalCode, {
        what: "the browser to quit",
      });
      await close();
    },

    /** Kills the browser and all that it started. */
    close,
  };
}

export function findBrowser() {
  if (process.env.CHROME_BIN) return process.env.CHROME_BIN;
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = ["chromium", "chromium-browser"]
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .concat("/Applications/Chromium.app/Contents/MacOS/Chromium")
    .find((file) => existsSync(file));
  if (!found) throw new Error("the tests need Chromium: install it, or name it in CHROME_BIN");
  return found;
}

function resolverRules(sites, ports, hosts) {
  const own = [...ports.map((port) => `127.0.0.1:${port}`), ...hosts].map(
    (host) => `MAP ${host} 127.0.0.1:${host.split(":")[1]}`,
  );
  return [...own, `MAP * ${sites ? `127.0.0.1:${sites.port}` : "~NOTFOUND"}`].join(", ");
}

/** As for anyone who clicked "Load unpacked". Without it, a reload disables the extension. */
function enableDeveloperMode(userDataDir) {
  const file = path.join(userDataDir, "Default/Preferences");
  if (existsSync(file)) return;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify({ extensions: { ui: { developer_mode: true } } }));
}
