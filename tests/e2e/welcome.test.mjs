// The welcome page. The browser calls itself a headed one here, since a headless one gets no page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { requestFrom, withInput } from "./support/approvals.mjs";
import { createInstallation, startBrowser, startGateway, until } from "./support/index.mjs";

const HEADED = ["--user-agent=Mozilla/5.0 Chrome/150.0.0.0"];

/** Call this once the gateway has connected, which is after the page would have opened. */
async function welcomePages({ cdp }) {
  return (await cdp.targets()).filter(({ url }) => url.endsWith("/welcome.html"));
}

test("it opens on loading, follows the gateway's state, and says what to do next", async (t) => {
  const { userDataDir, url, setup, cli } = await createInstallation();
  const browser = await startBrowser({ userDataDir, args: HEADED });
  t.after(browser.close);
  const page = withInput(await browser.attach("welcome.html"));
  await page.shows(/not installed for this browser[^]*chrome-browser-mcp setup/, "#state");
  await page.shows(
    /press the pin[^]*S\s+Pauses every client[^]*connect CLIENT[^]*tunnel TUNNEL_ID/,
  );
  await setup();
  await page.shows(new RegExp(`Ready\\s+Serving ${url}`), "#state");

  assert.equal((await requestFrom(page, { type: "pause", paused: true })).type, "refused");
  assert.doesNotMatch((await cli("call", "list_tabs")).stdout, /welcome/i);
  await page.click("#shortcuts");
  await browser.attach("chrome://extensions/shortcuts");
});

test("it does not open again when the browser restarts or the extension reloads", async (t) => {
  const gw = await startGateway({ args: HEADED });
  t.after(gw.close);
  await (await gw.attach("welcome.html")).close();
  await gw.browser.quit();
  await gw.restartBrowser();
  assert.deepEqual(await welcomePages(gw), []);

  const { pid } = await gw.connected();
  await (await gw.worker()).evaluate("void setTimeout(() => chrome.runtime.reload())");
  await until(async () => (await gw.connected()).pid !== pid);
  assert.deepEqual(await welcomePages(gw), []);
});

test("it does not open in a headless browser", async (t) => {
  const gw = await startGateway();
  t.after(gw.close);
  assert.deepEqual(await welcomePages(gw), []);
});
