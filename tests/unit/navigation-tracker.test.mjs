// What a command reports about the navigations that follow it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { flush, stubChrome, tab } from "./support/chrome.mjs";
import { load } from "./support/load.mjs";

const [STARTED, COMMITTED, PARSED] = ["started", "committed", "parsed"].map((type) => ({
  type,
  frame: 0,
}));
const failed = (error) => ({ type: "failed", frame: 0, error });

async function track(t, ...events) {
  const chrome = stubChrome();
  const { NavigationTracker, emit } = await load(
    "worker/navigation-tracker.ts",
    "worker/events.ts",
  );
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const tracker = new NavigationTracker(1);
  for (const event of events) emit(1, event);
  let result;
  return {
    chrome,
    tracker,
    emit,
    settle: (announced) =>
      tracker.settle(Date.now() + 50_000, announced).then((settled) => (result = settled)),
    /** Moves the clock on, and gives the navigation's type if it has settled by then. */
    async after(ms) {
      await flush();
      t.mock.timers.tick(ms);
      await flush();
      return result?.navigation.type;
    },
  };
}

for (const [name, events, navigation] of [
  ["no navigation", [], { type: "none" }],
  ["a parsed page", [STARTED, COMMITTED, PARSED], { type: "usable" }],
  ["a rewritten URL", [{ type: "rewritten", frame: 0 }], { type: "usable" }],
  [
    "a network error",
    [STARTED, failed("net::ERR_FAILED")],
    { type: "failed", error: "net::ERR_FAILED" },
  ],
  ["another frame's request", [{ type: "started", frame: 7 }], { type: "none" }],
]) {
  test(`${name} settles as ${navigation.type}, with no wait`, async (t) => {
    const { settle } = await track(t, ...events);
    assert.deepEqual((await settle()).navigation, navigation);
  });
}

test("a request that gave no page counts as aborted, unless the host stopped it", async (t) => {
  const { tracker, emit } = await track(t, STARTED, failed("net::ERR_ABORTED"));
  assert.equal(tracker.aborted, true);
  emit(1, { type: "released", stopped: true });
  assert.equal(tracker.aborted, false);
});

test("a slow page is reported as loading, not counting its time at the checkpoint", async (t) => {
  const { settle, emit, after } = await track(t, STARTED, { type: "held" });
  void settle();
  assert.equal(await after(20_000), undefined);
  emit(1, { type: "released", stopped: false });
  assert.equal(await after(7999), undefined);
  assert.equal(await after(1), "loading");
});

test("a navigation that the page announced is awaited for a second", async (t) => {
  const { settle, after } = await track(t);
  void settle({ leaving: true, opening: false });
  assert.equal(await after(999), undefined);
  assert.equal(await after(1), "none");
});

test("an opened tab is reported once its page is parsed", async (t) => {
  const url = "https://other.test/";
  const { chrome, settle, emit, after } = await track(t, { type: "opened", child: 2, url });
  chrome.open.push(tab(2, url));
  const settling = settle();
  emit(2, COMMITTED);
  assert.equal(await after(0), undefined);
  emit(2, PARSED);
  assert.deepEqual(
    (await settling).opened.map((opened) => opened.url),
    [url],
  );
});

test("a refused download fails the command, which has acted", async (t) => {
  const { settle } = await track(t, { type: "download" });
  await assert.rejects(settle(), { fault: { type: "download" }, acted: "yes" });
});
