// A browser and a gateway for the applications, with the checkout's policy and their sites allowed.
import fs from "node:fs";
import path from "node:path";
import { connectClient, ROOT, startGateway } from "../../tests/e2e/support/index.mjs";
import { Client } from "./client.mjs";
import { JsonDriver } from "./json-driver.mjs";
import { TextDriver } from "./text-driver.mjs";

export const DRIVERS = { text: TextDriver, json: JsonDriver };

/**
 * @param {Record<string, import("./job.mjs").Application>} apps
 * @param {string} extension The folder of its build.
 * @param {import("./job.mjs").Options} options
 * @returns {Promise<import("./job.mjs").Session>}
 */
export async function gatewaySession(apps, extension, { preset, format = "text", verbose }) {
  const gateway = await gatewayFor(apps, extension, preset);
  const mcp = await connectClient(gateway.url, gateway.token("test"), { format });
  const send = (name, args) => mcp.callTool({ name, arguments: args });
  const client = new Client(send, verbose ? console.error : () => {});
  const attach = () => DRIVERS[format].attach(client);
  return { browser: gateway.browser, client, attach, close: () => mcp.close().then(gateway.close) };
}

/**
 * @param {Record<string, import("./job.mjs").Application>} apps
 * @param {string} extension The folder of its build.
 * @param {string} [preset]
 */
export async function gatewayFor(apps, extension, preset = "balanced") {
  const addresses = Object.values(apps).map(({ origin }) => new URL(origin));
  const gateway = await startGateway({ extension, hosts: addresses.map(({ host }) => host) });
  const policy = async (...args) => {
    const { code, stderr } = await gateway.cli("policy", ...args);
    if (code !== 0) throw new Error(`policy ${args.join(" ")}: ${stderr}`);
  };
  try {
    // A host from another build has other defaults.
    fs.cpSync(path.join(ROOT, "policies"), path.join(gateway.home, "policies"), {
      recursive: true,
      filter: (from) => path.basename(from) !== "presets",
    });
    await policy("preset", preset);
    await policy("allow", ...addresses.map(({ hostname }) => hostname));
  } catch (error) {
    await gateway.close();
    throw error;
  }
  return gateway;
}
