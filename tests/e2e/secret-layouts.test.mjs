// Secrets that only a page's layout, or a sentence nearby, marks as such. No path may show one.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { readingFixture } from "./support/reading.mjs";

const page = readingFixture();

const MARKER = "[REDACTED:credential]";
const hash = (text) => createHash("sha1").update(text).digest("hex");
const KEY = hash("key");
const PASSWORD = "hunter2";

/** Enough rows to put the headings out of an element's context. */
const filler = (row) => Array.from({ length: 12 }, (_, n) => row(`Somebody with a long name ${n}`));
const table = (heading, cell) => `<table><tr><th><th>User<th>${heading}<th>Actions
  ${filler((name) => `<tr><td><td>${name}<td>None<td>`).join("")}
  <tr id=part><td><td>robin22<td>${cell}<td><button>Remove</button></table>`;
const gridRow = (role, ...cells) =>
  `<div role=row style="display:flex">${cells.map((cell) => `<div role=${role} style="width:350px">${cell}</div>`).join("")}</div>`;

const LAYOUTS = {
  "a column headed Password": [PASSWORD, table("Password", PASSWORD)],
  "a plain word in that column, in German": ["swordfish", table("Kennwort", "swordfish")],
  "a field in that column": [PASSWORD, table("Password", `<input readonly value=${PASSWORD}>`)],
  "a link in a column headed Key": [KEY, table("Key", `<a href=/key>${KEY}</a>`)],
  "a grid": [
    KEY,
    `<div role=grid id=part>${gridRow("columnheader", "Name", "Token")}
    ${filler((name) => gridRow("gridcell", name, "None")).join("")}
    ${gridRow("gridcell", "robin22 <button>Remove</button>", KEY)}</div>`,
  ],
  "a header that is a table of its own": [
    PASSWORD,
    `<style>table { table-layout: fixed; width: 600px }</style>
    <div><div><table><thead><tr><th>User<th>密码</table></div><div><table>
    ${filler((name) => `<tr><td>${name}<td>None`).join("")}
    <tr id=part><td>robin22<td><button>${PASSWORD}</button></table></div></div>`,
  ],
  "a small table beside a button": [
    PASSWORD,
    `<div id=part><table><tr><th>User<th>Password<tr><td>robin22<td>${PASSWORD}</table>
    <button>Add</button></div>`,
  ],
  "a definition list": [
    PASSWORD,
    `<div id=part><dl><dt>User<dd>robin22<dt>Contraseña<dd>${PASSWORD}<dt>Host<dd>db of the shop</dl>
    <button>Remove</button></div>`,
  ],
  "a sentence before it": [
    KEY,
    `<p>The token for robin22 is ready. You will not be able to see it again.</p>
    <div id=part><code>${KEY}</code> <button>Copy</button></div>`,
  ],
  "a sentence after its field": [
    KEY,
    `<p>robin22</p><div id=part><input readonly size=50 value=${KEY}></div>
    <p>Copy it now, it will not be shown again.</p>`,
  ],
};

async function inTextFormat(name, args) {
  const response = await fetch(page.gw.url, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "x-gateway-token": page.gw.token("test"),
      "x-gateway-format": "text",
    },
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name, arguments: args },
    }),
  });
  return (await response.json()).result.content[0].text;
}

for (const [layout, [secret, html]] of Object.entries(LAYOUTS)) {
  test(`a secret is hidden on every path by ${layout}`, async () => {
    const { tabId } = await page.open(
      `<button onclick="this.nextElementSibling.hidden = false">Show</button><main hidden>${html}</main>`,
    );
    const changes = await inTextFormat("click", { tabId, target: "Show" });
    const whole = await page.call("read_tab");
    const part = await page.call("read_tab", { target: "#part" });
    const withRefs = await inTextFormat("read_tab", { tabId });
    for (const text of [changes, whole.page.text, part.page.text, withRefs])
      assert.ok(text.includes(MARKER), text);
    assert.match(whole.page.text, /robin22/);
    const results = [
      ...[changes, whole, part, withRefs],
      await page.call("find_elements"),
      await inTextFormat("find_elements", { tabId }),
    ];
    assert.doesNotMatch(JSON.stringify(results), new RegExp(secret));

    assert.deepEqual((await page.call("find_elements", { query: secret })).elements, []);
    assert.deepEqual((await page.gw.ok("search_tabs", { query: secret })).tabs, []);
    const wait = await page.gw.fails("wait_for", { tabId, text: secret, timeoutMs: 100 });
    assert.equal(wait.code, "TIMEOUT");
  });
}

test("a control's row still tells whose it is", async () => {
  await page.open(table("Password", PASSWORD));
  const { elements } = await page.call("find_elements", { query: "robin22" });
  assert.deepEqual(
    elements.map(({ nearby }) => nearby),
    [`robin22 ${MARKER} Remove`],
  );
});

test("a secret in a column is no name to click by", async () => {
  const { tabId } = await page.open(table("Password", `<button>${PASSWORD}</button>`));
  const guess = async (target) => (await page.gw.fails("click", { tabId, target })).code;
  assert.equal(await guess(PASSWORD), await guess("hunter3"));
});

test("a heading labels its column in a PDF", async () => {
  const source = await page.open(
    `<table border cellpadding=8><tr><th>User<th>Password<tr><td>ada<td>None<tr><td>robin<td>${PASSWORD}</table>`,
  );
  const file = Buffer.from((await source.send("Page.printToPDF")).data, "base64");
  const url = page.sites.page("http://files.test/users", file, {
    "content-type": "application/pdf",
  });
  const tab = await page.gw.open(url);
  const { text } = (await page.gw.ok("read_tab", { tabId: tab.tabId })).page;
  await tab.close();
  assert.ok(text.includes(`| robin | ${MARKER} |`), text);
});

test("commit hashes and labelled barcodes stay", async () => {
  const text = await page.text(`<table><tr><th>Message<th>Commit
    <tr><td>Fix the access token<td>${hash("1")}</table><p>Parse a new token ${hash("2")}
    <p>EAN 4010158386297<p><label>Barcode <input value=4010158386297></label>`);
  assert.doesNotMatch(text, /REDACTED/);
});

test("a label that a client types clears no card", async () => {
  await page.open(
    "<input aria-label=Note> 4012888888881881<p><input aria-label=Old> 4222222222222",
  );
  for (const target of ["Note", "Old"]) await page.call("type", { target, text: "EAN" });
  const { text } = (await page.call("read_tab")).page;
  assert.equal(text.match(/\[EAN\] \[REDACTED:card\]/g).length, 2, text);
});
