// Typing into fields that change their input: masks, number formats, code boxes and chips.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bundle, until } from "./support/index.mjs";
import { useGateway } from "./support/operating.mjs";
import { servePackages } from "./support/packages.mjs";

const rig = useGateway();

const FORM = `
  import IMask from "imask";
  import { OTPInput } from "input-otp";
  import { useState } from "react";
  import { createRoot } from "react-dom/client";
  import { NumericFormat } from "react-number-format";
  import OtpInput from "react-otp-input";
  function App() {
    const [state, setState] = useState({ boxes: "", drawn: "" });
    window.state = state;
    const set = (key) => (value) => setState((old) => ({ ...old, [key]: value }));
    return <>
      <NumericFormat id="price" prefix="$" thousandSeparator decimalScale={2} fixedDecimalScale
        onValueChange={({ floatValue }) => set("price")(floatValue)} />
      <OtpInput value={state.boxes} onChange={set("boxes")} numInputs={6}
        renderInput={(props, index) => <input {...props} id={"box" + index} />} />
      <OTPInput id="drawn" maxLength={6} value={state.drawn} onChange={set("drawn")}
        render={({ slots }) => <div style={{ height: 30 }}>{slots.map((slot) => slot.char ?? "_")}</div>} />
    </>;
  }
  window.mask = IMask(phone, { mask: "+{1} (000) 000-0000" });
  createRoot(app).render(<App />);`;

test("masks, number formats and code inputs from npm take their values", async () => {
  const tags = servePackages(rig.sites, "http://app.test", { main: await bundle(FORM) });
  const page = await rig.show(`<input id=phone><div id=app></div>${tags}`);
  await until(() => page.evaluate("Boolean(window.state)"));
  assert.equal((await page.type("#phone", "2025550143")).value, "+1 (202) 555-0143");
  assert.equal(
    await page.refusal("type", { target: "#phone", text: "20255501439" }),
    "did_not_land",
  );
  assert.equal(await page.refusal("type", { target: "#price", text: "1.239" }), "did_not_land");
  assert.equal((await page.type("#price", "1299")).value, "$1,299.00");
  await page.type("#box0", "482913");
  await page.type("#drawn", "771204");
  assert.deepEqual(await page.evaluate("state"), { price: 1299, boxes: "482913", drawn: "771204" });
});

test("a formatted value is a success only if it means the same", async () => {
  const page = await rig.show(`<input id=f oninput="this.value = shown">`);
  const same = { 99: "99,00 €", 15: "15 %", 1230: "12:30", 12345678: "12.345.678", 12: "12__-__" };
  for (const [text, shown] of Object.entries(same)) {
    await page.evaluate(`shown = "${shown}"`);
    assert.equal((await page.type("#f", text)).value, shown);
  }
  const changed = { 1234: "12.34", 5: "-5", 150: "100", 1500: "1.500", 7: "17", "007": "7" };
  for (const [text, shown] of Object.entries(changed)) {
    await page.evaluate(`shown = "${shown}"`);
    assert.equal(await page.refusal("type", { target: "#f", text }), "did_not_land", shown);
  }
});

test("a code is spread over boxes of one character, and over no other field", async () => {
  const page =
    await rig.show(`<p><input id=a maxlength=1><input id=b maxlength=1><input id=c maxlength=1>
    <input id=d maxlength=1 type=password></p>`);
  assert.equal(await page.refusal("type", { target: "#a", text: "1234" }), "bad_value");
  await page.type("#a", "x7z");
  assert.deepEqual(await page.evaluate("[a, b, c, d].map((box) => box.value)"), [..."x7z", ""]);
});

test("text that became chips has landed, but text that a complaint repeats has not", async () => {
  const page =
    await rig.show(`<div><ul id=chips></ul><input id=to><p id=problem role=alert></div><script>
    to.onchange = () => {
      for (const entry of to.value.split(", ")) {
        if (entry.includes("@")) chips.innerHTML += "<li><span>" + entry + "</span><button>×</button>";
        else problem.innerHTML = "<b>" + entry + "</b> is no address";
      }
      to.value = "";
    };</script>`);
  const text = "ann@example.test, bo@example.test";
  assert.match((await page.type("#to", text)).value, /^ann@example\.test.*, bo@example\.test/);
  assert.equal(await page.refusal("type", { target: "#to", text: "carl" }), "did_not_land");
  assert.equal(await page.evaluate("chips.children.length"), 2);
});

test("key handlers run, and jQuery UI's autocomplete opens", async () => {
  const tags = servePackages(rig.sites, "http://app.test", {
    scripts: ["jquery/dist/jquery.js", "jquery-ui/dist/jquery-ui.js"],
    main: `$(city).autocomplete({ source: ["Oslo", "Rome"], delay: 0 })`,
  });
  const page = await rig.show(`<input id=f onkeyup="log.push(this.value)"><input id=city>${tags}`);
  await page.type("#f", "tea");
  assert.deepEqual(await page.log(), ["tea"]);
  await page.type("#city", "Os");
  await until(() => page.evaluate("document.body.innerText.includes('Oslo')"));
});
