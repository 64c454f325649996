// What holds for the guards after any sequence of events.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { guard, Machine, matches } from "./support/guard.mjs";

const RUNS = { numRuns: 300 };
const NEW_TAB = 99;
const HOSTS = ["app.test", "sub.app.test", "blog.test"];
const URLS = ["/", "/a", "/a?q", "/ab", "/a*"].flatMap((path) =>
  ["https://bank.test", "https://app.test"].map((origin) => origin + path),
);
const REQUESTS = URLS.flatMap((url) => ["GET", "POST"].map((method) => ({ url, method })));

const tabId = fc.integer({ min: 1, max: 4 });
const host = fc.constantFrom(...HOSTS);
const allowance = fc
  .tuple(fc.constantFrom("origin", "path", "exact"), fc.constantFrom(...URLS), fc.boolean())
  .map(([type, url, post]) => {
    if (type === "origin") return { type, origin: new URL(url).origin };
    return { type, url: type === "path" ? url.split("?")[0] : url, post };
  })
  // Chrome's filters cannot match a `*` in an exact URL, which is a documented limit.
  .filter(({ type, url }) => type !== "exact" || !url.includes("*"));
const allowances = fc.array(allowance, { maxLength: 3 });
const command = fc.tuple(
  fc.constant("command"),
  tabId,
  fc.constantFrom("a", "b"),
  allowances,
  fc.boolean(),
);
const history = fc.array(
  fc.oneof(
    { weight: 3, arbitrary: command },
    {
      weight: 2,
      arbitrary: fc.tuple(fc.constant("commit"), tabId, host, fc.constantFrom(0, 7), fc.boolean()),
    },
    { weight: 2, arbitrary: fc.tuple(fc.constant("open"), tabId) },
    fc.tuple(fc.constant("allow"), tabId, allowance),
    fc.tuple(fc.constantFrom("started", "removed", "timer", "userInput"), tabId),
  ),
  { maxLength: 25, size: "max" },
);

/** Starts with tabs 1 to 4 showing a page. `observe` gets each event's effects. */
function replay(steps, observe = () => {}) {
  const machine = new Machine();
  for (const id of [1, 2, 3, 4]) machine.commit(id, HOSTS[id % HOSTS.length]);
  const send = machine.send.bind(machine);
  machine.send = (event) => {
    const [before, copy] = [machine.state, structuredClone(machine.state)];
    observe(send(event), before, copy);
  };
  steps.forEach(([kind, id, ...rest], index) => {
    machine.now += 100;
    if (kind === "command") {
      const [owner, allowances, finishes] = rest;
      machine[finishes ? "act" : "begin"](id, { id: index, owner, allowances });
    } else if (kind === "commit") machine.commit(id, rest[0], { frame: rest[1], typed: rest[2] });
    else if (kind === "open") machine.open(id, 10 + index);
    else if (kind === "allow") {
      const guardId = machine.state.guarded.get(id)?.guard.id;
      machine.send({ type: "allowed", guardId, allowance: rest[0] });
    } else if (kind === "started" || kind === "removed") machine.tab(id, { type: kind, frame: 0 });
    else machine.send({ type: kind, tabId: id, at: machine.now });
  });
  // The rules are the same for every request that a property then tries.
  const rules = machine.rules();
  machine.rules = () => rules;
  return machine;
}

const always = (check) =>
  fc.assert(
    fc.property(history, (steps) => void check(replay(steps))),
    RUNS,
  );
const request = fc.constantFrom(...REQUESTS);
const forAnyRequest = (check) =>
  fc.assert(
    fc.property(history, request, (steps, each) => void check(replay(steps), each)),
    RUNS,
  );
const covered = (list, { url, method }) => list.some((each) => guard.covers(each, url, method));

test("an allowance's conditions match exactly the requests that it covers", () => {
  const check = (each) =>
    REQUESTS.every(
      (sent) =>
        guard.conditionsOf(each).some((condition) => matches(condition, sent)) ===
        covered([each], sent),
    );
  fc.assert(fc.property(allowance, check), RUNS);
});

test("an intersection covers exactly the requests that every list covers", () => {
  const check = (lists) =>
    REQUESTS.every(
      (sent) =>
        covered(guard.intersect(lists), sent) === lists.every((list) => covered(list, sent)),
    );
  fc.assert(fc.property(fc.array(allowances, { minLength: 1, maxLength: 3 }), check), RUNS);
});

test("a guarded page's new tab skips the checkpoint only under that guard's own allowance", () => {
  forAnyRequest((machine, sent) => {
    for (const tab of machine.state.guarded.values()) {
      for (const from of tab.hosts) {
        if (machine.route({ ...sent, tabId: NEW_TAB, from }) !== "sent") continue;
        assert.ok(covered(tab.guard.allowances, sent));
      }
    }
  });
});

test("a guarded page's request in any tab it can reach never uses another client's allowance", () => {
  forAnyRequest((machine, sent) => {
    const tabs = [...machine.state.guarded.values()];
    for (const [id, tab] of machine.state.guarded) {
      const ownOrNewer = tabs.filter(
        (each) => each.guard.owner === tab.guard.owner && each.order >= tab.order,
      );
      if (ownOrNewer.some((each) => covered(each.guard.allowances, sent))) continue;
      for (const tabId of [id, ...tab.relatedTabs]) {
        for (const from of tab.hosts)
          assert.notEqual(machine.route({ ...sent, tabId, from }), "sent");
      }
    }
  });
});

test("a held request gets through once all its deciders have allowed it", () => {
  forAnyRequest((machine, sent) => {
    delete machine.rules;
    for (const tabId of [1, 2, 3, 4]) {
      const again = { ...sent, tabId, from: "app.test" };
      const { scope } = machine.route(again);
      if (!scope || scope.type === "new") continue;
      for (const [, tab] of guard.decidersOf(machine.state, scope)) {
        const allowance = { type: "path", url: sent.url.split("?")[0], post: true };
        machine.send({ type: "allowed", guardId: tab.guard.id, allowance });
      }
      assert.equal(machine.route(again), "sent");
    }
  });
});

test("no rule touches a known tab that is neither guarded nor related to a guarded one", () => {
  forAnyRequest((machine, sent) => {
    for (const tabId of machine.state.knownTabs) {
      if (machine.isGuarded(tabId) || guard.guardedRelatives(machine.state, tabId).length > 0)
        continue;
      for (const from of HOSTS)
        assert.equal(machine.route({ ...sent, tabId, from, download: true }), "sent");
    }
  });
});

test("no rule holds an empty list, which Chrome would reject", () => {
  always((machine) => assert.doesNotMatch(JSON.stringify(machine.rules()), /:\[\]/));
});

test("once every command has acted and every timer has run out, no rule is left", () => {
  always((machine) => {
    for (const [tabId, tab] of machine.state.guarded) {
      machine.send({ type: "acted", tabId, guardId: tab.guard.id });
      machine.send({ type: "timer", tabId });
    }
    delete machine.rules;
    assert.deepEqual(machine.rules(), []);
  });
});

test("exactly the guarded tabs have a timer, and a step never changes the state it was given", () => {
  const check = (steps) => {
    const timers = new Set();
    const machine = replay(steps, (effects, before, copy) => {
      assert.deepEqual(before, copy);
      for (const { type, tabId } of effects) {
        if (type === "setTimer") timers.add(tabId);
        if (type === "clearTimer") timers.delete(tabId);
      }
    });
    assert.deepEqual(timers, new Set(machine.state.guarded.keys()));
  };
  fc.assert(fc.property(history, check), RUNS);
});
