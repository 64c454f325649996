// A page can make its URL longer than the largest message that Chrome takes from the host.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { OPEN, startGateway, startSites } from "./support/index.mjs";

let sites, gw;
before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: OPEN });
});
after(() => Promise.all([gw?.close(), sites?.close()]));

async function openLong() {
  const html = `<button onclick="this.textContent = 'Done'">Go</button>`;
  // Chrome takes many seconds to draw such a URL in its address bar.
  const tab = await gw.open(sites.page("http://long.test/", html), { background: true });
  await tab.evaluate(() => history.pushState(0, "", `?${"a".repeat(1_200_000)}`));
  return tab.tabId;
}

test("a page with a URL of over 1 MiB is read, used and closed", async () => {
  const tabId = await openLong();
  await gw.ok("click", { tabId, target: "Go" });
  assert.match((await gw.ok("read_tab", { tabId })).page.text, /Done/);
  await gw.ok("close_tab", { tabId });
  assert.equal((await gw.fails("read_tab", { tabId })).code, "TAB_NOT_FOUND");
});

test("such a page can be left", async () => {
  const url = sites.page("http://short.test/", "<title>Short</title>");
  assert.equal((await gw.ok("navigate", { tabId: await openLong(), url })).tab.url, url);
});
