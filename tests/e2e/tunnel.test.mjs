// Neither tunnel-client nor ChatGPT runs here: their requests are replayed as documented.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { parse } from "yaml";
import {
  BINARY,
  createInstallation,
  run,
  scratchDir,
  startGateway,
  startSites,
} from "./support/index.mjs";

const ID = `tunnel_${"0a".repeat(16)}`;
const OTHER_ID = `tunnel_${"1b".repeat(16)}`;
const PROFILE = "chrome-browser-mcp.yaml";
const profileOf = ({ userHome }) => path.join(userHome, ".config/tunnel-client", PROFILE);

async function account(t, env) {
  const installation = await createInstallation({ env });
  t.after(installation.remove);
  return installation;
}

test("the profile refers to the token and the API key, and holds neither", async (t) => {
  const home = path.join(scratchDir(), 'odd: "name" #1');
  const env = { CHROME_BROWSER_MCP_HOME: home, CONTROL_PLANE_API_KEY: "sk-secret", PATH: "" };
  const user = await account(t, env);
  await user.setup();
  const { code, stdout } = await user.cli("tunnel", ID);
  assert.equal(code, 0);
  const text = fs.readFileSync(profileOf(user), "utf8");
  assert.deepEqual(parse(text), {
    config_version: 1,
    control_plane: { tunnel_id: ID, api_key: "env:CONTROL_PLANE_API_KEY" },
    health: { unix_socket: `${home}/run/tunnel.sock` },
    mcp: {
      server_urls: [{ channel: "main", url: user.url }],
      extra_headers: {
        "X-Gateway-Token": `file:${home}/tokens/chatgpt`,
        "X-Gateway-Format": "text",
      },
      startup_wait_timeout: "60s",
    },
  });
  assert.doesNotMatch(text + stdout, /cbmcp_|sk-secret/);
  for (const said of [text, stdout]) assert.match(said, /tunnel-client 0\.0\.12 or later/);
  assert.equal(fs.statSync(path.join(home, "run")).mode & 0o777, 0o700);
  assert.match(stdout, /brew install[^]*doctor --profile chrome-browser-mcp[^]*run --profile/);
});

test("a malformed ID writes nothing, and a key pasted by mistake is not echoed", async (t) => {
  const user = await account(t);
  for (const id of ["tunnel_short", ID.toUpperCase(), `${ID}\nlog: x`, "sk-proj-secret"]) {
    const { code, stderr } = await user.cli("tunnel", id);
    assert.equal(code, 1);
    assert.match(stderr, /tunnel ID/);
    assert.doesNotMatch(stderr, /secret/);
  }
  assert.ok(!fs.existsSync(profileOf(user)));
});

test("an untouched profile is rewritten, and an edited one is kept until --force", async (t) => {
  const folder = scratchDir();
  const { cli } = await account(t, { TUNNEL_CLIENT_PROFILE_DIR: folder });
  const file = path.join(folder, PROFILE);
  const tunnelId = () => parse(fs.readFileSync(file, "utf8")).control_plane.tunnel_id;
  await cli("tunnel", OTHER_ID);
  await cli("tunnel", ID);
  assert.equal(tunnelId(), ID);

  fs.appendFileSync(file, "log:\n  level: debug\n");
  const edited = fs.readFileSync(file, "utf8");
  assert.equal((await cli("tunnel", ID)).code, 0);
  assert.equal((await cli("tunnel", OTHER_ID)).code, 1);
  assert.equal(fs.readFileSync(file, "utf8"), edited);
  await cli("tunnel", OTHER_ID, "--force");
  assert.equal(tunnelId(), OTHER_ID);
});

test("a profile keeps its format when it is rewritten", async (t) => {
  const folder = scratchDir();
  const { cli } = await account(t, { TUNNEL_CLIENT_PROFILE_DIR: folder });
  await cli("tunnel", OTHER_ID, "--format", "json");
  await cli("tunnel", ID);
  const { mcp } = parse(fs.readFileSync(path.join(folder, PROFILE), "utf8"));
  assert.equal(mcp.extra_headers["X-Gateway-Format"], "json");
});

test("verify names a profile that binds a port, and its fix closes the port", async (t) => {
  const user = await account(t);
  const file = profileOf(user);
  const fault = async () => {
    const { faults } = JSON.parse((await user.cli("verify", "--json")).stdout);
    return faults.find(({ what }) => what.includes(file));
  };
  await user.setup();
  await user.cli("tunnel", ID);
  assert.equal(await fault(), undefined);

  // As 0.3.0 wrote it: without `health`, under a first line that ends with a checksum of the rest.
  const [stamp, ...lines] = fs.readFileSync(file, "utf8").split("\n");
  const body = lines.filter((line) => !/#|health|unix_socket/.test(line)).join("\n");
  const checksum = createHash("sha256").update(body).digest("hex").slice(0, 16);
  const older = `${stamp.slice(0, -16)}${checksum}\n${body}`;
  fs.writeFileSync(file, older);
  assert.match((await fault()).what, /console on a port/);
  assert.ok((await fault()).fix.includes(`tunnel ${ID}`));
  assert.match((await user.cli("setup", "--update")).stdout, /Unsafe: .*console on a port/);
  await user.cli("tunnel", ID);
  assert.equal(await fault(), undefined);

  fs.writeFileSync(file, `${older}# unix_socket: /only/a/comment\n`);
  assert.match((await user.cli("tunnel", ID)).stdout, /Kept your edited[^]*console on a port/);
  const [, setting] = /Add `(.*)` under `health:`/.exec((await fault()).fix);
  fs.appendFileSync(file, `health:\n  ${setting}\n`);
  assert.equal(await fault(), undefined);

  fs.appendFileSync(file, "log: [\n");
  assert.match((await fault()).what, /does not parse/);
});

test("a home too deep for a socket's address gets the socket beside the profile", async (t) => {
  const user = await account(t, { CHROME_BROWSER_MCP_HOME: `${scratchDir()}/${"d".repeat(90)}` });
  const folder = scratchDir();
  const env = { ...user.env, TUNNEL_CLIENT_PROFILE_DIR: folder };
  await run(BINARY, ["tunnel", ID], { env });
  const { health } = parse(fs.readFileSync(path.join(folder, PROFILE), "utf8"));
  assert.equal(path.dirname(health.unix_socket), folder);
});

describe("through the written profile", () => {
  const LOCATION = { city: "Reykjavik", country: "IS", latitude: "64.14", longitude: "-21.94" };
  let sites, gw, url, staticHeaders;
  before(async () => {
    sites = await startSites();
    gw = await startGateway({ sites });
    await gw.open(sites.page("http://shop.test/", "<title>Teapots</title>"));
    await gw.cli("tunnel", ID);
    const { mcp } = parse(fs.readFileSync(profileOf(gw), "utf8"));
    const resolve = ([name, value]) => [
      name,
      value.startsWith("file:") ? fs.readFileSync(value.slice(5), "utf8") : value,
    ];
    url = mcp.server_urls[0].url;
    staticHeaders = Object.fromEntries(Object.entries(mcp.extra_headers).map(resolve));
  });
  after(async () => {
    await gw?.close();
    await sites?.close();
  });

  const forward = (message, headers = {}) =>
    fetch(url, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        Accept: "application/json, text/event-stream",
        ...staticHeaders,
        ...headers,
      },
      body: JSON.stringify({ jsonrpc: "2.0", ...message }),
    });
  const result = async (message, headers) => {
    const response = await forward(message, headers);
    assert.equal(response.status, 200);
    const answer = await response.json();
    assert.equal(answer.id, message.id);
    return answer.result;
  };

  test("doctor's probes, which carry no token, find a server without OAuth", async () => {
    for (const method of ["POST", "GET"]) {
      const response = await fetch(url, { method });
      assert.equal(response.status, 401);
      assert.doesNotMatch(response.headers.get("www-authenticate") ?? "", /resource_metadata/);
    }
    for (const suffix of ["", "/mcp"]) {
      const metadata = new URL(`/.well-known/oauth-protected-resource${suffix}`, url);
      assert.equal((await fetch(metadata)).status, 404);
      assert.equal((await fetch(metadata, { headers: staticHeaders })).status, 404);
    }
  });

  test("ChatGPT's opening requests list the tabs, as the client chatgpt", async () => {
    const clientInfo = { name: "openai-mcp", version: "1.0.0" };
    for (const protocolVersion of ["2025-03-26", "2025-06-18", "2025-11-25"]) {
      const params = { protocolVersion, capabilities: {}, clientInfo };
      const opened = await result({ id: 1, method: "initialize", params });
      assert.equal(opened.protocolVersion, protocolVersion);
      assert.ok(opened.capabilities.tools && opened.instructions);
    }
    // A connector's own Authorization header reaches the gateway beside ours.
    const headers = { "MCP-Protocol-Version": "2025-11-25", Authorization: "Bearer connector" };
    assert.equal((await forward({ method: "notifications/initialized" }, headers)).status, 202);
    const { tools } = await result({ id: 1, method: "tools/list" }, headers);
    assert.ok(tools.find(({ name }) => name === "list_tabs").annotations.readOnlyHint);

    // tunnel-client sends the same when it starts, whether or not OpenAI takes its key.
    assert.match((await gw.cli("verify")).stdout, /chatgpt: \d+ s ago, but no tool call yet/);

    const _meta = { "openai/session": "v1/session-mark", "openai/userLocation": LOCATION };
    const params = { name: "list_tabs", arguments: {}, _meta };
    const call = () => result({ id: 0, method: "tools/call", params }, headers);
    for (const { content } of await Promise.all(Array.from({ length: 10 }, call))) {
      assert.match(content[0].text, /^tab \d+ "Teapots"/m);
    }

    const log = (await gw.cli("audit", "--json")).stdout;
    assert.match(log, /"client":"chatgpt"/);
    assert.doesNotMatch(log + gw.log(), /Reykjavik|session-mark/);
    assert.match((await gw.cli("verify")).stdout, /chatgpt: \d+ s ago, last tool call \d+ s ago/);
  });
});
