// Runs an application's programs, in a scratch folder of their own.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { run, scratchDir, start, until } from "../../tests/e2e/support/index.mjs";
import { removeScratchDir } from "../../tests/e2e/support/processes.mjs";

export const IS_ROOT = process.getuid?.() === 0;

/** Gitea, Dovecot and MariaDB will not serve as root, so for root they run as `nobody`. */
export const ACCOUNT = (() => {
  const id = (flag) =>
    execFileSync("id", [flag, ...(IS_ROOT ? ["nobody"] : [])])
      .toString()
      .trim();
  return { uid: Number(id("-u")), gid: Number(id("-g")), user: id("-un"), group: id("-gn") };
})();

/** Options for a process that runs as `ACCOUNT`. */
export const UNPRIVILEGED = IS_ROOT ? { uid: ACCOUNT.uid, gid: ACCOUNT.gid } : {};

/**
 * Runs a program to its end, and fails if it does.
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions & {input?: string}} [options]
 * @returns {Promise<string>} What it printed.
 */
export async function execute(command, args, options) {
  const { code, stdout, stderr } = await run(command, args, options);
  if (code !== 0) throw new Error(`${command} failed:\n${(stdout + stderr).slice(-2000)}`);
  return stdout;
}

/** The data folder and the servers of one application. */
export class Services {
  folder = scratchDir();
  #servers = [];

  /** @param {...string} parts */
  path(...parts) {
    return path.join(this.folder, ...parts);
  }

  /**
   * @param {string} name
   * @param {string | Buffer} content
   * @returns {string} The file's path.
   */
  write(name, content) {
    const file = this.path(name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    return file;
  }

  /** Gives `ACCOUNT` a part of the folder, or all of it. */
  async giveToAccount(name = "") {
    if (IS_ROOT) await execute("chown", ["-hR", `${ACCOUNT.uid}:${ACCOUNT.gid}`, this.path(name)]);
  }

  /**
   * Keeps a program from the user's own home folder and settings.
   * @param {Record<string, string>} [env]
   */
  processOptions(env) {
    const { folder } = this;
    return { cwd: folder, env: { PATH: "/usr/bin:/bin", LANG: "C.UTF-8", HOME: folder, ...env } };
  }

  /**
   * Starts a server, and waits until it listens.
   * @param {number | string} address A loopback port, or the path of a socket.
   * @param {string} command
   * @param {string[]} args
   * @param {import("node:child_process").SpawnOptions} [options]
   */
  async serve(address, command, args, { env, ...options } = {}) {
    const server = start(command, args, { ...this.processOptions(env), ...options });
    this.#servers.push(server);
    let ended = false;
    const end = () => (ended = true);
    server.exited.then(end, end);
    const what = `${command} to listen`;
    await until(async () => ended || (await listens(address)), { timeout: 300_000, what });
    const { stdout, stderr } = server.output;
    if (ended) throw new Error(`${command} ended:\n${(stdout + stderr).slice(-2000)}`);
  }

  /**
   * @param {number} port
   * @param {string} root
   * @param {Record<string, string>} [env]
   */
  servePhp(port, root, env) {
    const settings = ["opcache.enable_cli=1", "allow_url_fopen=0", "sendmail_path=/bin/true"];
    const args = [...settings.flatMap((each) => ["-d", each]), "-S", `127.0.0.1:${port}`];
    const workers = { PHP_CLI_SERVER_WORKERS: "4" };
    return this.serve(port, "php", [...args, "-t", root], { env: { ...workers, ...env } });
  }

  /** @returns {Promise<string>} The address of an HTTP proxy that lets nothing through. */
  async refusingProxy() {
    const proxy = net.createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    await once(proxy, "listening");
    this.#servers.push({ kill: () => proxy.close() });
    return `http://127.0.0.1:${proxy.address().port}`;
  }

  async close() {
    await Promise.allSettled(this.#servers.map((server) => server.kill()));
    removeScratchDir(this.folder);
  }
}

/** @param {number | string} address */
function listens(address) {
  return new Promise((resolve) => {
    const where = typeof address === "number" ? { port: address, host: "127.0.0.1" } : address;
    const socket = net.connect(where, () => resolve(socket.destroy()));
    socket.on("error", () => resolve(false));
  });
}

/**
 * A client for an application's JSON API.
 * @param {string} base
 * @param {Record<string, string>} [headers]
 * @returns {(method: string, path: string, body?: object) => Promise<any>}
 */
export function jsonApi(base, headers = {}) {
  return async (method, path, body) => {
    const response = await fetch(base + path, {
      method,
      headers: { "Content-Type": "application/json", ...headers },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok)
      throw new Error(`${method} ${path}: ${response.status} ${text.slice(0, 300)}`);
    return text ? JSON.parse(text) : undefined;
  };
}

/**
 * @param {string} file
 * @param {string} query
 * @returns {Promise<Record<string, any>[]>}
 */
export async function sqlite(file, query) {
  const rows = await execute("sqlite3", ["-json", "-cmd", ".timeout 20000", file, query]);
  return JSON.parse(rows || "[]");
}
