// Which fields hold a code, however a page draws it, and which only look as if they might.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bundle, until } from "./support/index.mjs";
import { servePackages } from "./support/packages.mjs";
import { readingFixture } from "./support/reading.mjs";

const page = readingFixture();

const CODE = "739586";
const each = (box) => [...CODE].map(box).join("");
const SQUARE = 'style="width:32px;height:32px"';
const SLOTS = each((digit) => `<div ${SQUARE}><span>${digit}</span></div>`);
const OVER = "position:absolute;inset:0;width:100%";

const CODES = {
  "boxes with no length limit": each((digit) => `<input type=number ${SQUARE} value=${digit}>`),
  "boxes that are each wrapped deep": `<div style="display:flex">${each(
    (digit) => `<div><div><div><input maxlength=1 size=1 value=${digit}></div></div></div>`,
  )}</div>`,
  "boxes in components of their own": `<div>${each(
    (digit) =>
      `<x-box><template shadowrootmode=open><input ${SQUARE} value=${digit}></template></x-box>`,
  )}</div>`,
  "editable boxes": `<div style="display:flex">${each(
    (digit) => `<div contenteditable ${SQUARE}>${digit}</div>`,
  )}</div>`,
  "slots under a clear field": `<label style="display:flex;position:relative;width:200px">${SLOTS}
    <input autocomplete=one-time-code value=${CODE} style="${OVER};color:transparent;background:none"></label>`,
  "slots beside a nameless field that is out of sight": `<div><div style="display:flex">${SLOTS}</div>
    <input maxlength=6 value=${CODE} style="position:absolute;left:-9999px"><button>Next</button></div>`,
  "slots whose field a hidden one mirrors": `<div><div style="display:flex">${SLOTS}</div>
    <input maxlength=6 value=${CODE} style="position:absolute;left:-9999px"><input type=hidden name=otp value=${CODE}></div>`,
  "one text under a clear field": `<div style="position:relative"><span>${CODE}</span>
    <input name=otp value=${CODE} style="${OVER};opacity:0"></div>`,
};

async function assertNoDigits() {
  const { text } = (await page.call("read_tab")).page;
  const { elements } = await page.call("find_elements");
  const shown = [text, ...elements.flatMap(({ name, value, nearby }) => [name, value, nearby])];
  assert.match(text, /Almost there/);
  assert.doesNotMatch(shown.join(" "), /[7985]/);
}

for (const [build, html] of Object.entries(CODES)) {
  test(`no digit is read of a code in ${build}`, async () => {
    await page.open(`<p>Almost there</p>${html}`);
    await assertNoDigits();
  });
}

test("no digit is read of a code in input-otp, and a select of Ant Design is ordinary", async () => {
  const main = await bundle(`
    import { Select } from "antd";
    import { OTPInput } from "input-otp";
    import { createRoot } from "react-dom/client";
    const slot = ({ char }, key) => <div key={key} style={{ width: 32, height: 32 }}>{char}</div>;
    const slots = ({ slots }) => <div style={{ display: "flex" }}>{slots.map(slot)}</div>;
    createRoot(app).render(<>
      <OTPInput maxLength={6} value="${CODE}" onChange={() => {}} render={slots} />
      <Select aria-label="Tool" showSearch defaultValue="Rake" options={[{ value: "Rake" }]} />
    </>);`);
  const tags = servePackages(page.sites, "http://site.test", { main });
  const tab = await page.open(`<p>Almost there</p><div id=app></div>${tags}`);
  await until(() => tab.evaluate(`app.innerText.includes("Rake")`));
  assert.equal(await tab.evaluate(`app.innerText.replace(/\\D/g, "")`), CODE);
  await assertNoDigits();
  const [select] = (await page.call("find_elements", { query: "Tool" })).elements;
  assert.deepEqual([select.value, select.secret], ["Rake", undefined]);
});

test("a PIN is secret, and a pin is not", async () => {
  const secret = [
    "PIN",
    "Card PIN",
    "walletPin",
    "pin_2",
    "PIN of the door",
    "Şifre",
    "Card PIN code",
    "API-Schlüssel",
  ];
  const ordinary = [
    "Pin title",
    "Pin to top",
    "Map pin",
    "PIN TITLE",
    "PIN code",
    "Password policy",
  ];
  const fields = [...secret, ...ordinary].map((name) => `<p><input aria-label="${name}" value=v>`);
  assert.deepEqual((await page.text(fields.join(""))).match(/\[(?:secret field|v)\]/g), [
    ...secret.map(() => "[secret field]"),
    ...ordinary.map(() => "[v]"),
  ]);
});

const ORDINARY = {
  "a select that only stops autofill": [
    "<select autocomplete=new-password><option>Rake</select>",
    /\[Rake\]/,
  ],
  "the parts of an address": [
    [10, 20, 30, 40].map((part) => `<input ${SQUARE} value=${part}>`).join("."),
    /10.*20.*30.*40/,
  ],
  "a row of scores": [
    `<table><tr>${each((digit) => `<td><input ${SQUARE} value=${digit}>`)}</table>`,
    /7.*3.*9.*5/,
  ],
  "page numbers beside a form's hidden field": [
    `<form style="display:flex"><input type=hidden name=csrf value=x>${SLOTS}</form>`,
    /7\s*3\s*9\s*5/,
  ],
};

for (const [what, [html, expected]] of Object.entries(ORDINARY)) {
  test(`a read shows ${what}`, async () => assert.match(await page.text(html), expected));
}
