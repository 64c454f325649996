// A caller is shown a clean name, and the policy still decides on the accessible name.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PICTURE, readingFixture } from "./support/reading.mjs";

const page = readingFixture(`@id("by-name")
  forbid (principal, action == Action::"click", resource)
  when { context has element && ["lock lock", "vpn_key open"].contains(context.element.name) };`);

const icon = (name) => `<i style="font-family:'Some Icons'">${name}</i>`;
const doubled = (name) => `<img src="${PICTURE}" alt=${name}> ${name}`;
const CONTROLS = `<style>.more::after{content:"Show more"}.more::before{content:"LOST";opacity:0}</style>
  <body onclick="window.hit=event.target.closest('[id]').id">
  <button id=a>${doubled("Browse")}</button><button id=b>${icon("edit")} Change</button>
  <button id=c>${icon("search")}</button><button id=d class=more></button>
  <button id=e><img src="${PICTURE}" title=Print></button><button id=f><img src="${PICTURE}" alt=Add> Address</button>`;
const TABLE = `<table><thead><tr><th colspan=2>Item<th id=h onclick="window.hit=id">Amount<th class=private>LOST</thead>
  <tr><td>Tea<td hidden><td>green<td><input id=q><td><input><tr><td>Jam<td><td><input aria-label=Jars></table>`;
const names = async (args) =>
  (await page.call("find_elements", args)).elements.map(({ name }) => name);

test("a name has what is drawn, without the noise of icons", async () => {
  await page.open(CONTROLS);
  assert.deepEqual((await names()).slice(-6), [
    "Browse",
    "Change",
    "search",
    "Show more",
    "Print",
    "Add Address",
  ]);
  assert.deepEqual(await names({ query: "show more" }), ["Show more"]);
});

test("the shown name and the accessible name both match", async () => {
  const tab = await page.open(CONTROLS);
  const targets = {
    Browse: "a",
    Change: "b",
    "Browse Browse": "a",
    "edit Change": "b",
    "Show more": "d",
    Print: "e",
  };
  for (const [target, id] of Object.entries(targets)) {
    await page.call("click", { target });
    assert.equal(await tab.evaluate("hit"), id, target);
  }
});

test("a nameless field goes by its column's heading, which a click still means", async () => {
  const tab = await page.open(TABLE);
  assert.deepEqual(await names({ query: "textbox" }), ["Amount", "", "Jars"]);
  await page.call("type", { target: "Amount", text: "3" });
  await page.call("click", { target: "Amount" });
  assert.deepEqual(await tab.evaluate("[q.value, hit]"), ["3", "h"]);
});

test("a policy sees the accessible name", async () => {
  const { tabId } = await page.open(
    `<button>${doubled("Lock")}</button><button>${icon("vpn_key")} Open</button>`,
  );
  for (const target of ["Lock", "Open"])
    assert.match(JSON.stringify(await page.gw.fails("click", { tabId, target })), /by-name/);
});
