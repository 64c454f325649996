// Starts the peers' MCP servers from their own packages, with the official SDK's client over stdio.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { scratchDir } from "../../tests/e2e/support/index.mjs";

const installed = (file) => path.join(import.meta.dirname, "node_modules", file);

export async function connect(command, args, env = {}) {
  const client = new Client({ name: "benchmark", version: "1.0.0" });
  const options = { command, args, env: { ...process.env, ...env }, cwd: scratchDir() };
  await client.connect(new StdioClientTransport({ ...options, stderr: "ignore" }));
  const call = async (name, args = {}) => {
    const result = await client.callTool({ name, arguments: args }, undefined, {
      timeout: 300_000,
    });
    assert.ok(!result.isError, `${name}: ${result.content[0]?.text}`);
    return result.content.map((part) => part.text).join("\n");
  };
  return { call, close: () => client.close() };
}

export function startPlaywright(flags) {
  return connect("node", [installed("@playwright/mcp/cli.js"), ...flags]);
}

export function startDevtools(flags) {
  const quiet = ["--no-usage-statistics", "--no-performance-crux"];
  const env = { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" };
  return connect("node", [installed(".bin/chrome-devtools-mcp"), ...flags, ...quiet], env);
}

export function startAgentBrowser(env) {
  const binary = installed(`agent-browser/bin/agent-browser-linux-${process.arch}`);
  fs.chmodSync(binary, 0o755);
  const home = scratchDir();
  return connect(binary, ["mcp"], { ...env, HOME: home, XDG_RUNTIME_DIR: home });
}
