// Which requests the guards' rules send to the checkpoint, and which they leave alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BROWSER, guard, Machine, origin } from "./support/guard.mjs";

const url = "https://bank.test/";
const BANK = [origin("bank.test")];
const NEW_TAB = 99;
const held = (type, tabId) => ({ reason: "navigation", scope: tabId ? { type, tabId } : { type } });

/** Tab 1 shows the first host, tab 2 the second, and so on. */
function showing(...hosts) {
  const machine = new Machine();
  hosts.forEach((host, index) => machine.commit(index + 1, host));
  return machine;
}

test("a guarded tab's requests are held unless an allowance covers them", () => {
  const machine = showing("app.test", "app.test");
  machine.act(1, { allowances: BANK });
  assert.equal(machine.route({ tabId: 1, url }), "sent");
  assert.deepEqual(machine.route({ tabId: 1, url: "https://evil.test/" }), held("guarded", 1));
  assert.equal(machine.route({ tabId: 2, from: "app.test", url: "https://evil.test/" }), "sent");
});

for (const [first, second] of [
  ["app.test", "app.test"],
  ["app.test", "sub.app.test"],
  ["app.test", "app.test."],
]) {
  test(`a new tab from ${second} needs an allowance from the guards on ${first} and ${second}`, () => {
    const machine = showing(first, second);
    const request = { tabId: NEW_TAB, from: second.replace(/\.$/, ""), url };
    machine.act(1, { allowances: BANK });
    machine.act(2, { id: 2, owner: "b" });
    assert.deepEqual(machine.route(request), held("new"));
    machine.send({ type: "allowed", guardId: 2, allowance: { type: "exact", url, post: false } });
    assert.equal(machine.route(request), "sent");
  });
}

test("guards on unrelated sites keep their own allowances for new tabs", () => {
  const machine = showing("app.test", "blog.test");
  machine.act(1, { allowances: BANK });
  machine.act(2, { id: 2, owner: "b" });
  assert.equal(machine.route({ tabId: NEW_TAB, from: "app.test", url }), "sent");
  assert.deepEqual(machine.route({ tabId: NEW_TAB, from: "blog.test", url }), held("new"));
});

test("a tab that two clients' pages can navigate needs both to allow a request", () => {
  const machine = showing("app.test");
  machine.act(1, { allowances: BANK });
  machine.open(1, 2);
  machine.act(1, { id: 2, owner: "b" });
  assert.deepEqual(machine.route({ tabId: 2, from: "app.test", url }), held("related", 2));
  const deciders = guard.decidersOf(machine.state, { type: "related", tabId: 2 });
  assert.deepEqual(
    deciders.map(([, tab]) => tab.guard.owner),
    ["a", "b"],
  );
});

test("in related tabs, a client's newer guard replaces its older one", () => {
  const machine = showing("app.test");
  machine.act(1, { allowances: BANK });
  machine.open(1, 2);
  machine.commit(2, "app.test");
  machine.act(2, { id: 2, allowances: [origin("shop.test")] });
  assert.deepEqual(machine.route({ tabId: 1, from: "app.test", url }), held("related", 1));
  assert.equal(machine.route({ tabId: 2, from: "app.test", url: "https://shop.test/" }), "sent");
});

test("the user's input in a related tab frees that tab alone", () => {
  const machine = showing("app.test");
  machine.act(1);
  machine.open(1, 2);
  machine.commit(2, "app.test");
  machine.send({ type: "timer", tabId: 2 });
  assert.deepEqual(machine.route({ tabId: 2, from: "app.test", url }), held("related", 2));
  machine.send({ type: "userInput", tabId: 2, at: machine.now });
  assert.equal(machine.route({ tabId: 2, from: "app.test", url }), "sent");
  assert.ok(machine.isGuarded(1));
});

test("a new tab is left alone if its opener's host is shown only by the user's tabs", () => {
  const machine = showing("www.app.test", "mail.test", "app.test", "id.www.app.test");
  machine.act(1);
  for (const from of ["mail.test", "app.test", "id.www.app.test"]) {
    assert.equal(machine.route({ tabId: NEW_TAB, from, url, download: true }), "sent", from);
  }
  for (const from of ["www.app.test", "unknown.test", undefined]) {
    assert.deepEqual(machine.route({ tabId: NEW_TAB, from, url }), held("new"), from);
  }
});

test("a host that the user has open is covered if a guarded tab embeds it or may go to it", () => {
  const machine = showing("app.test", "widget.test", "bank.test");
  machine.commit(1, "widget.test", { frame: 7 });
  machine.act(1, { allowances: BANK });
  for (const from of ["widget.test", "bank.test"]) {
    const request = { tabId: NEW_TAB, from, url: "https://evil.test/", method: "POST" };
    assert.deepEqual(machine.route(request), held("new"), from);
  }
});

test("a download is refused unless the user's request for it came before the guard", () => {
  const request = { tabId: 1, url, download: true };
  const afterUserRequest = (navigates) => {
    const machine = showing("app.test");
    machine.tab(1, { type: "started", frame: 0 });
    machine.act(1, { allowances: BANK, navigates });
    return machine;
  };
  assert.equal(afterUserRequest(true).route(request).reason, "download");
  const machine = afterUserRequest(false);
  assert.equal(machine.route(request), "sent");
  machine.tab(1, { type: "started", frame: 0 });
  assert.equal(machine.route(request).reason, "download");
});

test("no rule tests response headers in a Chrome that would match every response", () => {
  const machine = showing("app.test");
  machine.act(1);
  const rules = guard.rulesFor(machine.state, { ...BROWSER, matchesResponseHeaders: false });
  assert.deepEqual(
    rules.filter(({ condition }) => condition.responseHeaders),
    [],
  );
});

test("a checkpoint address is accepted only with the current secret", () => {
  const redirected = {
    reason: "navigation",
    scope: { type: "related", tabId: 4 },
    url: `${url}?a=/b#c`,
  };
  const address = guard.checkpointUrl(BROWSER.checkpoint, "secret", redirected);
  assert.deepEqual(guard.parseCheckpointUrl(BROWSER.checkpoint, "secret", address), redirected);
  assert.equal(guard.parseCheckpointUrl(BROWSER.checkpoint, "other", address), undefined);
});

test("only web pages have a host, and a blob has that of its origin", () => {
  const urls = [
    "blob:https://app.test/1",
    "https://app.test.:8/",
    "about:blank",
    "blob:null/1",
    "http:",
  ];
  assert.deepEqual(urls.map(guard.hostsOf), [["app.test"], ["app.test"], [], [], []]);
});
