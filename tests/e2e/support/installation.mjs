// A scratch user account for the real binary: its own home folders and its own port.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import net from "node:net";
import path from "node:path";
import { ROOT } from "./paths.mjs";
import { removeScratchDir, run, scratchDir } from "./processes.mjs";

const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const BINARY =
  process.env.CHROME_BROWSER_MCP_BIN ?? path.join(TARGET, "debug/chrome-browser-mcp");

/** Nothing is installed until `setup` is called. */
export async function createInstallation({ binary = BINARY, env: extraEnv = {} } = {}) {
  const scratch = scratchDir();
  const [home, userHome, userDataDir] = ["home", "user", "profile"].map((name) =>
    path.join(scratch, name),
  );
  mkdirSync(userHome);
  const port = await freePort();
  const env = {
    ...process.env,
    HOME: userHome,
    XDG_CONFIG_HOME: undefined,
    XDG_DATA_HOME: undefined,
    TUNNEL_CLIENT_PROFILE_DIR: undefined,
    // These would lead `connect` and `uninstall` to the real user's clients.
    CLAUDE_CONFIG_DIR: undefined,
    CODEX_HOME: undefined,
    GEMINI_CLI_HOME: undefined,
    CHROME_BROWSER_MCP_HOME: home,
    ...extraEnv,
  };
  const cli = (...args) => run(binary, args.map(String), { env });
  return {
    home,
    userHome,
    userDataDir,
    port,
    url: `http://127.0.0.1:${port}/mcp`,
    env,
    cli,
    token: (client = "test") =>
      execFileSync(binary, ["token", client], { env, encoding: "utf8" }).trim(),
    async setup(...args) {
      const where = ["--user-data-dir", userDataDir, "--port", port];
      const result = await cli("setup", ...where, "--no-wait", ...args);
      if (result.code !== 0) throw new Error(`setup failed:\n${result.stdout}${result.stderr}`);
      return result;
    },
    remove: () => removeScratchDir(scratch),
  };
}

/** Below the ephemeral range, so that no outgoing connection takes it before it is bound. */
export async function freePort() {
  for (;;) {
    const port = 10_000 + Math.floor(Math.random() * 22_000);
    const server = net.createServer().listen(port, "127.0.0.1");
    try {
      await once(server, "listening");
    } catch (error) {
      if (error.code === "EADDRINUSE") continue;
      throw error;
    }
    await new Promise((resolve) => server.close(resolve));
    return port;
  }
}
