// The clients that scripts/clients.sh installed, and how to run each without its vendor.
import fs from "node:fs";
import { networkInterfaces } from "node:os";
import path from "node:path";
import { scratchDir } from "../../tests/e2e/support/index.mjs";
import { ANTHROPIC, GOOGLE, OPENAI } from "./apis.mjs";

const FOLDER = path.dirname(import.meta.dirname);
const BIN = path.join(FOLDER, "node_modules/.bin");
const KEY = "dummy-key";
const PROMPT = "Use my browser.";

if (Object.keys(networkInterfaces()).some((name) => name !== "lo")) {
  throw new Error("Run these tests with scripts/clients.sh, which takes the network away.");
}

/**
 * @typedef {object} Client
 * @property {string} title
 * @property {string} name As the audit log knows it.
 * @property {string} [program] Its command, if `connect` knows the client.
 * @property {string} [file] Its settings, from the user's home.
 * @property {object} [settings] What that file must hold before the client runs.
 * @property {import("./model.mjs").Api} api
 * @property {(model: string, gateway: string) => {command: string[], env: object}} run
 *   From the model's URL and the gateway's command.
 */

/** @type {Client[]} */
export const CLIENTS = [
  {
    title: "Claude Code",
    name: "claude-code",
    program: "claude",
    file: ".claude.json",
    api: ANTHROPIC,
    run: (model) => ({
      command: ["claude", "-p", PROMPT, "--allowedTools", "mcp__chrome"],
      // Otherwise it offers only the tools' names, until the model searches for them.
      env: { ANTHROPIC_BASE_URL: model, ANTHROPIC_API_KEY: KEY, ENABLE_TOOL_SEARCH: "false" },
    }),
  },
  {
    title: "Codex",
    name: "codex",
    program: "codex",
    file: ".codex/config.toml",
    api: OPENAI,
    run(model) {
      const settings = [
        `model="mock"`,
        // The limit of OpenAI's own models. For one that it does not know, Codex keeps a quarter.
        `tool_output_token_limit=10000`,
        `model_provider="mock"`,
        `model_providers.mock={name="mock", base_url="${model}/v1", wire_api="responses", env_key="MOCK_KEY"}`,
        `mcp_servers.chrome.default_tools_approval_mode="approve"`,
      ];
      const options = ["--skip-git-repo-check", ...settings.flatMap((each) => ["-c", each])];
      return { command: ["codex", "exec", ...options, PROMPT], env: { MOCK_KEY: KEY } };
    },
  },
  {
    title: "Gemini CLI",
    name: "gemini",
    program: "gemini",
    file: ".gemini/settings.json",
    settings: { security: { auth: { selectedType: "gemini-api-key" } } },
    api: GOOGLE,
    run: (model) => ({
      command: [
        "gemini",
        "-m",
        "gemini-2.5-pro",
        "--allowed-mcp-server-names",
        "chrome",
        "-p",
        PROMPT,
      ],
      env: { GOOGLE_GEMINI_BASE_URL: model, GEMINI_API_KEY: KEY },
    }),
  },
  {
    title: "openai-agents",
    name: "agents",
    api: OPENAI,
    run: (model, gateway) => ({
      command: [`${FOLDER}/.venv/bin/python`, `${FOLDER}/agent.py`, gateway, PROMPT],
      env: {
        OPENAI_BASE_URL: `${model}/v1`,
        OPENAI_API_KEY: KEY,
        OPENAI_AGENTS_DISABLE_TRACING: "1",
      },
    }),
  },
];

/**
 * A new user, with an empty project. Nothing is inherited, and `PATH` finds our copies first.
 * @returns {{cwd: string, env: Record<string, string>}}
 */
export function newUser() {
  const [home, cwd, node] = [scratchDir(), scratchDir(), scratchDir()];
  fs.symlinkSync(process.execPath, path.join(node, "node"));
  const env = { HOME: home, TMPDIR: scratchDir(), PATH: `${BIN}:${node}:/usr/bin:/bin` };
  return { cwd, env: { ...env, GEMINI_CLI_TRUST_WORKSPACE: "true" } };
}
