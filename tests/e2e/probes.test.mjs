// Ways of getting at redacted text, or at a control that asks, by acting on what is beside it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { OPEN } from "./support/index.mjs";
import { useGateway } from "./support/operating.mjs";

const rig = useGateway({
  policy: `${OPEN}
    forbid (principal, action == Action::"click", resource)
    when { context has element && context.element.words.contains("delete") };
    @selector(".private") forbid (principal, action == Action::"reveal_custom", resource);`,
});

const CARD = ["4111", "1111", "1111", "1111"];
const textOf = async (tab) => (await tab.ok("read_tab")).page.text;

test("a labelled number is redacted in a field and in a table's next cell", async () => {
  const tab = await rig.show(`<label>Account number: <input value=55501234></label>
    <table><tr><th colspan=2>Passport number<td>55501235</table>`);
  const shown = JSON.stringify([await textOf(tab), await tab.find()]);
  assert.doesNotMatch(shown, /5550123/);
});

test("a value that is redacted by its label takes no key, but can be replaced", async () => {
  const tab = await rig.show(`<label>Account number <input value=55501234></label>`);
  const { details } = await tab.fails("press_key", { target: "Account number", key: "x" });
  assert.equal(details.reason, "redacted_field");
  assert.equal((await tab.type("Account number", "none")).value, "none");
});

test("a field with a part of a redacted number cannot be edited", async () => {
  const fields = CARD.map((part, index) => `<input size=4 aria-label=p${index} value=${part}>`);
  const tab = await rig.show(`${fields.join(" ")} <input aria-label=Name value=Ann>`);
  for (const [tool, args] of [
    ["press_key", { key: "x" }],
    ["type", { text: "" }],
  ]) {
    const { details } = await tab.fails(tool, { target: "p1", ...args });
    assert.equal(details.reason, "redacted_field", tool);
  }
  await tab.type("Name", "Bo");
  assert.equal(await textOf(tab), "[[REDACTED:card]] [Bo]");
});

test("a guess at an option that its label redacts is answered like a wrong one", async () => {
  const tab = await rig.show(
    `<label>Account number <select><option>31926819<option value=b>55501234</select></label>`,
  );
  const guess = (value) => tab.fails("select_option", { target: "select", value });
  for (const right of ["31926819", "55501234"]) {
    assert.deepEqual(await guess(right), await guess("77701234"));
  }
  await tab.select("select", "b");
});

test("a query cannot ask whether a secret holds a marker's letters", async () => {
  const tab = await rig.show(
    `<button>${["ghp", `${"Zq7Xk2Wm9Yp".repeat(3)}red`].join("_")}</button>`,
  );
  assert.deepEqual(await tab.names("red"), []);
  assert.deepEqual(await tab.names("[REDACTED:credential]"), ["[REDACTED:credential]"]);
});

test("a secret is found between neighbours that only CSS keeps apart", async () => {
  const parts = ["Visa", CARD.join(" "), "12/27"];
  const spans = parts.map((part) => `<span style="margin-right: 4px">${part}</span>`);
  const tab = await rig.show(`<a href=/card>${spans.join("")}</a>`);
  const expected = "Visa [REDACTED:card] 12/27";
  assert.deepEqual([await textOf(tab), ...(await tab.names())], [expected, expected]);
});

test("a secret stays whole across a highlight's padding", async () => {
  for (const padding of [2, 8]) {
    const token = `ghp_Zq7Xw3Kd9V<mark style="padding: 0 ${padding}px">b2Nm5</mark>Rt8Yc4Hj6Lp1Fs0GaUeWo`;
    const tab = await rig.show(
      `<table><tr><td><a href=/key>${token}</a><td><button>Edit</button></table>`,
    );
    assert.equal(await textOf(tab), "| [REDACTED:credential] | Edit |");
    assert.doesNotMatch(JSON.stringify(await tab.find()), /Zq7X|b2Nm|Rt8Y/);
  }
});

test("a word is known across a highlight's padding", async () => {
  const marked = (start) => `<mark style="padding: 0 4px">${start}</mark>`;
  const tab = await rig.show(`<button>${marked("Del")}ete</button><ul role=listbox aria-label=Land>
    <li role=option onclick="this.ariaSelected = true">${marked("Ger")}many</ul>`);
  assert.equal(await tab.refusal("click", { target: "button" }), "POLICY_DENIED");
  await tab.select("Land", "Germany");
});

test("hidden text does not keep a secret's start from a name in its middle", async () => {
  const filler = `<span style="font-size: 0">${"word ".repeat(100)}</span>`;
  const tab = await rig.show(`4111 1111 ${filler}<a href=/x>1111 1111</a>`);
  assert.deepEqual(await tab.names(), ["[REDACTED:card]"]);
});

test("a label inside a secret editor names nothing", async () => {
  const tab = await rig.show(`<div contenteditable aria-label=Password><b id=in>hunter</b></div>
    <button aria-labelledby=in>Go</button>`);
  assert.deepEqual(await tab.names(), ["Password", "Go"]);
});

test("a ref ends when a rule comes to hide its element", async () => {
  const tab = await rig.show(`<div id=box><button onclick="log.push('click')">Go</button></div>`);
  const target = await tab.ref("Go");
  await tab.evaluate("box.className = 'private'");
  assert.equal(await tab.refusal("click", { target }), "TARGET_CHANGED");
});

test("a selector cannot test a hidden sibling or a redacted one", async () => {
  const tab = await rig.show(
    `<p><i class=a hidden>x</i><i class="b private">x</i><button>Go</button>`,
  );
  for (const target of [".a ~ button", ".b + button"]) {
    assert.equal(await tab.refusal("click", { target }), "TARGET_NOT_FOUND");
  }
});

test("a pattern hides a match that runs on past the page of text", async () => {
  await rig.rules(
    `@pattern("(?s)BEGIN.*END") forbid (principal, action == Action::"reveal_custom", resource);`,
  );
  const tab = await rig.show(`BEGIN ${"<p>private words</p>".repeat(2000)} END`);
  const { page } = await tab.ok("read_tab", { maxCharacters: 1000 });
  assert.equal(page.text, "[REDACTED:custom]");
});

test("Enter does not press a redacted button", async () => {
  const tab =
    await rig.show(`<form onsubmit="log.push('sent'); return false"><input aria-label=Note>
    <div class=private><button>Delete</button></div></form>`);
  assert.equal(await tab.refusal("press_key", { target: "Note", key: "Enter" }), "hidden");
  assert.deepEqual(await tab.log(), []);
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

test("a control inside a button goes by the button's name too, but not by its row's", async () => {
  const tab =
    await rig.show(`<div role=button>Delete <span role=button aria-label=More>+</span></div>
    <div onclick="">Please delete this <input type=checkbox aria-label=Pick></div>`);
  assert.equal(await tab.refusal("click", { target: "More" }), "POLICY_DENIED");
  await tab.click("Pick");
});

test("a failure after a box was opened does not claim that nothing happened", async () => {
  const tab = await rig.show(`<input role=combobox aria-label=City aria-expanded=false
    onclick="this.onbeforeinput = () => this.blur()">`);
  const { details } = await tab.fails("select_option", { target: "City", value: "Oslo" });
  assert.deepEqual([details.reason, details.acted], ["focus_lost", "unknown"]);
});
