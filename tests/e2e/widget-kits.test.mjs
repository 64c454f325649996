// Operating the selects, sliders and date fields of popular kits, as published on npm. Each test reads
// the value that the kit reported to its page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { bundle, until } from "./support/index.mjs";
import { useGateway } from "./support/operating.mjs";

const rig = useGateway();

const COMMON = `
  window.state = {};
  const set = (key, read = (value) => value) => (...args) => { state[key] = read(...args); };
  const COLOURS = ["Red", "Green", "Blue"];
  const ROOMS = Array.from({ length: 300 }, (_, index) => "Room " + index);
  const options = (labels) => labels.map((label, index) => ({ label, value: "v" + index }));
  const search = async (text) => {
    await fetch("/search");
    await new Promise((resolve) => setTimeout(resolve, 300));
    return text ? options(["Oslo", "Osaka"].filter((city) => city.startsWith(text))) : [];
  };`;

const react = (imports, body) => `${imports}
  import { createRoot } from "react-dom/client";
  import { flushSync } from "react-dom";
  ${COMMON}
  flushSync(() => createRoot(document.querySelector("#app")).render(<>${body}</>));`;

const css = (path) =>
  `<style>${readFileSync(new URL(`../../node_modules/${path}`, import.meta.url))}</style>`;

const NATIVE_SELECTS = `
  <label for=one>Colour</label><select id=one><option value="">Choose<option>Red<option>Green<option>Blue</select>
  <label for=many>Tags</label><select id=many multiple><option>Red<option>Green<option>Blue</select>
  <label for=city>City</label><select id=city></select>`;
const REPORT_NATIVE = `document.addEventListener("change", ({ target }) => {
  if (target.selectedOptions) state[target.id] = [...target.selectedOptions].map((o) => o.text).join();
}, true);`;

const KITS = {
  reactSelect: {
    source: react(
      `import Select from "react-select"; import AsyncSelect from "react-select/async";`,
      `<Select aria-label="Colour" isSearchable={false} options={options(COLOURS)} onChange={set("one", (o) => o.label)} />
      <Select aria-label="Tags" isMulti options={options(COLOURS)} onChange={set("many", (all) => all.map((o) => o.label).join())} />
      <AsyncSelect aria-label="City" loadOptions={search} onChange={set("city", (o) => o.label)} />`,
    ),
  },
  antd: {
    source: react(
      `import { DatePicker, Select, Slider } from "antd"; import { useState } from "react";
      function City() {
        const [found, setFound] = useState([]);
        return <Select aria-label="City" style={{ width: 200 }} options={found} onChange={set("city", (_, o) => o.label)}
          showSearch={{ filterOption: false, onSearch: (text) => search(text).then(setFound) }} />;
      }`,
      `<Select aria-label="Colour" style={{ width: 200 }} options={options(COLOURS)} onChange={set("one", (_, o) => o.label)} /><br />
      <Select aria-label="Tags" mode="multiple" style={{ width: 300 }} options={options(COLOURS)} onChange={set("many", (_, all) => all.map((o) => o.label).join())} /><br />
      <City /><br />
      <Select aria-label="Room" style={{ width: 200 }} options={options(ROOMS)} onChange={set("room", (_, o) => o.label)} /><br />
      <DatePicker aria-label="Arrival" onChange={set("day", (_, text) => text)} /><br /><br />
      <input aria-label="Guest" onChange={set("guest", (event) => event.target.value)} />
      <Slider ariaLabelForHandle="Volume" step={5} onChangeComplete={set("volume")} />`,
    ),
  },
  mui: {
    source: react(
      `import Autocomplete from "@mui/material/Autocomplete"; import MenuItem from "@mui/material/MenuItem";
      import Slider from "@mui/material/Slider"; import TextField from "@mui/material/TextField";
      const items = () => COLOURS.map((colour) => <MenuItem key={colour} value={colour}>{colour}</MenuItem>);`,
      `<TextField select fullWidth label="Colour" defaultValue="" onChange={set("one", (event) => event.target.value)}>{items()}</TextField>
      <TextField select fullWidth label="Trim" defaultValue={[]} slotProps={{ select: { multiple: true } }}
        onChange={set("trim", (event) => event.target.value.join())}>{items()}</TextField>
      <Autocomplete multiple options={COLOURS} onChange={set("many", (_, all) => all.join())} renderInput={(props) => <TextField {...props} label="Tags" />} />
      <Autocomplete options={["Oslo", "Osaka"]} onChange={set("city", (_, city) => city)} renderInput={(props) => <TextField {...props} label="City" />} />
      <Slider aria-label="Volume" step={5} defaultValue={20} onChangeCommitted={set("volume", (_, value) => value)} />`,
    ),
  },
  tomSelect: {
    markup: css("tom-select/dist/css/tom-select.css") + NATIVE_SELECTS,
    source: `import TomSelect from "tom-select"; ${COMMON} ${REPORT_NATIVE}
      new TomSelect("#one", { plugins: ["dropdown_input"] });
      new TomSelect("#many", { plugins: ["remove_button"] });
      new TomSelect("#city", { labelField: "label", searchField: "label", load: (text, done) => search(text).then(done) });`,
  },
  choices: {
    markup: css("choices.js/public/assets/styles/choices.css") + NATIVE_SELECTS,
    source: `import Choices from "choices.js"; ${COMMON} ${REPORT_NATIVE}
      new Choices("#one", { itemSelectText: "" });
      new Choices("#many");
      const cities = new Choices("#city", { searchChoices: false });
      city.addEventListener("search", async ({ detail }) => cities.setChoices(await search(detail.value), "value", "label", true));`,
  },
  reactAria: {
    source: react(
      `import { DateField, DateInput, DateSegment, Label, Slider, SliderThumb, SliderTrack } from "react-aria-components";
      import { Slider as Radix } from "radix-ui";
      const knob = { display: "block", width: 16, height: 16, background: "navy" };
      const Segments = () => <DateInput>{(segment) => <DateSegment segment={segment} />}</DateInput>;`,
      `<DateField onChange={set("day", String)}><Label>Birthday</Label><Segments /></DateField>
      <DateField granularity="minute" onChange={set("start", String)}><Label>Start</Label><Segments /></DateField>
      <Slider step={5} defaultValue={20} onChangeEnd={set("volume")}><Label>Volume</Label>
        <SliderTrack style={{ height: 30, width: 300 }}><SliderThumb style={{ ...knob, top: 15 }} /></SliderTrack></Slider>
      <Radix.Root max={1000} defaultValue={[900]} onValueCommit={set("price", String)} style={{ display: "flex", position: "relative", height: 20 }}>
        <Radix.Track /><Radix.Thumb aria-label="Price" style={knob} /></Radix.Root>`,
    ),
  },
};

const scripts = new Map();

async function show(kit, place) {
  const { source, markup = "" } = KITS[kit];
  if (!scripts.has(kit)) scripts.set(kit, await bundle(source, { minify: true }));
  const script = scripts.get(kit).replaceAll("</script", "<\\/script");
  const page = await rig.show(
    `<meta charset=utf-8><div id=app>${markup}</div><script>${script}</script>`,
    place,
  );
  return { ...page, state: (key) => page.evaluate(`state.${key}`) };
}

for (const kit of ["reactSelect", "antd", "mui", "tomSelect", "choices"]) {
  describe(`the selects of ${kit}`, () => {
    test("take one value, several, and one that has to be searched for", async () => {
      const page = await show(kit);
      assert.equal((await page.select("Colour", "Green")).value, "Green");
      const { result } = await page.ok("select_option", {
        target: "Tags",
        values: ["Blue", "Red"],
      });
      assert.match(result.value, /^(Blue, Red|Red, Blue)$/);
      await page.select("Tags", "Blue");
      assert.equal((await page.select("City", "Osaka")).value, "Osaka");
      const { one, many, city } = await page.evaluate("state");
      assert.deepEqual([one, many.split(",").sort(), city], ["Green", ["Blue", "Red"], "Osaka"]);
      const two = { target: "Colour", values: ["Red", "Blue"] };
      assert.equal(await page.refusal("select_option", two), "single_choice");
    });

    test("work in a background tab", async () => {
      const page = await show(kit, { background: true });
      const choice = { target: "Colour", value: "Green" };
      await page.ok("select_option", choice);
      assert.equal(await page.state("one"), "Green");
    });
  });
}

test("a multiple select that shows its choices as one text keeps its ref and its choices", async () => {
  const page = await show("mui");
  const target = await page.ref("Trim");
  await page.ok("select_option", { target, values: ["Red", "Blue", "Red"] });
  assert.equal(await page.state("trim"), "Red,Blue");
});

test("an option far down a virtual list is found", async () => {
  const page = await show("antd");
  assert.equal((await page.select("Room", "Room 250")).value, "Room 250");
  assert.equal((await page.select("Room", "Room 3")).value, "Room 3");
  assert.equal(await page.state("room"), "Room 3");
});

test("a date picker takes a typed date, and does not block the field under it", async () => {
  const page = await show("antd");
  await page.type("Arrival", "2031-03-15");
  const covered = `!!document.elementFromPoint(40, document.querySelector("[aria-label=Guest]").getBoundingClientRect().y + 5).closest(".ant-picker-dropdown")`;
  await until(() => page.evaluate(covered));
  await page.type("Guest", "Ida");
  await until(async () => (await page.state("day")) === "2031-03-15");
  assert.equal(await page.state("guest"), "Ida");
});

for (const kit of ["antd", "mui", "reactAria"]) {
  test(`the slider of ${kit} commits a value, and refuses one between or beyond its steps`, async () => {
    const page = await show(kit, { background: true });
    assert.equal((await page.type("Volume", "70")).value, "70");
    assert.equal(await page.state("volume"), 70);
    for (const text of ["72", "105", "loud"]) {
      assert.equal(await page.refusal("type", { target: "Volume", text }), "bad_value", text);
    }
    assert.equal(await page.state("volume"), 70);
  });
}

test("a long slider and segmented dates are set", async () => {
  const page = await show("reactAria");
  await page.type("Price", "123");
  await page.type("Birthday", "1984-02-29");
  await page.type("Start", "2031-12-31T15:05");
  assert.deepEqual(await page.evaluate("state"), {
    price: "123",
    day: "1984-02-29",
    start: "2031-12-31T15:05:00",
  });
  for (const text of ["1985-02-29", "29.2.1984", "1984-02-29T10:00"]) {
    assert.equal(await page.refusal("type", { target: "Birthday", text }), "bad_value", text);
  }
});
