// The checkpoint and the guard's adapter, between a stub of Chrome and a scripted host.
import assert from "node:assert/strict";
import { afterEach, beforeEach, test } from "node:test";
import { flush, stubChrome, tab } from "./support/chrome.mjs";
import { load } from "./support/load.mjs";

const URL = "https://bank.test/";
const ALLOW = { type: "allow", allowance: { type: "origin", origin: "https://bank.test" } };

let chrome, worker, host;
beforeEach(async () => {
  chrome = stubChrome();
  chrome.scripting.executeScript = async () => [];
  worker = await load("worker/guard/index.ts", "worker/link.ts");
  worker.start({ message() {}, lost() {} });
  [host] = chrome.ports;
});
afterEach(() => worker.dropGuards());

function act(id, owner, work = async () => {}) {
  const guard = { id, owner, allowances: [], requests: { blocks: [], holds: [], admitted: [] } };
  return worker.withGuard({ tabId: 1, guard, from: "https://app.test" }, work);
}

async function openChild() {
  chrome.open.push(tab(2, "", { frames: [] }));
  chrome.webNavigation.onCreatedNavigationTarget.fire({ sourceTabId: 1, tabId: 2, url: URL });
  await flush();
}

/** Resolves with the status of the checkpoint's response to a request that this rule redirected. */
function arrive(rule, method = "GET") {
  const targets = chrome.rules.map(({ action }) => action.redirect?.regexSubstitution);
  const url = targets.find((target) => target?.includes(`/${rule}/`)).replace("\\0", URL);
  return new Promise((respondWith) =>
    chrome.onFetch({ request: { url, method }, respondWith }),
  ).then(({ status }) => status);
}

/** Answers the latest question, and returns the id of the guard that it was about. */
async function answer(given) {
  await flush();
  const { id, question } = host.sent.at(-1).question;
  host.onMessage.fire({ type: "answer", id, answer: given });
  return question.guard;
}

test("a request that the host allows is sent on", async () => {
  await act(1, "a");
  const status = arrive("navigation/guarded-1");
  await answer(ALLOW);
  assert.equal(await status, 307);
});

test("a request is stopped if the host's allowance does not cover it", async () => {
  await act(1, "a");
  const status = arrive("navigation/guarded-1", "POST");
  await answer({ type: "allow", allowance: { type: "exact", url: URL, post: false } });
  assert.equal(await status, 204);
});

test("a request that two clients may have caused is stopped unless both allow it", async () => {
  await act(1, "a");
  await openChild();
  await act(2, "b");
  const status = arrive("navigation/related-2");
  assert.deepEqual([await answer(ALLOW), await answer({ type: "stop" })], [1, 2]);
  assert.equal(await status, 204);
});

test("a stopped request closes its tab only if that is fresh and empty", async () => {
  await act(1, "a");
  await openChild();
  for (const tabId of [1, 2]) {
    const status = arrive(`navigation/guarded-${tabId}`);
    await answer({ type: "stop" });
    assert.equal(await status, 204);
  }
  assert.deepEqual(
    chrome.open.map(({ id }) => id),
    [1],
  );
});

test("a new tab's download is fetched again only if it is the user's GET", async () => {
  await act(1, "a");
  assert.equal(await arrive("download/new"), 307);
  assert.equal(await arrive("download/new", "POST"), 204);
  await openChild();
  assert.equal(await arrive("download/new"), 204);
});

test("a command does not act if its rules cannot be installed", async (t) => {
  t.mock.method(console, "error", () => {});
  chrome.declarativeNetRequest.updateSessionRules = () =>
    Promise.reject(new Error("too many rules"));
  const work = t.mock.fn();
  await assert.rejects(act(1, "a", work), { message: "internal" });
  assert.equal(work.mock.callCount(), 0);
});

test("a command does not act if the host is lost while its rules are installed", async (t) => {
  chrome.declarativeNetRequest.updateSessionRules = async () => worker.dropGuards();
  const work = t.mock.fn();
  await assert.rejects(act(1, "a", work), { message: "expired" });
  assert.equal(work.mock.callCount(), 0);
});
