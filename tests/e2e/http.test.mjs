// The endpoint's door and limits, tried with plain HTTP against the real host.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { OPEN, startGateway, startSites, until } from "./support/index.mjs";

let sites, gw, token;
before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: OPEN });
  token = gw.token();
});
after(() => Promise.all([gw?.close(), sites?.close()]));
afterEach(async () => assert.equal((await gw.ok("browser_status")).connected, true));

const rpc = (name, args = {}, id = 1) =>
  JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: args } });

function send({ headers = { "x-gateway-token": token }, body = rpc("list_tabs"), ...options }) {
  const accept = "application/json, text/event-stream";
  headers = { accept, "content-type": "application/json", ...headers };
  return new Promise((resolve, reject) => {
    const request = http.request(gw.url, { method: "POST", headers, agent: false, ...options });
    request.on("error", reject).on("response", async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      const json = /json/.test(response.headers["content-type"]) ? JSON.parse(text) : undefined;
      resolve({ status: response.statusCode, headers: response.headers, json });
    });
    request.end(options.method ? undefined : body);
  });
}

test("a missing or wrong token is 401, and either header carries a right one", async () => {
  const status = async (headers) => (await send({ headers })).status;
  assert.equal(await status({}), 401);
  assert.equal(await status({ "x-gateway-token": "" }), 401);
  assert.equal(await status({ "x-gateway-token": token.slice(0, -1) }), 401);
  assert.equal(await status({ "x-gateway-token": "no", authorization: `Bearer ${token}` }), 401);
  assert.equal(await status({ authorization: `bearer ${token}` }), 200);
  assert.equal(await status({ "x-gateway-token": token, authorization: "Bearer other" }), 200);
});

test("a rotated or revoked token stops working at once", async () => {
  const status = async (value) => (await send({ headers: { "x-gateway-token": value } })).status;
  const first = gw.token("leaver");
  assert.equal(await status(first), 200);
  const second = (await gw.cli("token", "leaver", "--rotate")).stdout.trim();
  assert.deepEqual([await status(first), await status(second)], [401, 200]);
  await gw.cli("token", "leaver", "--revoke");
  assert.equal(await status(second), 401);
});

test("a foreign Host or Origin is 403 even with a token, and there is no CORS", async () => {
  const foreign = [
    { host: `rebound.test:${gw.port}` },
    { host: `127.0.0.1.rebound.test:${gw.port}` },
    { host: "127.0.0.1:1" },
    { origin: "https://page.test" },
    { origin: "null" },
    { origin: "http://localhost:1" },
    { origin: `chrome-extension://${gw.extensionId}` },
  ];
  for (const header of foreign) {
    const { status } = await send({ headers: { "x-gateway-token": token, ...header } });
    assert.equal(status, 403, JSON.stringify(header));
  }
  const preflight = await send({ method: "OPTIONS", headers: { origin: "https://page.test" } });
  assert.equal(preflight.status, 403);
  assert.ok(!Object.keys(preflight.headers).some((name) => name.startsWith("access-control")));
});

test("every other path is 404, with or without a token", async () => {
  for (const route of ["/", "/mcp/", "/.well-known/oauth-protected-resource/mcp"]) {
    for (const headers of [{}, { "x-gateway-token": token }]) {
      assert.equal((await send({ path: route, method: "GET", headers })).status, 404, route);
    }
  }
});

test("the endpoint listens on 127.0.0.1 alone", async () => {
  // A wildcard listener would make this bind fail, on Linux and for any loopback address.
  const other = net
    .createServer()
    .listen(gw.port, process.platform === "linux" ? "127.0.0.2" : "::1");
  await once(other, "listening");
  other.close();
});

test("malformed JSON, an oversized body and an unknown tool each get a clear error", async () => {
  const malformed = await send({ body: '{"jsonrpc": "2.0",' });
  assert.deepEqual([malformed.status, malformed.json.error.code], [400, -32700]);

  const oversized = await send({ body: rpc("type", { text: "x".repeat(4 * 1024 * 1024) }) });
  assert.equal(oversized.status, 413);
  assert.match(oversized.json.error.message, /4 MiB/);

  assert.match((await send({ body: rpc("run_script") })).json.error.message, /no such tool/);
});

test("bad arguments are a tool error that names the argument", async () => {
  const { content, isError, structuredContent } = await gw.call("scroll", {
    tabId: 1,
    deltaY: 1e6,
  });
  assert.equal(isError, true);
  assert.match(content[0].text, /^INVALID_ARGUMENT: deltaY: must be a whole number from -100000/);
  assert.equal(structuredContent.error.details.acted, "no");
});

test("a command too large for a native message is refused, and the link survives", async () => {
  sites.page("http://big.test/", "<a>Note</a>");
  const tab = await gw.open("http://big.test/");
  // The command names the destination that was decided on.
  await tab.evaluate(() => (document.querySelector("a").href = `/${"a".repeat(1_100_000)}`));
  const { pid } = await gw.connected();

  const error = await gw.fails("click", { tabId: tab.tabId, target: "Note" });
  assert.deepEqual([error.code, error.details.acted], ["INVALID_ARGUMENT", "no"]);
  assert.match(error.message, /too large for the browser/);
  assert.equal((await gw.connected()).pid, pid);
  await tab.close();
});

test("a flood is refused quickly, while another client is served", async () => {
  const headers = { "x-gateway-token": gw.token("flooder") };
  const tab = await gw.open("http://big.test/");
  const waiting = rpc("wait_for", { tabId: tab.tabId, text: "released", timeoutMs: 40_000 });
  const codes = [];
  const flood = Array.from({ length: 40 }, async () => {
    const { json } = await send({ headers, body: waiting });
    codes.push(json.result.structuredContent.error?.code ?? "ok");
  });
  await until(() => codes.length === 8);
  assert.deepEqual(codes, Array(8).fill("BUSY"));
  await gw.ok("list_tabs");
  await tab.evaluate(() => document.body.append("released"));
  await Promise.all(flood);
  assert.equal(codes.filter((code) => code === "ok").length, 32);
  await tab.close();
});

test("idle and slow connections cannot lock a client out", async () => {
  const sockets = [];
  for (let index = 0; index < 300; index++) {
    const socket = net.connect(gw.port, "127.0.0.1").on("error", () => {});
    await once(socket, "connect");
    if (index % 2) socket.write("POST /mcp HTTP/1.1\r\nHost: 127.");
    sockets.push(socket.resume());
  }
  assert.equal((await send({})).status, 200);
  await until(() => sockets.filter((socket) => socket.closed).length >= 100);
  for (const socket of sockets) socket.destroy();
});

test("a call that is cancelled before it acts never acts", async () => {
  let release;
  sites.page(
    "http://queue.test/",
    `<a href="/slow">Slow</a><button onclick="fetch('/clicked')">Go</button>`,
  );
  const { tabId, close } = await gw.open("http://queue.test/");
  sites.route("http://queue.test/slow", (_, response) => {
    release = () => response.writeHead(204).end();
  });
  // The first action holds the tab's turn for as long as its navigation hangs.
  const first = gw.call("click", { tabId, target: "Slow" });
  await until(() => release);

  const go = (id) => rpc("click", { tabId, target: "Go" }, id);
  const hangUp = new AbortController();
  const dropped = send({ body: go(7), signal: hangUp.signal }).catch((error) => error.name);
  let answer;
  void send({ body: go(8) }).then((response) => (answer = response.json.result));
  const cancel = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 8 } };
  await until(async () => (await send({ body: JSON.stringify(cancel) })) && answer);
  assert.equal(answer.structuredContent.error.details.acted, "no");
  hangUp.abort();
  assert.equal(await dropped, "AbortError");
  await gw.ok("browser_status");

  release();
  await first;
  await gw.ok("hover", { tabId, target: "Go" });
  assert.ok(!sites.requests.some(({ url }) => url.endsWith("/clicked")));
  await close();
});

test("clients that reuse one request id each get their own answer", async () => {
  const ask = async (query) => {
    const { json } = await send({ body: rpc("search_tabs", { query }, 0) });
    return json.result.structuredContent.query;
  };
  const queries = Array.from({ length: 20 }, (_, index) => `query ${index}`);
  assert.deepEqual(await Promise.all(queries.map(ask)), queries);
});

test("the rate limit and allow_anonymous follow an edit of the config", async () => {
  const file = path.join(gw.home, "config.toml");
  const original = fs.readFileSync(file, "utf8");
  const reconfigure = async (text) => {
    const { pid } = await gw.connected();
    fs.writeFileSync(file, text);
    await until(async () => (await gw.connected()).pid !== pid);
  };
  await reconfigure(`${original}allow_anonymous = true\ncalls_per_second = 1\n`);
  const answers = await Promise.all(Array.from({ length: 10 }, () => send({ headers: {} })));
  const codes = new Set(answers.map(({ json }) => json.result.structuredContent.error?.code));
  assert.deepEqual(codes, new Set([undefined, "BUSY"]));
  assert.equal((await send({ headers: { "x-gateway-token": "wrong" } })).status, 401);
  await reconfigure(original);
  assert.equal((await send({ headers: {} })).status, 401);
});
