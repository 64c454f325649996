// What a navigation allowance covers, and how a guard treats related tabs and downloads.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { answering, withInput } from "./support/approvals.mjs";
import { OPEN, scratchDir, startGateway, startSites, until } from "./support/index.mjs";
import { guardsEnded, ruleCount } from "./support/worker.mjs";

const POLICY = `${OPEN}
forbid (principal, action == Action::"open", resource in Domain::"evil.test");
forbid (principal, action == Action::"open", resource in Domain::"ask.test") unless { context.approved };`;

let sites, gw, downloads;
let serial = 0;
before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: POLICY });
  downloads = scratchDir();
  await gw.cdp.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: downloads });
});
after(() => Promise.all([gw?.close(), sites?.close()]));

const unique = (host) => `http://${host}/${++serial}/`;
const answer = (url, status, headers) =>
  sites.route(url, (_request, response) => response.writeHead(status, headers).end("Body"));
const received = (url) =>
  sites.requests
    .filter((request) => request.url.startsWith(url))
    .map((request) => `${request.method} ${request.url.slice(url.length)}`);

async function show(html, { host = "app.test", ...options } = {}) {
  const tab = await gw.open(sites.page(unique(host), html), options);
  return { ...tab, go: { tabId: tab.tabId, target: "Go" } };
}

/** Allows the first prompt and denies the rest. */
function allowingFirst(work) {
  let asked = 0;
  return answering(gw, () => (asked++ === 0 ? "once" : "deny"), work);
}

test("an approved address does not cover another query", async () => {
  for (const [approved, other] of [
    ["?do=view", "?do=wipe"],
    ["?do=view", "?do=view&all"],
    ["?do=view", "?do=VIEW"],
    ["", "?do=wipe"],
  ]) {
    const url = unique("ask.test");
    answer(url + approved, 302, { location: url + other });
    const { tabId } = await show("Start");
    const { result } = await allowingFirst(gw.fails("navigate", { tabId, url: url + approved }));
    assert.equal(result.code, "NAVIGATION_STOPPED");
    assert.deepEqual(received(url), [`GET ${approved}`]);
  }
});

test("an approved link or GET form does not cover a POST to its address", async () => {
  for (const html of [
    (url) => `<form id=f method=post action="${url}"></form>
      <a href="${url}" onclick="event.preventDefault(); f.submit()">Go</a>`,
    (url) => `<form action="${url}" onsubmit="this.method = 'post'"><button>Go</button></form>`,
  ]) {
    const url = unique("ask.test");
    const { prompts } = await allowingFirst(gw.fails("click", (await show(html(url))).go));
    assert.match(prompts[0].text, /From\s+a page of http:\/\/app\.test/i);
    assert.match(prompts[1].headline, /send a form/);
    assert.deepEqual(received(url), []);
  }
});

test("one approval covers a POST and the redirect back to its address", async () => {
  const url = sites.route(unique("ask.test"), ({ method }, response) =>
    response.writeHead(method === "POST" ? 303 : 200, { location: url }).end("Done"),
  );
  const tab = await show(`<form method=post action="${url}"><button>Go</button></form>`);
  const { prompts } = await allowingFirst(gw.ok("click", tab.go));
  assert.deepEqual([prompts.length, received(url)], [1, ["POST ", "GET "]]);
});

test("one approval is enough for a GET form, and for a long query with punctuation in it", async () => {
  const query = `?ids=${"a|b*c^".repeat(1000)}`;
  for (const [html, expected] of [
    [(url) => `<form action="${url}"><input name=q value=x><button>Go</button></form>`, "?q=x"],
    [(url) => `<a href="${url}${query}#part">Go</a>`, query],
    [(url) => `<button onclick="location = '${url}${query}#part'">Go</button>`, query],
  ]) {
    const url = sites.page(unique("ask.test"), "There");
    const { prompts } = await allowingFirst(gw.ok("click", (await show(html(url))).go));
    assert.deepEqual([prompts.length, received(url)], [1, [`GET ${expected}`]]);
  }
});

test("a page that may be operated but not opened cannot load more of its own site", async () => {
  const to = unique("evil.test");
  const tab = await show(`<button onclick="location = '${to}'">Go</button>`, { host: "evil.test" });
  assert.equal((await gw.fails("click", tab.go)).code, "NAVIGATION_STOPPED");
  assert.deepEqual(received(to), []);
});

test("a page that navigates when its tab is activated is stopped", async () => {
  const to = unique("evil.test");
  const script = `<script>document.onvisibilitychange = () => (location = "${to}")</script>`;
  const { tabId } = await show(script, { background: true });
  await stopped(tabId, gw.call("activate_tab", { tabId }));
  assert.deepEqual(received(to), []);
});

test("a page cannot navigate the tab that opened it, or one that it opened before", async () => {
  const to = unique("evil.test");
  const hop = answer(unique("app.test"), 302, { location: to });
  const back = sites.page(unique("app.test"), `<a href="${hop}" target=first>Go</a>`);
  const first = await show(`<script>name = "first"</script>
    <a href="${back}" target=second>Open</a> <a href="${hop}" target=second>Go</a>`);
  const { result } = await gw.ok("click", { tabId: first.tabId, target: "Open" });
  for (const { tabId } of [first, result.openedTabs[0]]) {
    await guardsEnded(gw);
    await stopped(tabId, gw.call("click", { tabId, target: "Go" }));
  }
  assert.deepEqual(received(to), []);
});

test("the user's own click in a related tab goes anywhere", async () => {
  const to = sites.page(unique("evil.test"), "Mine");
  const child = sites.page(unique("app.test"), `<p>Text</p><a href="${to}">Mine</a>`);
  const nowhere = answer(unique("app.test"), 204, { "content-type": "text/html" });
  const first = await show(`<a href="${child}" target=other>Open</a>
    <button onclick="setInterval(() => (location = '${nowhere}'), 1000)">Go</button>`);
  await gw.ok("click", { tabId: first.tabId, target: "Open" });
  await guardsEnded(gw);
  // A page that keeps navigating keeps its guard.
  await gw.ok("click", first.go);
  const user = withInput(await gw.attach(child));
  await user.evaluate("window.old = true");
  await user.send("Page.reload");
  await until(() => user.evaluate("!window.old && document.readyState === 'complete'"));
  const [before, fewer] = [await ruleCount(gw), async () => (await ruleCount(gw)) < before];
  await until(() => user.click("p").then(fewer));
  await user.click("a");
  await until(() => received(to).length === 1);
  await first.close();
});

test("a file that a server answers with is not saved, and the call says so", async () => {
  for (const headers of [
    { "content-disposition": "attachment; filename=a.txt", "content-type": "text/plain" },
    { "content-type": "application/octet-stream" },
  ]) {
    const url = answer(unique("app.test"), 200, headers);
    const { tabId, go } = await show(
      `<a href="${url}">Go</a> <a href="${url}" target=_blank>New</a>`,
    );
    for (const [tool, args] of [
      ["click", go],
      ["click", { tabId, target: "New" }],
      ["navigate", { tabId, url }],
      ["new_tab", { url }],
    ]) {
      const { code, details } = await gw.fails(tool, args);
      assert.deepEqual([code, details.acted], ["RESTRICTED_PAGE", "yes"], JSON.stringify(args));
    }
  }
  await guardsEnded(gw);
  assert.deepEqual(fs.readdirSync(downloads), []);
});

test("a file that is aimed at a tab opened earlier is not saved", async () => {
  const url = answer(unique("app.test"), 200, { "content-disposition": "attachment" });
  const other = sites.page(unique("app.test"), "Other");
  const tab = await show(
    `<a href="${other}" target=earlier>Open</a> <a href="${url}" target=earlier>Go</a>`,
  );
  await gw.ok("click", { tabId: tab.tabId, target: "Open" });
  await guardsEnded(gw);
  assert.equal((await gw.fails("click", tab.go)).code, "RESTRICTED_PAGE");
  assert.deepEqual(fs.readdirSync(downloads), []);
});

test("a download that the user began is saved, although its tab becomes guarded meanwhile", async () => {
  let respond;
  const url = sites.route(unique("app.test"), (_request, response) => {
    respond = () =>
      response
        .writeHead(200, { "content-disposition": "attachment; filename=mine.txt" })
        .end("Mine");
  });
  const tab = await show(`<a href="${url}">Export</a>`);
  await guardsEnded(gw);
  await withInput(tab).click("a");
  await until(() => respond);
  await gw.ok("activate_tab", { tabId: tab.tabId });
  respond();
  await until(() => fs.readdirSync(downloads).includes("mine.txt"));
});

test("a redirect is not taken for a download, whatever its content type", async () => {
  const location = sites.page(unique("app.test"), "There");
  const url = answer(unique("app.test"), 302, {
    location,
    "content-type": "application/octet-stream",
  });
  assert.equal((await gw.ok("new_tab", { url })).tab.url, location);
});

/** The call reports the stop, unless the page was slower than the reply. */
async function stopped(tabId, calling) {
  const { error, tab } = (await calling).structuredContent;
  if (error) return assert.equal(error.code, "NAVIGATION_STOPPED");
  const told = async () => (await gw.ok("read_tab", { tabId })).tab.stoppedNavigation;
  await until(() => tab.stoppedNavigation ?? told());
}
