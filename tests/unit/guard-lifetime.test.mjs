// When a guard begins, passes to other tabs, and ends.
import assert from "node:assert/strict";
import { test } from "node:test";
import { guard, Machine, NO_REQUESTS, origin } from "./support/guard.mjs";

const { GUARD_LOAD_MS, GUARD_QUIET_MS, GUARD_REQUEST_MS } = guard;
const ofType = (effects, type) => effects.filter((effect) => effect.type === type);

function guarded() {
  const machine = new Machine();
  machine.commit(1, "app.test");
  machine.act(1);
  return machine;
}

test("a guard ends when its timer finds the tab quiet", () => {
  const machine = new Machine();
  assert.deepEqual(ofType(machine.act(1), "setTimer"), [
    { type: "setTimer", tabId: 1, ms: GUARD_QUIET_MS },
  ]);
  machine.send({ type: "timer", tabId: 1 });
  assert.deepEqual(machine.rules(), []);
});

test("a guard outlasts its timer while its command acts", () => {
  const machine = new Machine();
  machine.begin(1);
  assert.equal(ofType(machine.send({ type: "timer", tabId: 1 }), "setTimer").length, 1);
  assert.ok(machine.isGuarded(1));
});

for (const [waiting, limit] of [
  ["response", GUARD_REQUEST_MS],
  ["load", GUARD_LOAD_MS],
]) {
  test(`a guard waits for a ${waiting} up to its limit, counted from the last progress`, () => {
    const machine = guarded();
    machine.now += 500;
    machine.tab(1, { type: "started", frame: 0 });
    machine.now += limit - 1;
    machine.tab(1, { type: "started", frame: 7 });
    machine.send({ type: "timer", tabId: 1, waiting });
    assert.ok(machine.isGuarded(1));
    machine.now += 1;
    machine.send({ type: "timer", tabId: 1, waiting });
    assert.ok(!machine.isGuarded(1));
  });
}

test("a typed transition is ignored while a command acts", () => {
  const machine = new Machine();
  machine.begin(1);
  machine.commit(1, "app.test", { typed: true });
  assert.ok(machine.isGuarded(1));
});

test("a typed transition of the top frame ends the guard once the command has acted", () => {
  const machine = guarded();
  machine.commit(1, "app.test", { typed: true, frame: 7 });
  assert.ok(machine.isGuarded(1));
  machine.commit(1, "app.test", { typed: true });
  assert.ok(!machine.isGuarded(1));
});

test("the user's input ends a guard only if it came after the command acted", () => {
  const machine = new Machine();
  machine.begin(1);
  machine.send({ type: "userInput", tabId: 1, at: machine.now });
  machine.send({ type: "acted", tabId: 1, guardId: 1 });
  const effects = machine.send({ type: "userInput", tabId: 1, at: machine.now - 1 });
  assert.deepEqual([machine.isGuarded(1), effects], [true, [{ type: "listenForInput", tabId: 1 }]]);
  machine.send({ type: "userInput", tabId: 1, at: machine.now });
  assert.ok(!machine.isGuarded(1));
});

test("an earlier command that finishes late does not count as the newer one having acted", () => {
  const machine = new Machine();
  machine.begin(1, { id: 1 });
  machine.begin(1, { id: 2 });
  machine.send({ type: "acted", tabId: 1, guardId: 1 });
  machine.send({ type: "timer", tabId: 1 });
  assert.ok(machine.isGuarded(1));
});

test("a tab that a guarded page opens inherits the guard and its owner", () => {
  const machine = guarded();
  assert.deepEqual(ofType(machine.open(1, 2), "setOwner"), [
    { type: "setOwner", tabId: 2, owner: "a" },
  ]);
  assert.deepEqual(machine.state.guarded.get(2).guard, machine.state.guarded.get(1).guard);
  assert.deepEqual(machine.open(5, 6), []);
  assert.ok(!machine.isGuarded(6));
});

test("a later guard covers the first tab of a family and its latest ten", () => {
  const machine = guarded();
  for (let child = 2; child <= 20; child++) machine.open(1, child);
  machine.send({ type: "hostLost", secret: "next" });
  machine.tab(19, { type: "removed" });
  machine.act(20);
  assert.deepEqual(
    machine.state.guarded.get(20).relatedTabs,
    [1, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18],
  );
});

test("a held request keeps its guard, and is stopped when the guard ends", () => {
  const machine = guarded();
  machine.send({ type: "held", tabId: 1, request: { id: 9, deciders: [1] } });
  machine.send({ type: "timer", tabId: 1 });
  assert.ok(machine.isGuarded(1));
  const effects = machine.send({ type: "userInput", tabId: 1, at: machine.now });
  assert.deepEqual(ofType(effects, "stopRequest"), [{ type: "stopRequest", requestId: 9 }]);
});

test("a newer request in a tab stops the one that is held there", () => {
  const machine = guarded();
  machine.send({ type: "held", tabId: 1, request: { id: 8, deciders: [1] } });
  assert.deepEqual(machine.send({ type: "held", tabId: 1, request: { id: 9, deciders: [1] } }), [
    { type: "stopRequest", requestId: 8 },
    { type: "emit", tabId: 1, event: { type: "held" } },
  ]);
  assert.deepEqual(machine.send({ type: "released", tabId: 1, requestId: 8, stopped: true }), []);
  const effects = machine.send({ type: "released", tabId: 1, requestId: 9, stopped: false });
  assert.deepEqual(ofType(effects, "emit")[0].event, { type: "released", stopped: false });
});

test("an allowance that arrives after its guard was replaced is dropped", () => {
  const machine = guarded();
  machine.act(1, { id: 2, owner: "b" });
  machine.send({ type: "allowed", guardId: 1, allowance: origin("bank.test") });
  assert.notEqual(machine.route({ tabId: 1, url: "https://bank.test/" }), "sent");
});

test("losing the host ends every guard, including that of a tab being created", () => {
  const machine = guarded();
  machine.send({ type: "creating", guardId: 2 });
  machine.send({ type: "hostLost", secret: "next" });
  machine.send({
    type: "created",
    tabId: 2,
    guard: { id: 2, owner: "a", allowances: [], requests: NO_REQUESTS },
  });
  assert.deepEqual([machine.rules(), machine.state.secret], [[], "next"]);
});
