// The official conformance suite, and both generations of the official SDK over both transports.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as StdioV1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as HttpV1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import {
  BINARY,
  connectClient,
  OPEN,
  ROOT,
  run,
  scratchDir,
  startGateway,
  startSites,
} from "./support/index.mjs";

const INFO = { name: "tests", version: "1.0.0" };
const MODERN = { versionNegotiation: { mode: { pin: "2026-07-28" } } };

let sites, gw, tabs;
before(async () => {
  sites = await startSites();
  // The conformance suite cannot send a token.
  gw = await startGateway({ sites, policy: OPEN, config: { allow_anonymous: true } });
  tabs = [];
  for (const n of [0, 1, 2])
    tabs.push(await gw.open(sites.page(`http://s${n}.test/`, `page ${n}`)));
});
after(async () => {
  await gw?.close();
  await sites?.close();
});

const stdio = () => ({ command: BINARY, args: ["stdio"], env: gw.env });
const connect = async (client, transport) => (await client.connect(transport), client);
const CLIENTS = {
  "SDK 1 over HTTP": () => {
    const requestInit = { headers: { Authorization: `Bearer ${gw.token("one")}` } };
    return connect(new ClientV1(INFO), new HttpV1(new URL(gw.url), { requestInit }));
  },
  "SDK 2 over HTTP, with initialize": () => connectClient(gw.url, gw.token("two")),
  "SDK 2 over HTTP, at 2026-07-28": () => connectClient(gw.url, gw.token("three"), MODERN),
  "SDK 1 over stdio": () => connect(new ClientV1(INFO), new StdioV1(stdio())),
  "SDK 2 over stdio, with initialize": () =>
    connect(new Client(INFO), new StdioClientTransport(stdio())),
  "SDK 2 over stdio, at 2026-07-28": () =>
    connect(new Client(INFO, MODERN), new StdioClientTransport(stdio())),
};

const read = (client, n) =>
  client.callTool({ name: "read_tab", arguments: { tabId: tabs[n].tabId } });

for (const [name, open] of Object.entries(CLIENTS)) {
  test(`${name} lists tools, calls them and gets their errors`, async (t) => {
    const client = await open();
    t.after(() => client.close());
    assert.match(client.getInstructions(), /page/i);
    const { tools } = await client.listTools();
    assert.deepEqual(tools, (await (await gw.client()).listTools()).tools);

    const result = await read(client, 1);
    assert.equal(result.structuredContent.page.text, "page 1");
    assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    const failure = await client.callTool({ name: "read_tab", arguments: { tabId: "x" } });
    assert.ok(failure.isError);
    assert.match(failure.content[0].text, /^INVALID_ARGUMENT: /);
    await assert.rejects(client.callTool({ name: "no_such_tool" }), { code: -32602 });
  });
}

test("clients of both eras at once, with the same request ids, get their own answers", async (t) => {
  const clients = await Promise.all(Object.values(CLIENTS).map((open) => open()));
  t.after(() => Promise.all(clients.map((client) => client.close())));
  const calls = clients.flatMap((client, offset) =>
    [0, 1, 2, 3].map(async (turn) => {
      const n = (offset + turn) % tabs.length;
      assert.equal((await read(client, n)).structuredContent.page.text, `page ${n}`);
    }),
  );
  await Promise.all(calls);
});

test("tools/list fits in 16,000 characters", async () => {
  const { length } = JSON.stringify(await (await gw.client()).listTools());
  assert.ok(length <= 16_000, `${length} characters`);
});

test("every object in the tools' schemas is closed, as strict clients need", async () => {
  const { tools } = await (await gw.client()).listTools();
  const open = [];
  JSON.stringify(
    tools.map(({ inputSchema }) => inputSchema),
    (_, value) => {
      if (value?.properties && value.additionalProperties !== false) open.push(value);
      return value;
    },
  );
  assert.deepEqual(open, []);
});

describe("the conformance suite", () => {
  /** These call diagnostic tools that only the suite's own reference server has. */
  const NEEDS_FIXTURE_TOOLS = new Set([
    "sep-2575-server-rejects-undeclared-capability",
    "sep-2575-missing-capability-http-400",
    "sep-2575-http-server-no-independent-requests-on-stream",
    "sep-2575-server-no-log-without-loglevel",
  ]);

  for (const [scenario, version] of [
    ["server-initialize", "2025-11-25"],
    ["ping", "2025-11-25"],
    ["tools-list", "2025-11-25"],
    ["dns-rebinding-protection", "2025-11-25"],
    ["tools-list", "2026-07-28"],
    ["dns-rebinding-protection", "2026-07-28"],
    ["http-header-validation", "2026-07-28"],
    ["server-stateless", "2026-07-28"],
  ]) {
    test(`${scenario} at ${version}`, async () => {
      const results = scratchDir();
      const { stdout, stderr } = await run(process.execPath, [
        ...["--import", path.join(ROOT, "tests/e2e/support/node20-glob.mjs")],
        path.join(ROOT, "node_modules/@modelcontextprotocol/conformance/dist/index.js"),
        ...["server", "--url", gw.url, "--scenario", scenario, "--spec-version", version],
        ...["--output-dir", results],
      ]);
      const file = fs.readdirSync(results, { recursive: true }).find((f) => f.endsWith(".json"));
      assert.ok(file, stdout + stderr);
      const checks = JSON.parse(fs.readFileSync(path.join(results, file), "utf8"));
      const failed = checks
        .filter(({ id, status }) => /FAILURE|WARNING/.test(status) && !NEEDS_FIXTURE_TOOLS.has(id))
        .map(({ id, errorMessage }) => `${id}: ${errorMessage}`);
      assert.deepEqual(failed, []);
      assert.ok(checks.some(({ status }) => status === "SUCCESS"));
    });
  }
});
