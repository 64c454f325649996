// What an approval covers, and what cancels it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useAllowedSite } from "./support/allowed-site.mjs";

const rig = useAllowedSite();

test("an approved click is void once the form has been changed", async () => {
  const tab = await rig.show(
    `<input aria-label=Amount value=10><button onclick="window.paid = true">Pay</button>`,
  );
  assert.equal((await tab.fails("click", { target: "Pay" })).code, "APPROVAL_PENDING");
  await rig.allowOnce("Pay");
  await tab.ok("type", { target: "Amount", text: "9999" });
  assert.equal((await tab.fails("click", { target: "Pay" })).code, "APPROVAL_PENDING");
  assert.equal(await tab.evaluate("window.paid"), undefined);
});

test("one approval of a form does not cover setting a field again and again", async () => {
  const html = `<label><input type=checkbox onclick="window.clicks = (window.clicks ?? 0) + 1">Tick</label>`;
  const tab = await rig.show(html, { host: "stranger.test" });
  const fields = ["true", "false", "true"].map((value) => ({
    target: "Tick",
    value,
    kind: "check",
  }));
  await tab.fails("fill_form", { fields });
  await rig.allowOnce("Tick");
  const error = await tab.fails("fill_form", { fields });
  assert.deepEqual([error.code, error.details.count], ["INVALID_ARGUMENT", 1]);
  assert.equal(await tab.evaluate("window.clicks"), 1);
});

test("an approval does not override a rule that was saved after it", async () => {
  const tab = await rig.show(`<button onclick="window.bought = true">Buy</button>`);
  await tab.fails("click", { target: "Buy" });
  await rig.allowOnce("Buy");
  await rig.gw.writePolicy(
    "late.cedar",
    `forbid (principal, action == Action::"click", resource);`,
  );
  assert.equal((await tab.fails("click", { target: "Buy" })).code, "POLICY_DENIED");
  assert.equal(await tab.evaluate("window.bought"), undefined);
  await rig.gw.writePolicy("late.cedar", null);
});
