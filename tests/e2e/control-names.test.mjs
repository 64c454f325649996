// A rule about a control's name holds however the call reaches that control.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { useAllowedSite } from "./support/allowed-site.mjs";
import { OPEN } from "./support/index.mjs";
import { useGateway } from "./support/operating.mjs";

const POLICY = `${OPEN}
forbid (principal, action == Action::"click", resource)
when { context has element && context.element.words.contains("delete") };`;

describe("a control that asks", () => {
  const rig = useAllowedSite();

  test("an option is judged by its label, however the caller names it", async () => {
    const tab = await rig.show(
      `<select id=s aria-label=Do><option>Keep<option value=3>Delete</select>`,
    );
    const byValue = await tab.fails("select_option", { target: "Do", value: "3" });
    assert.deepEqual(
      [byValue.code, byValue.details.rules[0].id],
      ["APPROVAL_PENDING", "risky-controls"],
    );
    const respelt = await tab.fails("select_option", { target: "Do", value: "De lete" });
    assert.equal(respelt.details.reason, "no_such_option");
    assert.equal(await tab.evaluate("s.value"), "Keep");
  });

  test("opening a scripted list box is judged as a click", async () => {
    const tab = await rig.show(
      `<button aria-haspopup=listbox onclick="window.sent = true">Send</button>`,
    );
    const error = await tab.fails("select_option", { target: "Send", value: "x" });
    assert.equal(error.code, "APPROVAL_PENDING");
    assert.equal(await tab.evaluate("window.sent"), undefined);
  });
});

describe("a control that is forbidden", () => {
  const rig = useGateway({ policy: POLICY });

  test("a word is recognised across a highlight's padding", async () => {
    const marked = (start) => `<mark style="padding: 0 4px">${start}</mark>`;
    const tab =
      await rig.show(`<button>${marked("Del")}ete</button><ul role=listbox aria-label=Land>
    <li role=option onclick="this.ariaSelected = true">${marked("Ger")}many</ul>`);
    assert.equal(await tab.refusal("click", { target: "button" }), "POLICY_DENIED");
    await tab.select("Land", "Germany");
  });

  test("a scripted option is not chosen by a name that leaves out some of its words", async () => {
    const tab = await rig.show(`<ul role=listbox aria-label=Do>
    <li role=option aria-label="Delete it" onclick="log.push('click')">Bin</ul>`);
    const refusal = (value) => tab.refusal("select_option", { target: "Do", value });
    assert.deepEqual(
      [await refusal("Bin"), await refusal("Delete it")],
      ["wrong_kind", "POLICY_DENIED"],
    );
    assert.deepEqual(await tab.log(), []);
  });

  test("a control inside a button also has the button's name, but not its row's", async () => {
    const tab =
      await rig.show(`<div role=button>Delete <span role=button aria-label=More>+</span></div>
    <div onclick="">Please delete this <input type=checkbox aria-label=Pick></div>`);
    assert.equal(await tab.refusal("click", { target: "More" }), "POLICY_DENIED");
    await tab.click("Pick");
  });
});
