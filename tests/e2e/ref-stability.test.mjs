// A ref survives what the pointer and the focus bring about, and ends when its meaning changes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useGateway } from "./support/operating.mjs";

const rig = useGateway();

const PEOPLE = `<ul>${["Ada", "Bo"]
  .map(
    (name) => `<li><a href="#${name}">${name}</a> <span>member</span>
      <button onclick="log.push(this.parentNode.firstChild.text)">Invite</button>`,
  )
  .join("")}</ul>`;
const onHover = (code) => `${PEOPLE}<script>for (const row of document.querySelectorAll("li")) {
  const extra = Object.assign(document.createElement("button"), { textContent: "Pin" });
  row.onmouseenter = () => { ${code} };
  row.onmouseleave = () => extra.remove(); }</script>`;

test("a toolbar that follows the focus ends no ref", async () => {
  const page = await rig.show(`<div>Left <input aria-label=Note></div>
    <div>Right <input aria-label=Note></div><div id=bar role=toolbar aria-label=Format></div>
    <script>const tools = bar; addEventListener("focusin", (e) => e.target.after(tools))</script>`);
  const [left, right] = await page.find("textbox");
  for (const { ref } of [right, left, right]) {
    assert.equal((await page.type(ref, "x")).observed, "value_set");
  }
});

test("buttons that come and go with the pointer end no ref", async () => {
  const page = await rig.show(onHover("row.append(extra)"));
  const refs = (await page.find("Invite")).filter(({ name }) => name === "Invite");
  for (const { ref } of [...refs, ...refs]) await page.click(ref);
  assert.deepEqual(await page.log(), ["Ada", "Bo", "Ada", "Bo"]);
});

test("a ref ends if the hover swaps a link or changes the row's words", async () => {
  for (const code of [`row.firstChild.text = "Cy"`, `row.children[1].append(" and owner")`]) {
    const page = await rig.show(onHover(`row.append(extra); ${code}`));
    const target = await page.ref("Invite");
    assert.equal(await page.refusal("click", { target }), "TARGET_CHANGED", code);
    assert.deepEqual(await page.log(), []);
  }
});

test("a ref ends if a link joins a row that was never visited", async () => {
  const page = await rig.show(PEOPLE);
  const target = await page.ref("Invite");
  await page.evaluate(`document.querySelector("a").insertAdjacentHTML("afterend", "<a>Cy</a>")`);
  assert.equal(await page.refusal("click", { target }), "TARGET_CHANGED");
});

test("a date in the row counts by its moment, and other words with a title do not", async () => {
  for (const [attribute, before, after, survives] of [
    ["datetime", "now", "a minute ago", true],
    ["title", "now", "17s ago", true],
    ["title", "12 crates", "90 crates", false],
  ]) {
    const date = `<time ${attribute}="2031-05-04 10:00">${before}</time>`;
    const page = await rig.show(PEOPLE.replace("member", date));
    const target = await page.ref("Invite");
    const change = (code) => page.evaluate(`document.querySelector("time").${code}`);
    await change(`textContent = "${after}"`);
    if (survives) {
      await page.click(target);
      await change(`setAttribute("${attribute}", "2031-06-01 10:00")`);
    }
    assert.equal(await page.refusal("click", { target }), "TARGET_CHANGED");
  }
});

test("an item that becomes a button when it is pressed is clicked, unless it is renamed", async () => {
  const item = (name, code) =>
    `<li><span tabindex=-1 onfocus="this.role = 'button'; ${code}">${name}</span> 4 kB`;
  const page =
    await rig.show(`<ul>${item("oats", "")}${item("<b>spelt</b>", "")}${item("rye", "this.append(' erase')")}</ul>
    <script>onclick = (e) => log.push(e.target.textContent)</script>`);
  for (const target of ["oats", "spelt"]) await page.click(target);
  assert.equal(await page.refusal("click", { target: "rye" }), "TARGET_CHANGED");
  assert.deepEqual(await page.log(), ["oats", "spelt"]);
});

test("a key that is broken off is released", async () => {
  const page = await rig.show(`<button onkeydown="this.textContent = 'Erase'">Keep</button>
    <script>onkeyup = onclick = (e) => log.push(e.type)</script>`);
  const refusal = await page.refusal("press_key", { key: "Enter", target: "Keep" });
  assert.deepEqual([refusal, await page.log()], ["TARGET_CHANGED", ["keyup"]]);
});
