// A busy profile: every tab gets an answer or a specific refusal, and none stalls another.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { OPEN, startGateway, startSites, until } from "./support/index.mjs";
import { countChildFrameInjections, delayInjection, discard } from "./support/worker.mjs";

const COUNTER = `<title>Counter</title><p>Some text</p><input aria-label="Note">
  <button onclick="this.dataset.clicks++" data-clicks="0">Count</button>`;

let sites, gw;
let pages = 0;

before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: OPEN });
});
after(async () => {
  await gw?.close();
  await sites?.close();
});

/** Each on a site of its own, and so in a process of its own. */
const fresh = (html = COUNTER) => sites.page(`http://site${++pages}.test/`, html);
const clicks = (tab) => tab.evaluate(() => Number(document.querySelector("button").dataset.clicks));
const listed = async (tabId) => (await gw.ok("list_tabs")).tabs.find((tab) => tab.tabId === tabId);

async function unavailable(tool, args, reason) {
  const started = Date.now();
  const error = await gw.fails(tool, args);
  assert.deepEqual([error.code, error.details.reason], ["TAB_UNAVAILABLE", reason]);
  assert.ok(Date.now() - started < 5000, `the answer took ${Date.now() - started} ms`);
  return error;
}

async function readsAsFailed(tabId) {
  const { page } = await gw.ok("read_tab", { tabId });
  assert.equal(page.text, "");
  assert.match(page.note, /failed to load/);
}

async function openDialog(tab) {
  await tab.send("Page.enable");
  const opened = once(gw.cdp, "Page.javascriptDialogOpening");
  await tab.evaluate(() => void setTimeout(() => alert("Wait")));
  await opened;
  return () => tab.send("Page.handleJavaScriptDialog", { accept: true });
}

test("a background tab is read and operated without being activated", async () => {
  const front = await gw.open(fresh());
  const back = await gw.open(fresh(), { background: true });
  assert.match((await gw.ok("read_tab", { tabId: back.tabId })).page.text, /Some text/);
  await gw.ok("click", { tabId: back.tabId, target: "Count" });
  assert.equal(await clicks(back), 1);
  assert.equal((await gw.ok("get_active_tab")).tab.tabId, front.tabId);
});

test("a tab behind a dialog is refused in time, while other tabs are served", async () => {
  const other = await gw.open(fresh());
  const tab = await gw.open(fresh());
  const dismiss = await openDialog(tab);
  const order = [];
  await Promise.all([
    unavailable("read_tab", { tabId: tab.tabId }, "blocked").then(() => order.push("blocked")),
    gw.ok("click", { tabId: other.tabId, target: "Count" }).then(() => order.push("other")),
  ]);
  assert.deepEqual(order, ["other", "blocked"]);
  await dismiss();
  await gw.ok("read_tab", { tabId: tab.tabId });
});

test("an action that timed out behind a dialog does not run when the dialog closes", async () => {
  const tab = await gw.open(fresh());
  const injection = await delayInjection(gw, '"type":"act"');
  const clicking = gw.fails("click", { tabId: tab.tabId, target: "Count" });
  await injection.reached();
  const dismiss = await openDialog(tab);
  await injection.release();
  assert.equal((await clicking).code, "TAB_UNAVAILABLE");
  await dismiss();
  // Injections run in order, so the late click has had its turn once this is answered.
  await gw.ok("read_tab", { tabId: tab.tabId });
  assert.equal(await clicks(tab), 0);
});

test("a click that opens a dialog is reported as possibly done", async () => {
  const tab = await gw.open(fresh(`<button onclick="confirm('Sure?')">Go</button>`));
  const error = await unavailable("click", { tabId: tab.tabId, target: "Go" }, "blocked");
  assert.equal(error.details.acted, "unknown");
  await gw.ok("close_tab", { tabId: tab.tabId });
});

test("a frozen tab is refused, and is not clicked when it thaws", async () => {
  const tab = await gw.open(fresh(), { background: true });
  await tab.send("Page.setWebLifecycleState", { state: "frozen" });
  await unavailable("read_tab", { tabId: tab.tabId }, "frozen");
  const error = await unavailable("click", { tabId: tab.tabId, target: "Count" }, "frozen");
  assert.equal(error.details.acted, "no");
  await tab.send("Page.setWebLifecycleState", { state: "active" });
  await gw.ok("read_tab", { tabId: tab.tabId });
  assert.equal(await clicks(tab), 0);
});

test("a discarded tab keeps its id, and is reloaded only with wake, in the background", async () => {
  const url = fresh(`<main style="position: fixed; inset: 0; overflow: auto">${COUNTER}</main>`);
  const asleep = await gw.open(url, { background: true });
  const { tabId } = asleep;
  await discard(gw, asleep, url);
  const loads = () => sites.requests.filter((request) => request.url === url).length;

  assert.equal((await listed(tabId)).discarded, true);
  await unavailable("read_tab", { tabId }, "discarded");
  assert.equal(loads(), 1);
  const { tab, page } = await gw.ok("read_tab", { tabId, wake: true });
  assert.match(page.text, /Some text/);
  assert.deepEqual([tab.tabId, tab.active, loads()], [tabId, false, 2]);

  await unavailable("click", { tabId, target: "Count" }, "background");
  await gw.ok("activate_tab", { tabId });
  await until(() => gw.ok("click", { tabId, target: "Count" }));
});

test("a crashed tab is reported as crashed, and a reload restores it", async () => {
  const tab = await gw.open(fresh(), { background: true });
  tab.send("Page.crash").catch(() => {});
  await until(async () => (await listed(tab.tabId)).status === "unloaded");
  await unavailable("read_tab", { tabId: tab.tabId }, "crashed");
  await gw.ok("navigate_history", { tabId: tab.tabId, to: "reload" });
  assert.match((await gw.ok("read_tab", { tabId: tab.tabId })).page.text, /Some text/);
});

test("a tab whose server has not answered yet is refused as loading", async () => {
  const url = sites.route("http://silent.test/", () => {});
  await gw.browser.open(url, { background: true, wait: false });
  const find = async () => (await gw.ok("list_tabs")).tabs.find((tab) => tab.url === url);
  await unavailable("read_tab", { tabId: (await until(find)).tabId }, "loading");
});

for (const status of [204, 205]) {
  test(`a tab opened on a ${status} is not reported as loading, and can be used again`, async () => {
    const url = sites.route(`http://empty.test/${status}`, (_request, response) =>
      response.writeHead(status, { "content-type": "text/html" }).end(),
    );
    const { tab, loading, loadError } = await gw.ok("new_tab", { url });
    const { tabId } = tab;
    assert.deepEqual([loading, loadError], [undefined, "net::ERR_ABORTED"]);
    await until(async () => (await listed(tabId)).status === "complete");
    await readsAsFailed(tabId);
    await unavailable("click", { tabId, target: "Count" }, "error_page");
    await gw.ok("navigate", { tabId, url: fresh() });
    assert.match((await gw.ok("read_tab", { tabId })).page.text, /Some text/);
  });
}

test("a tab that a link opened on a 204 is not reported as loading, and can be closed", async () => {
  const url = sites.route("http://empty.test/linked", (_request, response) =>
    response.writeHead(204, { "content-type": "text/html" }).end(),
  );
  const opener = await gw.open(fresh(`<a target="_blank" href="${url}">Go</a>`));
  const { result } = await gw.ok("click", { tabId: opener.tabId, target: "Go" });
  const [{ tabId }] = result.openedTabs;
  await until(async () => (await listed(tabId)).status === "complete");
  await readsAsFailed(tabId);
  await gw.ok("close_tab", { tabId });
});

test("a tab that first got a 204 shows its page after a reload", async () => {
  const url = sites.route("http://empty.test/later", (_request, response) =>
    response.writeHead(204, { "content-type": "text/html" }).end(),
  );
  const { tabId } = (await gw.ok("new_tab", { url })).tab;
  await until(async () => (await listed(tabId)).status === "complete");
  sites.page(url, "Ready now");
  await gw.ok("navigate_history", { tabId, to: "reload" });
  assert.match((await gw.ok("read_tab", { tabId })).page.text, /Ready now/);
});

test("a hung frame is withheld, gets no more scripts, and is read again once it answers", async () => {
  const names = ["One", "Two", "Three", "Four", "Five", "Six"];
  let respond;
  const blocker = sites.route("http://hung.test/blocker", (_request, response) => {
    respond = () => response.end();
  });
  const inner = sites.page(
    "http://hung.test/",
    `Inner text<script>onmessage = () => {
      const request = new XMLHttpRequest();
      request.open("GET", "${blocker}", false);
      request.send();
    }</script>`,
  );
  const inputs = names.map((name) => `<input aria-label="${name}">`).join("");
  const tab = await gw.open(fresh(`${inputs}<iframe src="${inner}"></iframe>`));
  const { tabId } = tab;
  await tab.evaluate(() => frames[0].postMessage("hang", "*"));
  await until(() => respond);

  const injections = await countChildFrameInjections(gw);
  await gw.ok("fill_form", { tabId, fields: names.map((target) => ({ target, value: target })) });
  const values = () => [...document.querySelectorAll("input")].map(({ value }) => value);
  assert.deepEqual(await tab.evaluate(values), names);
  const { page, security } = await gw.ok("read_tab", { tabId });
  assert.match(page.text, /\[FRAME withheld\]/);
  assert.equal(security.withheldFrames, 1);
  // Each injection into the frame is one wait for it.
  assert.equal(await injections.stop(), 1);

  respond();
  await gw.ok("wait_for", { tabId, text: "Inner text" });
});

test("a page that never finishes loading is reported as loading, and can be read", async () => {
  const url = sites.route("http://endless.test/", (_request, response) => {
    response.writeHead(200, { "content-type": "text/html" });
    response.write(`<p>The first part</p>${"<p>More".repeat(300)}`);
  });
  const opened = await gw.ok("new_tab", { url });
  assert.equal(opened.loading, true);
  assert.match((await gw.ok("read_tab", { tabId: opened.tab.tabId })).page.text, /The first part/);
  const gone = { tabId: opened.tab.tabId, textGone: "The last part", timeoutMs: 500 };
  assert.equal((await gw.fails("wait_for", gone)).code, "TIMEOUT");
});

test("a navigation returns once the DOM is ready, without waiting for images", async () => {
  sites.route("http://images.test/slow.png", () => {});
  const url = sites.page("http://images.test/", `<title>Here</title><img src="slow.png">`);
  const { tabId } = await gw.open(fresh());
  const arrived = await gw.ok("navigate", { tabId, url });
  assert.deepEqual([arrived.tab.title, arrived.loading], ["Here", undefined]);
});

test("a wait in a background tab ends when the text appears", async () => {
  const tab = await gw.open(fresh(), { background: true });
  const injection = await delayInjection(gw, '"type":"changed"');
  const waiting = gw.ok("wait_for", { tabId: tab.tabId, text: "Arrived", timeoutMs: 20_000 });
  await injection.reached();
  await injection.release();
  await tab.evaluate(() => document.body.append("Arrived"));
  await waiting;
  const never = await gw.fails("wait_for", { tabId: tab.tabId, text: "Never", timeoutMs: 300 });
  assert.equal(never.code, "TIMEOUT");
});

test("an action waits for the one before it on the same tab", async () => {
  const tab = await gw.open(fresh());
  const { tabId } = tab;
  const injection = await delayInjection(gw, '"text":"first"');
  const first = gw.ok("type", { tabId, target: "Note", text: "first" });
  await injection.reached();
  const second = gw.ok("type", { tabId, target: "Note", text: "second" });
  await gw.ok("read_tab", { tabId });
  await injection.release();
  await Promise.all([first, second]);
  assert.equal(await tab.evaluate(() => document.querySelector("input").value), "second");
});

test("a click reports what followed from it", async () => {
  const next = fresh("<title>Next</title>");
  const url = fresh(`<button>Nothing</button><a href="${next}">Leave</a>
    <a href="${next}" target="_blank">Open</a><button onclick="window.close()">Close</button>
    <button onclick="history.pushState(null, '', '/route')">Route</button>`);
  const click = async (target) => {
    const { tabId } = (await gw.ok("new_tab", { url })).tab;
    return gw.ok("click", { tabId, target });
  };
  const left = await click("Leave");
  assert.deepEqual([left.result.observed, left.tab.title], ["navigated", "Next"]);
  const routed = await click("Route");
  assert.deepEqual([routed.result.observed, routed.tab.url], ["navigated", `${url}route`]);
  const { result } = await click("Open");
  assert.deepEqual([result.observed, result.openedTabs[0].title], ["opened_tab", "Next"]);
  assert.equal((await click("Close")).result.observed, "tab_closed");
});

test("history moves go back and forward, and say when there is nowhere to go", async () => {
  const [first, second] = [fresh(), fresh()];
  const { tabId } = (await gw.ok("new_tab", { url: first })).tab;
  await gw.ok("navigate", { tabId, url: second });
  assert.equal((await gw.ok("navigate_history", { tabId, to: "back" })).tab.url, first);
  assert.equal((await gw.ok("navigate_history", { tabId, to: "forward" })).tab.url, second);
  const error = await gw.fails("navigate_history", { tabId, to: "forward" });
  assert.equal(error.details.acted, "no");
});

test("a navigation inside a frame is reported, and going back undoes it", async () => {
  const inner = fresh(`<a href="${fresh("Second")}">Onward</a>`);
  const { tabId } = await gw.open(fresh(`<iframe src="${inner}"></iframe>`));
  assert.equal((await gw.ok("click", { tabId, target: "Onward" })).result.observed, "navigated");
  await gw.ok("navigate_history", { tabId, to: "back" });
  await gw.ok("wait_for", { tabId, text: "Onward" });
});

test("a reply over Chrome's size limit is an error, and the link stays up", async () => {
  const { tabId } = await gw.open(fresh());
  const worker = await gw.worker();
  await worker.evaluate(() => {
    const { getAllFrames } = chrome.webNavigation;
    chrome.webNavigation.getAllFrames = async (details) => {
      chrome.webNavigation.getAllFrames = getAllFrames;
      const [top] = await getAllFrames(details);
      return [{ ...top, url: top.url + "x".repeat(65 * 2 ** 20) }];
    };
  });
  const { pid } = await gw.connected();
  assert.equal((await gw.fails("read_tab", { tabId })).code, "TAB_UNAVAILABLE");
  await until(() => gw.log().includes("larger than Chrome can send"));
  await gw.ok("read_tab", { tabId });
  assert.equal((await gw.connected()).pid, pid);
});
