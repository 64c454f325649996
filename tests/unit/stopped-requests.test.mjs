// How long a request that a guard blocked stays blocked.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BROWSER, guard, Machine } from "./support/guard.mjs";

const NOW = 1_800_000_000_000;
const line = { method: "DELETE", url: `https://app.test/notes/1800000000001?_=${NOW}` };

/** A tab whose guard has blocked the request and then ended. */
function afterStop() {
  const machine = new Machine();
  machine.now = NOW;
  machine.commit(1, "app.test");
  machine.act(1);
  machine.send({ type: "blocked", tabId: 1, request: { line, at: NOW, triedAt: NOW } });
  machine.send({ type: "timer", tabId: 1 });
  return machine;
}

const blocked = ({ state }) =>
  guard
    .rulesFor(state, BROWSER)
    .flatMap(({ action, condition }) => (action.type === "block" ? condition.urlFilter : []));

test("it outlasts the guard, whatever the time in its query, but not in its path", () => {
  assert.deepEqual(blocked(afterStop()), ["|https://app.test/notes/1800000000001?_=*|"]);
});

test("it ends with the page", () => {
  const machine = afterStop();
  machine.commit(1, "app.test", { frame: 3 });
  assert.equal(blocked(machine).length, 1);
  machine.commit(1, "app.test");
  assert.deepEqual(blocked(machine), []);
});

test("the user's input ends it only once the page has stopped retrying", () => {
  const machine = afterStop();
  machine.send({
    type: "blocked",
    tabId: 1,
    request: { line, at: NOW + 9000, triedAt: NOW + 9000 },
  });
  machine.send({ type: "userInput", tabId: 1, at: NOW + 12_000 });
  assert.equal(blocked(machine).length, 1);
  machine.send({ type: "userInput", tabId: 1, at: NOW + 20_000 });
  assert.deepEqual(blocked(machine), []);
});
