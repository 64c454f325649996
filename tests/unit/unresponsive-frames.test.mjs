// A child frame that does not answer costs one wait, and is never reported as empty.
import assert from "node:assert/strict";
import { test } from "node:test";
import { flush, frame, pin, stubChrome, tab } from "./support/chrome.mjs";
import { load } from "./support/load.mjs";

const URL = "https://app.test/";
const BLOCKED = { type: "unavailable", reason: "blocked" };

/** No script runs in the tab until `recover` is called. */
async function hungTab(t) {
  const chrome = stubChrome({ tabs: [tab(1, URL, { frames: [frame(0, URL), frame(7, URL)] })] });
  const { inquire } = await load("worker/inject.ts");
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const { promise, resolve: recover } = Promise.withResolvers();
  const { executeScript } = chrome.scripting;
  chrome.scripting.executeScript = (injection) => promise.then(() => executeScript(injection));

  /** Returns a function that moves the clock on, then gives the reply or fault, if there is one. */
  const ask = (frameId) => {
    let outcome;
    inquire(1, pin(frameId, URL), { type: "layout" }, Date.now() + 60_000).then(
      (value) => (outcome = value),
      (error) => (outcome = error.fault),
    );
    return async (ms) => {
      await flush();
      t.mock.timers.tick(ms);
      await flush();
      return outcome;
    };
  };
  return { ask, recover };
}

test("a hung frame fails after a second, then at once, until it answers again", async (t) => {
  const { ask, recover } = await hungTab(t);
  const first = ask(7);
  assert.equal(await first(999), undefined);
  assert.deepEqual(await first(1), BLOCKED);
  assert.deepEqual(await ask(7)(1), BLOCKED);
  recover();
  await flush();
  assert.equal(await ask(7)(0), "answer");
});

test("a top frame that is busy for longer than that still gets to answer", async (t) => {
  const { ask, recover } = await hungTab(t);
  const after = ask(0);
  assert.equal(await after(3000), undefined);
  recover();
  assert.equal(await after(0), "answer");
});
