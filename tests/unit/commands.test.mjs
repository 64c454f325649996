// The checks that the worker makes on a command, whatever the host has checked before.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { frame, pin, stubChrome, tab } from "./support/chrome.mjs";
import { load } from "./support/load.mjs";

const URL = "https://app.test/";
const LONG_URL = `${URL}#é${"x".repeat(2 ** 20)}`;
const CAPTURE = { type: "capture", expectedUrl: URL, documents: ["doc-0"] };
const MOVED = { failure: { fault: { type: "moved" }, acted: "no" } };
const digest = (url) => `sha256:${createHash("sha256").update(url).digest("hex")}`;

async function start(shown = tab(1, URL)) {
  const chrome = stubChrome({ tabs: [shown] });
  const worker = await load("worker/commands.ts", "worker/registry.ts");
  await worker.loaded;
  const { key } = worker.entryOf(1);
  const run = (command, deadline = Date.now() + 60_000) =>
    worker.execute({ tab: key, ...command }, deadline);
  return { chrome, run };
}

test("a command whose deadline has passed does nothing", async () => {
  const { chrome, run } = await start();
  const result = await run({ type: "close", expectedUrl: URL }, Date.now() - 1);
  assert.deepEqual(result, { failure: { fault: { type: "expired" }, acted: "no" } });
  assert.equal(chrome.open.length, 1);
});

test("a screenshot is taken of an active tab whose frames were all decided", async () => {
  const { run } = await start();
  assert.deepEqual(await run(CAPTURE), { value: { jpeg: "PIXELS" } });
});

test("a screenshot is refused unless the tab's frames are exactly those decided", async () => {
  const { run } = await start(tab(1, URL, { frames: [frame(0, URL), frame(7, URL)] }));
  for (const documents of [["doc-0"], ["doc-0", "doc-8"], ["doc-0", "doc-7", "doc-8"]]) {
    assert.deepEqual(await run({ ...CAPTURE, documents }), MOVED);
  }
});

test("a screenshot is refused unless its tab is active", async () => {
  const { run } = await start(tab(1, URL, { active: false }));
  assert.deepEqual((await run(CAPTURE)).failure?.fault, {
    type: "unavailable",
    reason: "background",
  });
});

test("a tab is closed by the digest of its URL, and not by that of another", async () => {
  const { chrome, run } = await start(tab(1, LONG_URL));
  assert.deepEqual(await run({ type: "close", expectedUrl: digest(`${LONG_URL}x`) }), MOVED);
  assert.equal(chrome.open.length, 1);
  assert.deepEqual(await run({ type: "close", expectedUrl: digest(LONG_URL) }), { value: null });
  assert.equal(chrome.open.length, 0);
});

test("a digest in a pin is compared with its own frame's URL, which the page then gets", async (t) => {
  const { chrome, run } = await start(tab(1, URL, { frames: [frame(0, URL), frame(7, LONG_URL)] }));
  const { mock } = t.mock.method(chrome.scripting, "executeScript");
  const inquire = (frameId) =>
    run({
      type: "inquire",
      pin: { ...pin(frameId, URL), url: digest(LONG_URL) },
      inquiry: { type: "layout" },
    });
  assert.deepEqual([await inquire(0), await inquire(8), mock.callCount()], [MOVED, MOVED, 0]);
  assert.deepEqual(await inquire(7), { value: "answer" });
  assert.equal(JSON.parse(mock.calls.at(-1).arguments[0].args.at(-1)).pin.url, LONG_URL);
});

test("a tab without a page has a failed frame once its request has ended, and none before", async () => {
  const empty = tab(1, "", { pendingUrl: URL, status: "loading", frames: [] });
  const { run } = await start(empty);
  assert.deepEqual((await run({ type: "locate" })).value.frames, []);
  empty.status = "complete";
  const { frames } = (await run({ type: "locate" })).value;
  assert.deepEqual(
    frames.map(({ url, failed }) => [url, failed]),
    [[URL, true]],
  );
});

test("the extension's own pages and incognito tabs cannot be reached", async () => {
  for (const hidden of [
    tab(1, "chrome-extension://extension/approval.html"),
    tab(1, URL, { incognito: true }),
  ]) {
    const { run } = await start(hidden);
    assert.deepEqual((await run({ type: "tabs", current: false })).value.tabs, []);
    assert.deepEqual((await run({ type: "locate" })).failure.fault, { type: "tabNotFound" });
  }
});
