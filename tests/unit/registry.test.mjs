// Tab keys and owners, across restarts of the worker and of the browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { flush, stubChrome, tab } from "./support/chrome.mjs";
import { load } from "./support/load.mjs";

async function start(options) {
  const chrome = stubChrome(options);
  const registry = await load("worker/registry.ts");
  await registry.loaded;
  return { chrome, registry };
}

/** Run 5 has one owned tab. Its session storage is lost, as in `runtime.reload()`. */
async function beforeReload() {
  const { chrome, registry } = await start();
  registry.runNumber(5);
  registry.setOwner(1, "client");
  await registry.carryOverReload();
  chrome.storage.session.clear();
  return { storage: chrome.storage, epoch: registry.epoch() };
}

test("a closed tab's key is never used again, even by the next worker", async () => {
  const { chrome, registry } = await start();
  const { key } = registry.entryOf(1);
  await chrome.tabs.remove(1);
  await flush();
  const next = (await start({ storage: chrome.storage })).registry;
  assert.notEqual(next.entryOf(2).key, key);
  assert.equal(next.tabIdOf(key), undefined);
});

test("a tab keeps its key and owner when Chrome gives it a new id", async () => {
  const { chrome, registry } = await start();
  registry.setOwner(1, "client");
  const entry = registry.entryOf(1);
  chrome.tabs.onReplaced.fire(2, 1);
  await flush();
  assert.deepEqual([registry.entryOf(2), registry.tabIdOf(entry.key)], [entry, 2]);
});

test("a reload keeps the run and the owners, and starts a new epoch", async () => {
  const { storage, epoch } = await beforeReload();
  const { registry } = await start({ storage });
  assert.deepEqual([registry.runNumber(6), registry.entryOf(1).owner], [5, "client"]);
  assert.notEqual(registry.epoch(), epoch);
});

test("a restarted browser does not take over what an unfinished reload left", async () => {
  const { storage } = await beforeReload();
  const { registry } = await start({ storage, tabs: [tab(2, "https://app.test/")] });
  assert.equal(registry.runNumber(6), 6);
});
