// `wait_for` on pages that cannot be read whole, and text in another Unicode spelling.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { OPEN, startGateway, startSites, until } from "./support/index.mjs";

const HIDDEN_SITE = `forbid (principal, action, resource in Domain::"private.test");`;

let sites, gw;
before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: OPEN + HIDDEN_SITE });
});
after(() => Promise.all([gw?.close(), sites?.close()]));

test("text in a frame that has stopped answering is not gone", async (t) => {
  // A synchronous request blocks the frame until the server answers it.
  let release;
  sites.route("http://widget.test/block", (_request, response) => (release = () => response.end()));
  t.after(() => release?.());
  sites.page(
    "http://widget.test/",
    `<p>Processing</p><script>onmessage = () => {
      const request = new XMLHttpRequest();
      request.open("GET", "/block", false);
      request.send();
      document.body.textContent = "Finished";
    }</script>`,
  );
  const page = sites.page("http://shop.test/", `<p>Cart</p><iframe src="http://widget.test/">`);
  const { tabId, evaluate } = await gw.open(page);
  await gw.ok("wait_for", { tabId, text: "Processing" });
  await evaluate(() => frames[0].postMessage("block", "*"));
  await until(() => release);

  const error = await gw.fails("wait_for", { tabId, textGone: "Processing", timeoutMs: 500 });
  assert.equal(error.code, "TIMEOUT");
  assert.match(error.message, /did not answer/);
  assert.match((await gw.ok("read_tab", { tabId })).page.note, /did not answer/);

  release();
  await gw.ok("wait_for", { tabId, textGone: "Processing" });
  await gw.ok("wait_for", { tabId, text: "Finished" });
});

test("a wait outlasts a page that is too busy to answer", async (t) => {
  let release;
  sites.route("http://slow.test/block", (_request, response) => (release = () => response.end()));
  t.after(() => release?.());
  const { tabId, evaluate } = await gw.open(sites.page("http://slow.test/", "Starting"));
  await evaluate(() => {
    setTimeout(() => {
      const request = new XMLHttpRequest();
      request.open("GET", "/block", false);
      request.send();
      document.body.textContent = "Ready";
    });
  });
  await until(() => release);

  const waiting = gw.ok("wait_for", { tabId, text: "Ready", timeoutMs: 25_000 });
  assert.equal((await gw.fails("read_tab", { tabId })).details.reason, "blocked");
  release();
  await waiting;
});

test("text in a frame past the limit on frames is not gone", async () => {
  const frames = Array.from({ length: 70 }, (_, n) => `<iframe srcdoc="Part ${n}."></iframe>`);
  const { tabId } = await gw.open(sites.page("http://many.test/", frames.join("")));
  const { page } = await gw.ok("read_tab", { tabId });
  const missing = frames.findIndex((_, n) => !page.text.includes(`Part ${n}.`));
  const textGone = `Part ${missing}.`;
  assert.notEqual(missing, -1);
  assert.equal((await gw.fails("wait_for", { tabId, textGone, timeoutMs: 0 })).code, "TIMEOUT");
});

test("a frame that the policy withholds does not hold up a wait, whatever it shows", async () => {
  sites.page("http://private.test/", "<p>Processing</p>");
  const page = sites.page("http://shop.test/2", `<p>Cart</p><iframe src="http://private.test/">`);
  const { tabId } = await gw.open(page);
  await gw.ok("wait_for", { tabId, textGone: "Processing", timeoutMs: 0 });
});

test("waits and searches match text in any Unicode spelling", async () => {
  const html = "<title>Cafe\u0301 menu…</title><p>Don’t close — saving…</p>";
  const { tabId } = await gw.open(sites.page("http://notes.test/", html));
  const text = "don't close - saving...";
  await gw.ok("wait_for", { tabId, text, timeoutMs: 0 });
  assert.equal(
    (await gw.fails("wait_for", { tabId, textGone: text, timeoutMs: 0 })).code,
    "TIMEOUT",
  );
  assert.equal((await gw.ok("search_tabs", { query: "café menu..." })).count, 1);
});
