// The toolbar icon's sign of where a client works, and the ways to pause from it.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { denyAll, nextPrompt, openPopup } from "./support/approvals.mjs";
import { OPEN, startGateway, startSites, until } from "./support/index.mjs";
import { asksWhen } from "./support/prompting.mjs";

const POLICY = `${OPEN}${asksWhen("pay", 'e.name == "pay"')}
@id("secret") forbid (principal, action == Action::"read", resource in Domain::"secret.test");`;
const PAGE = "<title>Inbox</title><button>Go</button><button>Pay</button><a href='/?next'>Next</a>";

let sites, gw;
const tabs = [];

before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: POLICY, config: { approval_wait_seconds: 0 } });
});
after(async () => {
  await gw?.close();
  await sites?.close();
});
afterEach(async () => {
  await denyAll(gw);
  await Promise.all(tabs.splice(0).map((tab) => tab.close()));
  await tooltipShows(/: ready$/);
});

const inWorker = async (code, ...args) => (await gw.worker()).evaluate(code, ...args);

async function opened(host, options) {
  const tab = await gw.open(sites.page(`http://${host}/`, PAGE), options);
  tabs.push(tab);
  const idOf = async (url) => (await chrome.tabs.query({ url }))[0].id;
  const chromeId = await inWorker(idOf, `http://${host}/`);
  const badge = () => inWorker((tabId) => chrome.action.getBadgeText({ tabId }), chromeId);
  return {
    ...tab,
    chromeId,
    read: (options) => gw.ok("read_tab", { tabId: tab.tabId }, options),
    click: (target) => gw.ok("click", { tabId: tab.tabId, target }),
    /** Waits for the badge that the user sees with this tab in front. */
    sees: (text) =>
      until(async () => (await badge()) === text, { timeout: 10_000, what: `the badge "${text}"` }),
  };
}

const tooltip = () => inWorker(() => chrome.action.getTitle({}));
const tooltipShows = (pattern) =>
  until(async () => pattern.test(await tooltip()), {
    timeout: 10_000,
    what: `the tooltip ${pattern}`,
  });

test("a read and then an action mark their tab, and the tooltip names the client", async () => {
  const tab = await opened("mail.test");
  await tab.read({ client: "codex" });
  await tab.sees("here");
  await tooltipShows(/: codex is reading mail\.test \(tab 2\)$/);
  await tab.click("Go");
  await tooltipShows(/test is working in mail\.test \(tab 2\)\ncodex is reading/);
  await gw.ok("navigate", { tabId: tab.tabId, url: sites.page("http://docs.test/", PAGE) });
  await tooltipShows(/test is working in docs\.test/);
});

test("a listing and a refused read leave no sign", async () => {
  const [secret, other] = [await opened("secret.test"), await opened("mail.test")];
  await gw.ok("list_tabs");
  await gw.fails("read_tab", { tabId: secret.tabId });
  await other.read();
  await other.sees("here");
  assert.match(await tooltip(), /^[^\n]*mail\.test[^\n]*$/);
});

test("a background tab is named by its place, which follows it, and the popup leads there", async () => {
  const [worked, front] = [await opened("mail.test"), await opened("news.test")];
  await worked.read();
  await front.sees("#2");
  await inWorker((id) => chrome.tabs.move(id, { index: 0 }), worked.chromeId);
  await front.sees("#1");

  const popup = await openPopup(gw);
  await popup.shows(/test is reading mail\.test\s+Inbox/, "#working");
  // The popup closes as the tab comes forward.
  await popup.click("#working button").catch(() => {});
  await worked.sees("here");
});

test("a tab that a client opens is marked", async () => {
  const url = sites.page("http://docs.test/", PAGE);
  await gw.ok("new_tab", { url, active: false });
  tabs.push(await gw.attach(url));
  await tooltipShows(/test is working in docs\.test/);
});

test("another window points away, also after a page load, until the work ends", async () => {
  const [worked, other] = [
    await opened("mail.test"),
    await opened("news.test", { newWindow: true }),
  ];
  await worked.read();
  await worked.sees("here");
  await other.sees("↗");
  await other.send("Page.navigate", { url: "http://news.test/?next" });
  await until(() => other.evaluate("location.search && document.readyState === 'complete'"));
  await other.sees("↗");
  await worked.close();
  await other.sees("");
});

test("a waiting prompt takes the badge, and the tooltip tells of both", async () => {
  const tab = await opened("shop.test");
  await gw.fails("click", { tabId: tab.tabId, target: "Pay" });
  await tab.sees("1");
  await tooltipShows(/1 waiting for your answer\ntest is reading shop\.test/);
  await (await nextPrompt(gw)).answer("deny");
  await tab.sees("here");
});

test("a run of calls in a marked tab, page loads included, makes no call to the toolbar", async () => {
  const tab = await opened("mail.test");
  await tab.click("Go");
  await tooltipShows(/is working in/);
  await inWorker(() => {
    globalThis.painted = [];
    for (const name of Object.keys(chrome.action).filter((key) => key.startsWith("set"))) {
      const original = chrome.action[name];
      chrome.action[name] = (details) => (globalThis.painted.push(name), original(details));
    }
  });
  for (const target of ["Go", "Next", "Go", "Next"]) {
    await tab.click(target);
    await tab.read();
  }
  await tab.read({ client: "codex" });
  await tooltipShows(/codex/);
  assert.deepEqual(await inWorker("painted"), ["setTitle"]);
});

test("the shortcut pauses, a second press does not resume, and the sign is gone after it", async () => {
  const tab = await opened("mail.test");
  await tab.read();
  await tab.sees("here");
  const commands = await inWorker(() => chrome.commands.getAll());
  assert.deepEqual(
    commands.filter(({ shortcut }) => !shortcut),
    [],
    "Chrome has these keys itself",
  );

  // A headless browser has no keyboard, so this is the event that Chrome sends for the keys.
  const press = () => inWorker(() => chrome.commands.onCommand.dispatch("pause"));
  await press();
  await tab.sees("off");
  await press();
  const popup = await openPopup(gw);
  assert.equal((await gw.fails("read_tab", { tabId: tab.tabId })).code, "PAUSED");
  await popup.shows(/S pauses from any tab/);
  await popup.click("#pause");
  await tab.sees("");
  await tab.read();
});
