// The toolbar popup, under the default policy, operated with real input.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { answering, nextPrompt, openPopup, requestFrom } from "./support/approvals.mjs";
import { startBrowser, startGateway, startSites, until } from "./support/index.mjs";
import { badge } from "./support/worker.mjs";

let sites, gw;

before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites });
});
after(async () => {
  await gw?.close();
  await sites?.close();
});

async function opened(host) {
  const tab = await gw.open(sites.page(`http://${host}/`, "<p>Text</p><button>Go</button>"));
  return { ...tab, go: { tabId: tab.tabId, target: "Go" } };
}

const badgeShows = (browser, text) => until(async () => (await badge(browser)) === text);

test("it shows the endpoint, what is allowed on this site, and recent calls", async () => {
  const { tabId } = await opened("news.test");
  await gw.ok("read_tab", { tabId });
  const popup = await openPopup(gw);
  await popup.shows(new RegExp(`Ready\\s+Serving http://127.0.0.1:${gw.port}/mcp`), "#chain");
  await popup.shows(/news\.test[^]*Read: allowed\s+Interact: asks\s+Open: asks/, "#site");
  await popup.shows(/read_tab http:\/\/news\.test\s+test · .* ago\s+allowed/, "#recent");
});

test("Allow lets the client act on the site, and Block hides it", async () => {
  const tab = await opened("shop.test");
  const popup = await openPopup(gw);
  await popup.click("#allow");
  await popup.shows(/Interact: allowed/);
  await gw.ok("click", tab.go);
  await popup.click("#block");
  await popup.shows(/Read: blocked/);
  assert.equal((await gw.fails("read_tab", { tabId: tab.tabId })).code, "TAB_NOT_FOUND");
});

for (const choice of ["hour", "always"]) {
  test(`a grant made with "${choice}" is listed, and revoking it asks again`, async () => {
    const tab = await opened(`${choice}.test`);
    await answering(gw, choice, gw.ok("click", tab.go));
    const popup = await openPopup(gw);
    await popup.click("#grants summary");
    await popup.shows(new RegExp(`${choice}\\.test`), "#grants");
    await popup.click("#grant-list button");
    await popup.shows(/Nothing is remembered/);
    const { prompts } = await answering(gw, "deny", gw.fails("click", tab.go));
    assert.equal(prompts.length, 1);
  });
}

test("it lists the sites that were read, and clears them", async () => {
  const { tabId } = await opened("diary.test");
  await gw.ok("read_tab", { tabId });
  const popup = await openPopup(gw);
  await popup.click("#reads summary");
  await popup.shows(/diary\.test/, "#reads");
  await popup.click("#forget");
  await popup.shows(/None/, "#reads");
});

test("it brings back an approval window that the user closed", async () => {
  const tab = await opened("later.test");
  const clicking = gw.ok("click", tab.go);
  await (await nextPrompt(gw)).close();
  const popup = await openPopup(gw);
  await popup.shows(/Review 1 waiting request/);
  // The popup closes as the window takes the focus.
  await popup.click("#review").catch(() => {});
  await answering(gw, "once", clicking);
});

test("a policy error is shown with its place, and marks the badge until it is mended", async () => {
  await gw.writePolicy("broken.cedar", "\n\npermit (");
  const popup = await openPopup(gw);
  await popup.shows(/broken\.cedar:3/, "#chain");
  await badgeShows(gw, "!");
  await gw.writePolicy("broken.cedar", null);
  await popup.shows(/Ready/, "#chain");
  await badgeShows(gw, "");
});

test("the profile takes a valid name and refuses another", async () => {
  const popup = await openPopup(gw);
  const rename = async (text) => {
    await popup.evaluate(() => document.querySelector("#profile").select());
    await popup.send("Input.insertText", { text });
    await popup.press("Enter");
  };
  await rename("My Work!");
  await popup.shows(/lower-case letters/, "#note");
  assert.equal((await gw.connected()).browsers[0].profile, "default");
  await rename("work");
  await until(async () => (await gw.connected()).browsers[0].profile === "work");
});

test("pause, set by keyboard, stops every call and survives a restart", async () => {
  const { tabId } = await opened("paused.test");
  const popup = await openPopup(gw);
  await popup.shows(/Ready/, "#chain");
  await until(async () => {
    await popup.press("Tab");
    return popup.evaluate(() => document.activeElement.id === "pause");
  });
  await popup.press(" ");
  await popup.shows(/Paused/, "#chain");
  assert.equal((await gw.fails("read_tab", { tabId })).code, "PAUSED");
  assert.equal((await gw.ok("browser_status")).writeEnabled, false);

  await gw.browser.quit();
  await gw.restartBrowser();
  await badgeShows(gw, "off");
  assert.equal((await gw.fails("list_tabs")).code, "PAUSED");
  await (await openPopup(gw)).click("#pause");
  await badgeShows(gw, "");
  await gw.ok("list_tabs");
});

test("with no gateway installed, it says so and gives the fix", async (t) => {
  const bare = await startBrowser({ sites });
  t.after(() => bare.close());
  await badgeShows(bare, "!");
  const popup = await openPopup(bare);
  await popup.shows(/not installed for this browser[^]*chrome-browser-mcp setup/, "#chain");
});

test("it cannot answer a prompt, which only the window that shows the question may", async () => {
  const tab = await opened("asking.test");
  const clicking = gw.fails("click", tab.go);
  const prompt = await nextPrompt(gw);
  const popup = await gw.open(`chrome-extension://${gw.extensionId}/popup.html`);
  const answer = await requestFrom(popup, { type: "decide", prompt: prompt.id, choice: "once" });
  assert.equal(answer.type, "refused");
  await popup.close();
  await prompt.answer("deny");
  assert.equal((await clicking).code, "APPROVAL_DECLINED");
});
