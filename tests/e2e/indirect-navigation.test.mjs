// Navigations that a call causes without naming them: reloads, redirects, history and links.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useAllowedSite } from "./support/allowed-site.mjs";
import { discard } from "./support/worker.mjs";

const rig = useAllowedSite();

for (const [tool, args] of [
  ["read_tab", { wake: true }],
  ["activate_tab", {}],
]) {
  test(`a discarded tab that ${tool} reloads cannot be sent on to a forbidden site`, async () => {
    const tab = await rig.show("<p>Asleep", { background: true });
    await discard(rig.gw, tab, tab.url);
    rig.sites.route(tab.url, (_, response) =>
      response.writeHead(302, { location: "http://blocked.test/woken" }).end(),
    );
    assert.equal((await tab.fails(tool, args)).code, "NAVIGATION_STOPPED");
    assert.equal(rig.requested("/woken"), 0);
  });
}

test("a stopped redirect reports that the first request was sent", async () => {
  rig.sites.route("http://allowed.test/confirm", (_, response) =>
    response.writeHead(302, { location: "http://elsewhere.test/" }).end(),
  );
  const error = await rig.gw.fails("new_tab", { url: "http://allowed.test/confirm" });
  assert.deepEqual([error.code, error.details.acted], ["NAVIGATION_STOPPED", "yes"]);
  assert.match(error.message, /look at the tab before you repeat it/);
  assert.equal(rig.requested("elsewhere.test"), 0);
});

test("a history move that makes no request is undone if its address is forbidden", async () => {
  const tab = await rig.show("<p>App");
  await tab.evaluate(() => ["/admin", "/inbox"].forEach((path) => history.pushState(0, "", path)));
  const error = await tab.fails("navigate_history", { to: "back" });
  assert.deepEqual([error.code, error.details.rules[0].id], ["NAVIGATION_STOPPED", "no-admin"]);
  assert.equal(await tab.evaluate("location.pathname"), "/inbox");
});

test("a download or a link to another program is refused on an allowed site", async () => {
  const tab = await rig.show(
    `<a href=/invoice.exe download>Invoice</a> <a href=tel:5550100>Call</a>`,
  );
  for (const target of ["Invoice", "Call"]) {
    assert.equal((await tab.fails("click", { target })).code, "RESTRICTED_PAGE");
  }
  assert.equal(rig.requested("invoice.exe"), 0);
});

test("fill_form stops when a field navigates to another page", async () => {
  const next = rig.sites.page("http://allowed.test/next", "<input aria-label=Street>");
  const tab = await rig.show(
    `<input aria-label=Name oninput="location = '${next}'"><input aria-label=Street>`,
  );
  const fields = ["Name", "Street"].map((target) => ({ target, value: "Ada" }));
  const { code, details } = await tab.fails("fill_form", { fields });
  assert.deepEqual([code, details.count], ["TARGET_CHANGED", 1]);
  assert.equal(await tab.evaluate(() => document.querySelector("input").value), "");
});
