// Names and options match in any Unicode spelling, without confirming a guess at redacted text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useGateway } from "./support/operating.mjs";

const rig = useGateway();
const show = (html) =>
  rig.show(`<meta charset=utf-8><script>onclick = (e) => log.push(e.target.id)</script>${html}`);

const SPELLINGS = {
  "an ellipsis": ["Save as…", "Save as..."],
  "three dots": ["Open...", "Open…"],
  "curly quotes": ["Don’t save “Draft”", `Don't save "Draft"`],
  "a dash": ["Rome — Oslo", "Rome - Oslo"],
  "a combining accent": ["Cafe\u0301", "Caf\u00E9"],
  "a ligature and wide letters": ["Ｏﬃce", "office"],
};
for (const [what, [onPage, asked]] of Object.entries(SPELLINGS)) {
  test(`a name with ${what} matches its other spelling`, async () => {
    const page = await show(`<button id=b>${onPage}</button>`);
    await page.click(asked);
    assert.deepEqual(await page.log(), ["b"]);
  });
}

test("an option matches its other spelling, in a select and in a list box", async () => {
  const page = await show(`<select id=s aria-label=Why><option>Cost<option value=o>Other…</select>
    <ul role=listbox aria-label=Where onclick="event.target.ariaSelected = true">
    <li role=option id=ci>Côte d’Ivoire</ul>`);
  await page.select("Why", "Other...");
  await page.select("Where", "Côte d'Ivoire");
  assert.deepEqual(await page.evaluate("[s.value, ci.ariaSelected]"), ["o", "true"]);
});

test("a right guess at a redacted option in another spelling fails like a wrong guess", async () => {
  await rig.rules(`@id("names") @pattern("O’[A-Z][a-z]+")
    forbid (principal, action == Action::"reveal_custom", resource);`);
  const page = await show(`<select id=s aria-label=Who><option>Nobody<option>O’Brien</select>`);
  const guess = (value) => page.fails("select_option", { target: "Who", value });
  assert.deepEqual(await guess("O'Brien"), await guess("O'Neill"));
  assert.equal(await page.evaluate("s.value"), "Nobody");
});
