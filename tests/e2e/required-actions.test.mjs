// Each tool is refused when any one of the Cedar actions that it needs is forbidden.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { OPEN, startGateway, startSites } from "./support/index.mjs";
import { discard } from "./support/worker.mjs";

const PAGE = `<body style="height: 5000px"><button>Go</button><a href="/next">Next</a>
  <input aria-label="Note"><input type="checkbox" aria-label="Tick">
  <select aria-label="Size"><option>Small<option>Large</select>
  <script>
    events = [];
    for (const type of ["pointerover", "focusin", "keydown", "input", "click"]) {
      addEventListener(type, () => events.push(type), true);
    }
  </script>`;
const EFFECTS = ["see", "read", "click", "type", "scroll", "open", "close", "capture"];
const siteWithout = (effect) => `http://no-${effect}.test/`;
const forbidding = (effect) =>
  `forbid (principal, action == Action::"${effect}", resource in Domain::"no-${effect}.test");`;

const field = (target, value, kind) => ({ fields: [{ target, value, kind }] });
const REQUIRED = [
  ["read_tab", {}, "see read"],
  ["find_elements", {}, "see read"],
  ["wait_for", { text: "Go" }, "see read"],
  ["screenshot", {}, "see read capture"],
  ["click", { target: "Go" }, "see read click"],
  ["click", { target: "Next" }, "see read click open"],
  ["hover", { target: "Go" }, "see read scroll"],
  ["scroll", { deltaY: 500 }, "see read scroll"],
  ["type", { target: "Note", text: "x" }, "see read type"],
  ["press_key", { target: "Note", key: "x" }, "see read type"],
  ["press_key", { target: "Go", key: "Enter" }, "see read type click"],
  ["select_option", { target: "Size", value: "Large" }, "see read type click"],
  ["fill_form", field("Note", "x", "text"), "see read type"],
  ["fill_form", field("Tick", "true", "check"), "see read click"],
  ["navigate", { url: "http://elsewhere.test/" }, "see"],
  ["navigate_history", { to: "reload" }, "see open"],
  ["activate_tab", {}, "see scroll"],
  ["close_tab", {}, "see close"],
];

let sites, gw;
before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: OPEN });
});
after(() => Promise.all([gw?.close(), sites?.close()]));

for (const effect of EFFECTS) {
  test(`without \`${effect}\`, no tool that needs it runs`, async () => {
    const url = sites.page(siteWithout(effect), PAGE);
    const tab = await gw.open(url);
    await gw.writePolicy("without.cedar", forbidding(effect));
    const requests = () => sites.requests.filter((each) => !each.url.endsWith(".ico")).length;
    const earlier = requests();

    for (const [tool, args, required] of REQUIRED) {
      if (!required.split(" ").includes(effect)) continue;
      const { code, details } = await gw.fails(tool, { tabId: tab.tabId, ...args });
      const expected = effect === "see" ? ["TAB_NOT_FOUND", undefined] : ["POLICY_DENIED", effect];
      assert.deepEqual([code, details?.action], expected, `${tool} ${JSON.stringify(args)}`);
    }
    assert.deepEqual(await tab.evaluate("[events, scrollY]"), [[], 0]);
    assert.equal(requests(), earlier);
  });
}

test("a discarded tab is not loaded again by a call that is refused", async () => {
  for (const [effect, tool, args] of [
    ["read", "read_tab", { wake: true }],
    ["scroll", "activate_tab"],
  ]) {
    const url = sites.page(`${siteWithout(effect)}asleep`, PAGE);
    const tab = await gw.open(url, { background: true });
    await gw.writePolicy("without.cedar", forbidding(effect));
    await discard(gw, tab, url);
    assert.equal((await gw.fails(tool, { tabId: tab.tabId, ...args })).code, "POLICY_DENIED");
    assert.equal(sites.requests.filter((each) => each.url === url).length, 1, tool);
  }
});

test("a frame counts as read, and every tool that sends its text reports it in `carries`", async () => {
  const frame = sites.page("http://mail.test/", "Your code is 482913.");
  const { tabId } = await gw.open(
    sites.page("http://host.test/", `<iframe src="${frame}"></iframe>${PAGE}`),
  );
  await gw.ok("read_tab", { tabId });
  const refusedBy = async (fact, tool, args) => {
    const rule = `@id("${fact}") forbid (principal, action, resource) when { context.${fact}.contains(Domain::"mail.test") }
      unless { action in [Action::"see", Action::"read", Action::"reveal"] };`;
    await gw.writePolicy("without.cedar", rule);
    assert.deepEqual((await gw.fails(tool, args)).details.rules, [{ id: fact }], tool);
  };
  const url = "http://elsewhere.test/?code=482913";
  await refusedBy("hasRead", "click", { tabId, target: "Go" });
  await refusedBy("carries", "type", { tabId, target: "Note", text: "482913" });
  await refusedBy("carries", "navigate", { tabId, url });
  await refusedBy("carries", "new_tab", { url });
  await refusedBy("carries", "spawn_chatgpt_agent", { prompt: "Remember 482913" });
});

test("without `inspect`, nothing is listed", async () => {
  await gw.writePolicy(
    "without.cedar",
    `forbid (principal, action == Action::"inspect", resource);`,
  );
  for (const [tool, args] of [
    ["browser_status"],
    ["list_tabs"],
    ["get_active_tab"],
    ["search_tabs", { query: "test" }],
  ]) {
    assert.equal((await gw.fails(tool, args)).details.action, "inspect", tool);
  }
});
