// A guard affects only its own client's step. Other clients cannot use its allowances, and the
// user's own browsing goes on as if it were not there.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { withInput } from "./support/approvals.mjs";
import { OPEN, scratchDir, startGateway, startSites, until } from "./support/index.mjs";
import { guardsEnded, ruleCount } from "./support/worker.mjs";

const POLICY = `${OPEN}
forbid (principal == Client::"other", action == Action::"open", resource in Domain::"private.test");
forbid (principal, action == Action::"open", resource in Domain::"sign-in.test");`;
const OTHER = { client: "other" };

let sites, gw, downloads;
let serial = 0;
before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: POLICY });
  downloads = scratchDir();
  await gw.cdp.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: downloads });
  await gw.client("other");
});
after(() => Promise.all([gw?.close(), sites?.close()]));
afterEach(async () => {
  const worker = await gw.worker();
  await worker.evaluate(async () => {
    const [, ...opened] = await chrome.tabs.query({});
    await chrome.tabs.remove(opened.map(({ id }) => id));
  });
  await guardsEnded(gw);
});

// HTTPS, because only an HTTPS page's request loses its Referer at the checkpoint.
const unique = (host) => `https://${host}/${++serial}/`;
const received = (url) => sites.requests.filter((request) => request.url === url);
const show = (host, html) => gw.open(sites.page(unique(host), html));
const click = ({ tabId }, target, options) => gw.ok("click", { tabId, target }, options);

/** An `onclick` attribute that keeps the page navigating to nowhere, so that its guard never ends. */
function keepGuard(host) {
  const nowhere = sites.route(unique(host), (_request, response) =>
    response.writeHead(204, { "content-type": "text/html" }).end(),
  );
  return `onclick="setInterval(() => (location = '${nowhere}'), 1000)"`;
}

async function guardedTab(host, html = "") {
  const tab = await show(host, `<button ${keepGuard(host)}>Go</button>${html}`);
  await click(tab, "Go");
  return tab;
}

/** The call reports the stop, unless the page was slower than the reply. */
async function clickIsStopped({ tabId }, target) {
  const { error, tab } = (await gw.call("click", { tabId, target }, OTHER)).structuredContent;
  if (error) return assert.equal(error.code, "NAVIGATION_STOPPED");
  const told = async () => (await gw.ok("read_tab", { tabId }, OTHER)).tab.stoppedNavigation;
  await until(() => tab.stoppedNavigation ?? told(), { timeout: 10_000 });
}

const rewritten = (to, target) =>
  `<a href="/" target="${target}" onclick="this.href = '${to}'">Go</a>`;

for (const [name, host, html] of [
  ["the same site", "app.test", (link) => link],
  ["a subdomain", "sub.app.test", (link) => link],
  [
    "another site that embeds the first",
    "blog.test",
    (link) => `<iframe src="${sites.page(unique("app.test"), link)}"></iframe>`,
  ],
]) {
  test(`a new tab from ${name} cannot use another client's allowance`, async () => {
    const to = sites.page(unique("private.test"), "Private");
    const link = `<a target="_blank" href="${to}" ${keepGuard("app.test")}>Go</a>`;
    const first = await show("app.test", link);
    const second = await show(host, html(rewritten(to, "_blank")));
    await click(first, "Go");
    assert.equal(received(to).length, 1);
    await clickIsStopped(second, "Go");
    assert.equal(received(to).length, 1);
  });
}

test("a link aimed at a tab that another client guards cannot use that client's allowance", async () => {
  const to = sites.route(unique("private.test"), (_request, response) =>
    response.writeHead(204, { "content-type": "text/html" }).end(),
  );
  const child = sites.page(unique("app.test"), `<a href="${to}" ${keepGuard("app.test")}>Go</a>`);
  const parent = await show(
    "app.test",
    `<a href="${child}" target="named">Open</a> ${rewritten(to, "named")}`,
  );
  const [opened] = (await click(parent, "Open")).result.openedTabs;
  await click(opened, "Go");
  assert.equal(received(to).length, 1);
  await clickIsStopped(parent, "Go");
  assert.equal(received(to).length, 1);
});

test("a client's new tab still opens while another client, who may not open it, has a guard", async () => {
  const to = sites.page(unique("private.test"), "<title>Private</title>");
  const first = await show("app.test", `<a target="_blank" href="${to}">Go</a>`);
  await click(await show("app.test", `<button ${keepGuard("app.test")}>Go</button>`), "Go", OTHER);
  assert.equal((await click(first, "Go")).result.openedTabs[0].title, "Private");
  assert.equal(received(to).length, 1);
});

for (const [name, host] of [
  ["another site", "mail.test"],
  ["a subdomain of the guarded site", "mail.app.test"],
]) {
  test(`a link that the user opens from ${name} keeps its Referer`, async () => {
    const to = sites.page(unique("sign-in.test"), "Sign in");
    await guardedTab("app.test");
    const mine = await show(host, `<a target="_blank" href="${to}">Sign in</a>`);
    await withInput(mine).click("a");
    const [{ headers }] = await until(() => received(to).length > 0 && received(to));
    assert.equal(headers.referer, `https://${host}/`);
    assert.notEqual(await ruleCount(gw), 0);
  });
}

test("a link that the user opens from an embedded frame keeps its Referer", async () => {
  const to = sites.page(unique("sign-in.test"), "Sign in");
  const link = `<a target="_blank" href="${to}" style="position: fixed; inset: 0">Sign in</a>`;
  const widget = sites.page(unique("widget.mail.test"), link);
  const mine = await show("www.mail.test", `<iframe src="${widget}"></iframe>`);
  await guardedTab("app.test");
  await mine.send("Page.bringToFront");
  await withInput(mine).click("iframe");
  await until(() => received(to).length > 0);
  assert.equal(received(to)[0].headers.referer, "https://widget.mail.test/");
});

test("a link that the user opens from the guarded site itself arrives, once", async () => {
  const to = sites.page(unique("sign-in.test"), "Sign in");
  await guardedTab("app.test");
  const mine = await show("app.test", `<a target="_blank" href="${to}">Sign in</a>`);
  await withInput(mine).click("a");
  const arrived = await gw.attach(to);
  await until(() => arrived.evaluate(() => document.body?.textContent === "Sign in"));
  assert.equal(received(to).length, 1);
});

test("a guarded page's frame is stopped although the user has its site open", async () => {
  const to = unique("sign-in.test");
  await show("widget.test", "Mine");
  const widget = sites.page(
    unique("widget.test"),
    `<a href="/">Wait</a>${rewritten(to, "_blank")}`,
  );
  const tab = await show(
    "app.test",
    `<iframe src="${widget}"></iframe><button ${keepGuard("app.test")}>Start</button>`,
  );
  await click(tab, "Start");
  const { targetId } = (await gw.cdp.targets()).find(({ url }) => url === widget);
  const { sessionId } = await gw.cdp.send("Target.attachToTarget", { targetId, flatten: true });
  // The user gesture gets it past the popup blocker.
  const script = { expression: "document.links[1].click()", userGesture: true };
  await gw.cdp.send("Runtime.evaluate", script, sessionId);
  await until(async () => (await gw.ok("read_tab", { tabId: tab.tabId })).tab.stoppedNavigation);
  assert.deepEqual(received(to), []);
});

for (const host of ["mail.test", "app.test"]) {
  test(`a download that the user opens in a new tab from ${host} is saved`, async () => {
    const name = `${host}.txt`;
    const file = sites.route(unique(host), (_request, response) =>
      response
        .writeHead(200, { "content-disposition": `attachment; filename=${name}` })
        .end("Mine"),
    );
    await guardedTab("app.test");
    const mine = await show(host, `<a target="_blank" href="${file}">Export</a>`);
    await withInput(mine).click("a");
    await until(() => fs.readFileSync(path.join(downloads, name), "utf8") === "Mine");
    assert.notEqual(await ruleCount(gw), 0);
  });
}

test("a client owns the tabs that its own tab opens", async () => {
  const child = sites.page(unique("app.test"), "Child");
  const url = sites.page(unique("app.test"), `<a target="_blank" href="${child}">Go</a>`);
  await gw.writePolicy(
    "own.cedar",
    `@id("own") forbid (principal, action == Action::"close", resource) unless { context.ownTab };`,
  );
  const { tabId } = (await gw.ok("new_tab", { url })).tab;
  const [tab] = (await gw.ok("click", { tabId, target: "Go" })).result.openedTabs;
  const foreign = await gw.fails("close_tab", { tabId: tab.tabId }, { client: "other" });
  assert.equal(foreign.code, "POLICY_DENIED");
  await gw.ok("close_tab", { tabId: tab.tabId });
  await gw.writePolicy("own.cedar", null);
});
