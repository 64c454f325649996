// Actions that meet a native dialog or the file chooser, which only the user can answer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "./support/index.mjs";
import { useGateway } from "./support/operating.mjs";

const rig = useGateway();

/** Without a sign of a dialog, a call gives up only after this long. */
const TIMEOUT_MS = 4000;

async function show(html, options) {
  const page = await rig.show(html, options);
  await page.send("Page.enable");
  return { ...page, answer: (accept) => page.send("Page.handleJavaScriptDialog", { accept }) };
}

/** Returns `acted`. */
async function blocked(page, tool, args) {
  const started = Date.now();
  const { code, message, details } = await page.fails(tool, args);
  assert.deepEqual([code, details.reason], ["TAB_UNAVAILABLE", "blocked"]);
  assert.match(message, /hand_over/);
  assert.ok(Date.now() - started < TIMEOUT_MS, `${tool} waited for the timeout`);
  return details.acted;
}

test("a confirm dialog is reported by the action and by later calls, and its tab can be raised", async () => {
  const page = await show(`<button onclick="log.push(confirm('Sure?'))">Tidy</button>`);
  assert.equal(await blocked(page, "click", { target: "Tidy" }), "unknown");
  await blocked(page, "read_tab");
  assert.equal(await blocked(page, "click", { target: "Tidy" }), "no");
  assert.equal((await page.ok("activate_tab")).tab.active, true);
  await page.answer(true);
  await page.ok("read_tab");
  assert.deepEqual(await page.log(), [true]);
});

test("so is one that a key, a choice or a script address opens", async () => {
  const page = await show(`<input aria-label=Code onkeydown="alert(1)">
    <select aria-label=Size onchange="alert(2)"><option>S<option>L</select>
    <a href="javascript:alert(3)">Next</a>`);
  for (const [tool, args] of [
    ["press_key", { target: "Code", key: "Enter" }],
    ["select_option", { target: "Size", value: "L" }],
    ["click", { target: "Next" }],
  ]) {
    assert.equal(await blocked(page, tool, args), "unknown");
    await page.answer(true);
  }
});

test("“Leave site?” is reported, and the page stays or goes as the user says", async () => {
  const url = rig.sites.page("http://app.test/next", "<title>Next</title>");
  const page = await show(`<a href=/next>Next</a>
    <script>onbeforeunload = (event) => event.preventDefault()</script>`);
  // Chrome asks only on a page that the user has touched.
  for (const type of ["mousePressed", "mouseReleased"]) {
    await page.send("Input.dispatchMouseEvent", { type, x: 300, y: 300, button: "left" });
  }
  for (const [tool, args] of [
    ["click", { target: "Next" }],
    ["navigate_history", { to: "reload" }],
  ]) {
    assert.equal(await blocked(page, tool, args), "unknown");
    await page.answer(false);
  }
  assert.equal(await blocked(page, "navigate", { url }), "unknown");
  await page.ok("activate_tab");
  await page.answer(true);
  await until(() => page.evaluate("document.title === 'Next'"));
});

test("slow rendering is no dialog, nor is a slow handler in a background tab", async () => {
  const work = "for (const end = Date.now() + 1200; Date.now() < end; ); this.append('!')";
  for (const [handler, background] of [
    [`queueMicrotask(() => { ${work} })`, false],
    [work, true],
  ]) {
    const page = await rig.show(`<button onclick="${handler}">Sum</button>`, { background });
    assert.equal((await page.click("Sum")).observed, "page_changed");
  }
});

test("a button that opens the file chooser says so", async () => {
  const page = await rig.show(
    `<button onclick="nextSibling.click()">Attach</button><input type=file hidden>`,
  );
  const { details } = await page.fails("click", { target: "Attach" });
  assert.deepEqual([details.reason, details.acted], ["file_input", "yes"]);
});

test("a slow handler that has changed the address is not taken for a dialog", async () => {
  const route =
    "history.pushState(0, '', '/next'); for (end = Date.now() + 1500; Date.now() < end; );";
  const page = await show(`<button onclick="${route}">Settings</button>`);
  assert.equal((await page.click("Settings")).observed, "navigated");
});
