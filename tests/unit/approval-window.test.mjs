// The approval window accepts only a deliberate answer, and states times in short words.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/load.mjs";

const { Arming, formatDuration } = await load("ui/approval/arming.ts", "ui/dom.ts");
const ARMING_MS = 700;
const CLICK = { isTrusted: true, detail: 1 };

class Button {
  closest = () => ({});
}

function show(t, { focused = true } = {}) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const listeners = {};
  const addEventListener = (type, listener) => (listeners[type] = listener);
  const document = { addEventListener, hasFocus: () => focused, visibilityState: "visible" };
  Object.assign(globalThis, {
    addEventListener,
    document,
    Element: Button,
    HTMLButtonElement: Button,
  });
  const arming = new Arming(() => {});
  arming.restart();
  return {
    arming,
    wait: (ms) => t.mock.timers.tick(ms),
    fire: (type, event) => listeners[type](event),
  };
}

test("a real click counts once the window has been left alone for a moment", (t) => {
  const { arming, wait, fire } = show(t);
  wait(ARMING_MS - 1);
  assert.equal(arming.armed, false);
  wait(1);
  fire("pointerdown");
  assert.deepEqual(
    [arming.accepts(CLICK), arming.accepts({ ...CLICK, isTrusted: false })],
    [true, false],
  );
});

test("a click does not count if its press began before the window was armed", (t) => {
  const { arming, wait, fire } = show(t);
  fire("pointerdown");
  wait(ARMING_MS);
  assert.deepEqual([arming.armed, arming.accepts(CLICK)], [true, false]);
});

test("a click from assistive technology needs no press", (t) => {
  const { arming, wait } = show(t);
  wait(ARMING_MS);
  assert.equal(arming.accepts({ ...CLICK, detail: 0 }), true);
});

test("a window without the focus is never armed", (t) => {
  const { arming, wait } = show(t, { focused: false });
  wait(ARMING_MS);
  assert.equal(arming.armed, false);
});

test("typing, a repeating Enter and a change to the window disarm it, and Tab does not", (t) => {
  const { arming, wait, fire } = show(t);
  const armedAfter = (type, event) => {
    wait(ARMING_MS);
    fire(type, { target: new Button(), preventDefault() {}, ...event });
    return arming.armed;
  };
  assert.equal(armedAfter("keydown", { key: "Tab" }), true);
  assert.equal(armedAfter("keydown", { key: "Enter" }), true);
  assert.equal(armedAfter("keydown", { key: "a" }), false);
  assert.equal(armedAfter("keydown", { key: "Enter", repeat: true }), false);
  for (const type of ["focus", "blur", "resize", "visibilitychange"])
    assert.equal(armedAfter(type), false, type);
});

test("a duration is given in seconds, minutes or hours, and is never negative", () => {
  const durations = [-5, 59, 60, 90 * 60, 91 * 60].map((seconds) => formatDuration(seconds * 1000));
  assert.deepEqual(durations, ["0 s", "59 s", "1 min", "90 min", "2 h"]);
});
