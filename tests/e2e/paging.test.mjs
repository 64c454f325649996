// Reading on by offsets reaches all of a page, and says when the page changed in between.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { OPEN, startGateway, startSites } from "./support/index.mjs";

let sites, gw;
let pages = 0;
const tabs = [];

const at = (html) => sites.page(`http://top.test/${pages++}`, `<!doctype html>${html}`);
const rows = (count) =>
  Array.from({ length: count }, (_, row) => `<p>Row ${row} of the long list`).join("");

before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: OPEN });
});

after(async () => {
  await gw?.close();
  await sites?.close();
});

afterEach(() => Promise.all(tabs.splice(0).map((tab) => tab.close())));

test("all of a long frame can be read, and what follows it and many hidden ones", async () => {
  const hidden = "<iframe hidden></iframe>".repeat(40);
  const { tabId } = await open(`<iframe src=${at(rows(5000))}></iframe>${hidden}<p>The end`);
  const parts = await readAll(tabId, 30_000);
  const text = parts.map((part) => part.text).join("");
  assert.equal(text.match(/Row \d+ /g).length, 5000);
  assert.match(text, /\[END FRAME\]\s+The end$/);
  assert.deepEqual(
    parts.filter((part) => part.note || part.changed),
    [],
  );
});

test("hidden frames do not use up the limit on frames", async () => {
  const hidden = "<iframe hidden srcdoc=LOST></iframe>".repeat(70);
  const { tabId } = await open(`${hidden}<iframe srcdoc=shown></iframe>`);
  const { page } = await gw.ok("read_tab", { tabId });
  assert.equal(page.text.trim(), "[FRAME http://top.test]\nshown\n[END FRAME]");
});

test("the text goes on after a frame that is too large to read to its end", async () => {
  const huge = at(`<pre>${`${"words ".repeat(170)}\n`.repeat(4000)}</pre>`);
  const { tabId } = await open(`<iframe src=${huge}></iframe><p>The end`);
  await gw.ok("wait_for", { tabId, text: "The end", timeoutMs: 30_000 });
  const { page } = await gw.ok("read_tab", { tabId, offset: 3_990_000 });
  assert.match(page.text, /\[END FRAME\]\s+The end$/);
  assert.match(page.note, /frame is too large/);
  assert.equal((await gw.fails("wait_for", { tabId, textGone: "x-ray" })).code, "INVALID_ARGUMENT");
});

test("a change before the offset is reported once", async () => {
  for (const change of [
    () => [...document.querySelectorAll("p")].slice(0, 3).forEach((row) => row.remove()),
    () => (document.querySelector("p").textContent = "Row 9 of the long list"),
  ]) {
    const tab = await open(rows(300));
    const part = async (offset) =>
      (await gw.ok("read_tab", { tabId: tab.tabId, offset, maxCharacters: 1000 })).page;
    await part(0);
    await tab.evaluate(change);
    const second = await part(1000);
    assert.equal(second.changed, true);
    assert.match(second.note, /The page changed/);
    assert.equal((await part(2000)).changed, undefined);
  }
});

test("a change to hidden text, or after the offset, is not reported", async () => {
  const tab = await open(`<b hidden>1</b>${rows(300)}`);
  await gw.ok("read_tab", { tabId: tab.tabId, maxCharacters: 1000 });
  await tab.evaluate(() => {
    document.querySelector("b").textContent = "22";
    document.querySelectorAll("p")[60].textContent = "Fresh";
  });
  const { page } = await gw.ok("read_tab", { tabId: tab.tabId, offset: 1000, maxCharacters: 1000 });
  assert.deepEqual([page.changed, page.note], [undefined, undefined]);
  assert.match(page.text, /Fresh/);
});

test("a page that never stops changing is read whole, from a kept text that says so", async () => {
  const tab = await open(rows(400));
  const parts = await readAll(tab.tabId, 1000, () =>
    tab.evaluate(() => (document.body.dataset.tick = Math.random())),
  );
  assert.equal(
    parts
      .map((part) => part.text)
      .join("")
      .match(/Row \d+ /g).length,
    400,
  );
  assert.match(parts.at(-1).note, /keeps changing/);
  assert.ok(parts.every((part) => !part.changed));
});

async function open(html) {
  tabs.push(await gw.open(at(html)));
  return tabs.at(-1);
}

async function readAll(tabId, maxCharacters, between = () => {}) {
  const parts = [];
  for (let offset = 0; parts.at(-1)?.truncated ?? true; offset += parts.at(-1).returnedCharacters) {
    await between();
    parts.push((await gw.ok("read_tab", { tabId, offset, maxCharacters })).page);
  }
  return parts;
}
