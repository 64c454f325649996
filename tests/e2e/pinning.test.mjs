// A command reaches only the document that it was decided on, and some pages are never reached.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { OPEN, scratchDir, startGateway, startSites, until } from "./support/index.mjs";
import { delayInjection, delayLocation } from "./support/worker.mjs";

// The bank may be opened, or the guard would stop the move that these tests need.
const POLICY = `${OPEN}
@id("no-bank") forbid (principal, action, resource in Domain::"bank.test")
unless { action == Action::"open" };
@id("no-admin") forbid (principal, action, resource in Domain::"shop.test")
when { context.path like "/admin*" };`;

const page = (text) => `<body style="height: 5000px"><p>${text}</p>
  <button onclick="window.clicked = true">Go</button>
  <script>onpageshow = (event) => (window.restored = event.persisted)</script>`;
const SHOP = "http://shop.test/";
const BANK = "http://bank.test/";

let sites, gw;

before(async () => {
  sites = await startSites();
  sites.page(SHOP, page("Shoes"));
  sites.page(BANK, page("Balance of the account"));
  gw = await startGateway({ sites, policy: POLICY });
});
after(async () => {
  await gw?.close();
  await sites?.close();
});

/** Calls the tool, and runs `move` after the decision, just before the command enters the page. */
async function racing(tab, tool, args, marker, move) {
  await gw.ok("find_elements", { tabId: tab.tabId });
  const injection = await delayInjection(gw, marker);
  const calling = gw.call(tool, { tabId: tab.tabId, ...args });
  await injection.reached();
  await move();
  await injection.release();
  return calling;
}

async function userGoes(tab, url) {
  await tab.send("Page.navigate", { url });
  await until(() => tab.evaluate((href) => location.href === href && "restored" in window, url));
}

async function backFromCache(tab) {
  await tab.evaluate(() => history.back());
  await until(() => tab.evaluate(() => location.host === "shop.test" && window.restored), {
    what: "proof that the back/forward cache held the first page",
  });
}

test("a page that moves to a blocked origin after the decision is not read", async () => {
  const tab = await gw.open(SHOP);
  const result = await racing(tab, "read_tab", {}, '"type":"read"', () => userGoes(tab, BANK));
  assert.equal(result.isError, true);
  assert.doesNotMatch(JSON.stringify(result), /Balance|bank\.test/);
  await backFromCache(tab);
});

test("a page that moves to a blocked origin after the decision is not acted on", async () => {
  for (const [tool, args] of [
    ["click", { target: "Go" }],
    ["scroll", { deltaY: 500 }],
  ]) {
    const tab = await gw.open(SHOP);
    const result = await racing(tab, tool, args, '"type":"act"', () => userGoes(tab, BANK));
    assert.equal(result.isError, true);
    assert.deepEqual(await tab.evaluate(() => [Boolean(window.clicked), scrollY]), [false, 0]);
  }
});

test("a page that rewrites its URL to a blocked path after the decision is left alone", async () => {
  for (const [tool, args, marker] of [
    ["read_tab", {}, '"type":"read"'],
    ["click", { target: "Go" }, '"type":"act"'],
  ]) {
    const tab = await gw.open(SHOP);
    const result = await racing(tab, tool, args, marker, () =>
      tab.evaluate(() => {
        history.pushState(null, "", "/admin");
        document.querySelector("p").textContent = "Staff only";
      }),
    );
    assert.equal(result.isError, true);
    assert.doesNotMatch(JSON.stringify(result), /Staff only/);
    assert.equal(await tab.evaluate(() => window.clicked), undefined);
  }
});

test("another document at the same URL is not acted on", async () => {
  for (const [tool, args, known] of [
    ["click", { target: "Go" }, false],
    // No element ties this to the old document, and a read has put the script into the new one.
    ["scroll", { deltaY: 500 }, true],
  ]) {
    const tab = await gw.open(SHOP);
    const result = await racing(tab, tool, args, '"type":"act"', async () => {
      await tab.evaluate(() => (window.old = true));
      await tab.send("Page.reload");
      await until(() => tab.evaluate(() => !window.old && document.readyState === "complete"));
      if (known) await gw.ok("read_tab", { tabId: tab.tabId });
    });
    assert.equal(result.isError, true);
    assert.deepEqual(await tab.evaluate(() => [Boolean(window.clicked), scrollY]), [false, 0]);
  }
});

test("a tab that moves to a blocked origin after the decision is not closed, activated or navigated", async () => {
  for (const [tool, args] of [
    ["close_tab"],
    ["activate_tab"],
    ["navigate", { url: SHOP }],
    ["navigate_history", { to: "reload" }],
  ]) {
    const tab = await gw.open(SHOP);
    const locating = await delayLocation(gw);
    const calling = gw.fails(tool, { tabId: tab.tabId, ...args });
    await locating.reached();
    await userGoes(tab, BANK);
    await locating.release();
    assert.equal((await calling).details.acted, "no", tool);
    assert.equal(await tab.evaluate(() => location.href), BANK);
  }
});

test("a page that its server sandboxed has no origin, and is refused", async () => {
  const url = sites.route("http://shop.test/upload", (_request, response) => {
    response.writeHead(200, { "content-type": "text/html", "content-security-policy": "sandbox" });
    response.end("Anyone's file");
  });
  const { tabId } = await gw.open(url);
  assert.equal((await gw.fails("read_tab", { tabId })).code, "RESTRICTED_PAGE");
});

test("a URL with user info or a text directive, which the page cannot see, is still read", async () => {
  for (const url of [`${SHOP}#:~:text=Shoes`, "http://user:word@shop.test/"]) {
    const { tabId } = await gw.open(url);
    assert.match((await gw.ok("read_tab", { tabId })).page.text, /Shoes/);
  }
});

test("a screenshot is not returned if another tab showed during it", async () => {
  const bank = await gw.open(BANK);
  const tab = await gw.open(SHOP);
  const worker = await gw.worker();
  assert.equal((await gw.call("screenshot", { tabId: tab.tabId })).isError, false);
  await worker.evaluate(async (url) => {
    const { captureVisibleTab } = chrome.tabs;
    const [shop] = await chrome.tabs.query({ active: true });
    const other = (await chrome.tabs.query({ url })).at(-1);
    chrome.tabs.captureVisibleTab = async (...args) => {
      chrome.tabs.captureVisibleTab = captureVisibleTab;
      await chrome.tabs.update(other.id, { active: true });
      const image = await captureVisibleTab(...args);
      await chrome.tabs.update(shop.id, { active: true });
      return image;
    };
  }, BANK);
  const error = await gw.fails("screenshot", { tabId: tab.tabId });
  assert.deepEqual([error.code, error.details.reason], ["TAB_UNAVAILABLE", "background"]);
  await bank.close();
});

test("a screenshot is not returned if the page gained a frame or moved after the decision", async () => {
  const addFrame = (src) =>
    new Promise((onload) => {
      const frame = Object.assign(document.createElement("iframe"), { src, onload });
      document.body.prepend(frame);
    }).then(() => {});
  const visitAdmin = () => ["/admin", "/"].forEach((to) => history.pushState(null, "", to));
  for (const change of [addFrame, visitAdmin]) {
    const tab = await gw.open(SHOP);
    const { isError, structuredContent } = await racing(tab, "screenshot", {}, '"paint"', () =>
      tab.evaluate(change, BANK),
    );
    assert.equal(isError, true, change.name);
    assert.equal(structuredContent.error.code, "TARGET_CHANGED");
  }
});

test("Chrome's own pages, the Web Store and files are refused under any policy", async () => {
  const file = path.join(scratchDir(), "private.html");
  writeFileSync(file, page("Private notes"));
  const store = sites.page("https://chromewebstore.google.com/", page("Store"));
  for (const url of ["chrome://version/", store, pathToFileURL(file).href]) {
    const tab = await gw.open(SHOP);
    const { tabId } = tab;
    assert.equal((await gw.call("navigate", { tabId, url })).isError, true);
    await tab.send("Page.navigate", { url });
    await until(() => tab.evaluate((href) => location.href === href, url));
    assert.equal((await gw.fails("read_tab", { tabId })).code, "RESTRICTED_PAGE");
    assert.equal((await gw.fails("click", { tabId, target: "Go" })).code, "RESTRICTED_PAGE");
    assert.ok(!(await gw.ok("list_tabs")).tabs.some((each) => each.tabId === tabId));
  }
});
