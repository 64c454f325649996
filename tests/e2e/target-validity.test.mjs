// When a ref or a target stops being usable, and what the failure reports.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { useAllowedSite } from "./support/allowed-site.mjs";
import { OPEN } from "./support/index.mjs";
import { useGateway } from "./support/operating.mjs";

const POLICY = `${OPEN}
@selector(".private") forbid (principal, action == Action::"reveal_custom", resource);`;

describe("with two clients", () => {
  const rig = useAllowedSite();

  test("one client cannot use another's ref", async () => {
    const tab = await rig.show("<button onclick='window.clicked = true'>Go</button>");
    const [{ ref }] = (await tab.ok("find_elements")).elements;
    const error = await rig.gw.fails(
      "click",
      { tabId: tab.tabId, target: ref },
      { client: "other" },
    );
    assert.equal(error.code, "TARGET_NOT_FOUND");
    assert.equal(await tab.evaluate("window.clicked"), undefined);
  });
});

describe("when the page changes", () => {
  const rig = useGateway({ policy: POLICY });

  test("a ref stops working once a rule hides its element", async () => {
    const tab = await rig.show(`<div id=box><button onclick="log.push('click')">Go</button></div>`);
    const target = await tab.ref("Go");
    await tab.evaluate("box.className = 'private'");
    assert.equal(await tab.refusal("click", { target }), "TARGET_CHANGED");
  });

  test("a failure after a list box was opened reports that it may have acted", async () => {
    const tab = await rig.show(`<input role=combobox aria-label=City aria-expanded=false
    onclick="this.onbeforeinput = () => this.blur()">`);
    const { details } = await tab.fails("select_option", { target: "City", value: "Oslo" });
    assert.deepEqual([details.reason, details.acted], ["focus_lost", "unknown"]);
  });
});
