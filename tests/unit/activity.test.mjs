// How long the sign of a client's work lasts, and what it costs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { flush, stubChrome, tab } from "./support/chrome.mjs";
import { load } from "./support/load.mjs";

async function start(t) {
  stubChrome({ tabs: [tab(1, "https://a.test/"), tab(2, "https://b.test/")] });
  const worker = await load("worker/activity.ts", "worker/registry.ts");
  await worker.loaded;
  t.mock.timers.enable({ apis: ["setInterval", "Date"] });
  const onChange = t.mock.fn();
  worker.watchActivity(onChange);
  return {
    changes: () => onChange.mock.callCount(),
    read: (client, tabId) =>
      worker.noteCommand(client, { type: "inquire", tab: worker.entryOf(tabId).key }),
    /** The marked tabs, that much later. */
    after(milliseconds) {
      t.mock.timers.tick(milliseconds);
      return worker.currentActivity().map(({ client, tabId }) => `${client} ${tabId}`);
    },
  };
}

test("the sign outlasts a model's pause between calls, and then ends", async (t) => {
  const { read, after } = await start(t);
  read("codex", 1);
  assert.deepEqual(after(29_000), ["codex 1"]);
  read("codex", 1);
  assert.deepEqual(after(29_000), ["codex 1"]);
  assert.deepEqual(after(2000), []);
});

test("it soon leaves a tab that its client has left, and stays on another client's", async (t) => {
  const { read, after } = await start(t);
  read("gemini", 1);
  read("codex", 1);
  read("codex", 2);
  assert.deepEqual(after(1000), ["codex 2", "codex 1", "gemini 1"]);
  assert.deepEqual(after(3000), ["codex 2", "gemini 1"]);
});

test("no call waits for it, and calls that alternate between tabs change it once", async (t) => {
  const { read, after, changes } = await start(t);
  read("codex", 1);
  assert.equal(changes(), 0);
  for (let call = 1; call < 100; call++) {
    read("codex", 1 + (call % 2));
    after(100);
  }
  assert.equal(changes(), 1);
});

test("a new worker clears the badge texts that an earlier one left on tabs", async () => {
  const chrome = stubChrome();
  const texts = new Map([[1, "↗"]]);
  chrome.runtime.getManifest = () => ({});
  chrome.action = { setBadgeText: async ({ tabId, text }) => texts.set(tabId, text) };
  await load("worker/badge.ts");
  await flush();
  assert.equal(texts.get(1), undefined);
});
