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

async function openLong(separator) {
  const html = `<button onclick="this.textContent = 'Done'">Go</button>`;
  const tab = await gw.open(sites.page("http://long.test/", html));
  await tab.evaluate((mark) => history.pushState(0, "", mark + "a".repeat(1_200_000)), separator);
  return tab.tabId;
}

for (const separator of ["#", "?", "/"]) {
  test(`a page with over 1 MiB after "${separator}" in its URL is read, used and closed`, async () => {
    const tabId = await openLong(separator);
    await gw.ok("activate_tab", { tabId });
    await gw.ok("click", { tabId, target: "Go" });
    assert.match((await gw.ok("read_tab", { tabId })).page.text, /Done/);
    await gw.ok("close_tab", { tabId });
    assert.equal((await gw.fails("read_tab", { tabId })).code, "TAB_NOT_FOUND");
  });
}

test("such a page can be left", async () => {
  const url = sites.page("http://short.test/", "<title>Short</title>");
  assert.equal((await gw.ok("navigate", { tabId: await openLong("#"), url })).tab.url, url);
});
