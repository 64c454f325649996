// Telling a running timer from a changed value.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { load } from "./support/load.mjs";

const { TimerTracker, maskDeclaredTimer, parseTimeText } = await load(
  "page/elements/timer-tracker.ts",
  "page/elements/time-text.ts",
);

/** Whether the stable text is the same after `seconds`, with samples taken as the page takes them. */
function holds(textAt, seconds) {
  const tracker = new TimerTracker();
  const before = tracker.stableText(textAt(0), 0);
  for (let now = 0.25; now < seconds && tracker.needsSamples(now - 0.25); now += 0.25) {
    tracker.sample(textAt(now), now);
  }
  return tracker.stableText(textAt(seconds), seconds) === before;
}

const clock = (s) => `${Math.floor(s / 60)}:${String(s % 60).padStart(2, "0")}`;
const countdown =
  (format, from = 125) =>
  (now) =>
    format(Math.max(0, from - Math.floor(now)));
const switched = (before, after, at) => (now) => (now < at ? before : after);

describe("the text is stable under", () => {
  const TIMERS = {
    "mm:ss": countdown((s) => `Pay $40 within ${clock(s)}.`),
    "h:mm:ss": countdown((s) => `Ends in 1:0${clock(s)}`),
    "minutes and seconds": countdown((s) => `${Math.floor(s / 60)} minutes and ${s % 60} seconds`),
    "short units": countdown((s) => `2h ${Math.floor(s / 60)}m ${s % 60}s left`),
    "a count in brackets": countdown((s) => `Pay (${s})`),
    "a countdown that stops at zero": countdown((s) => `${s} second${s === 1 ? "" : "s"}`, 2),
    "tenths of a second": (now) => `${(99 - now).toFixed(1)}s`,
    "elapsed time": (now) => `Waiting ${clock(Math.floor(now))}`,
    "two timers": countdown((s) => `${clock(s)} Pay (${s}s)`),
  };
  for (const [name, textAt] of Object.entries(TIMERS)) {
    test(name, () => {
      for (const seconds of [0.5, 2, 3, 10, 70]) assert.ok(holds(textAt, seconds), `${seconds} s`);
    });
  }

  const LOCALES =
    "en de fr es it pt nl sv da fi pl cs hu ro tr ru uk el ar-EG fa hi id vi th ja ko zh";
  for (const locale of LOCALES.split(" ")) {
    test(`a countdown in the locale ${locale}`, () => {
      const format = new Intl.RelativeTimeFormat(locale);
      assert.ok(
        holds(
          countdown((s) => format.format(s, "second"), 29),
          25,
        ),
      );
    });
  }

  test("a single tick of a countdown", () => assert.ok(holds(countdown(clock), 1.5)));

  test("a confirmed countdown that a background tab updates once a minute", () => {
    assert.ok(
      holds((now) => clock(300 - Math.floor(now < 5 ? now : Math.max(4, now - (now % 60)))), 130),
    );
  });
});

describe("the text changes with", () => {
  const CHANGES = {
    "an amount": ["Pay $40", "Pay $39"],
    "an amount in brackets": ["Pay $(40)", "Pay $(39)"],
    "a recipient": ["Pay Ann", "Pay Eve"],
    "an appointment": ["at 10:30", "at 10:15"],
    "an appointment a minute later": ["at 10:30", "at 10:31"],
    "a time of day": ["at 10:30 pm", "at 10:29 pm"],
    "a date": ["12/03/2031", "11/03/2031"],
    "a quantity": ["Delete (3)", "Delete (2)"],
    "a duration": ["Park for 30 minutes", "Park for 29 minutes"],
  };
  for (const [name, [before, after]] of Object.entries(CHANGES)) {
    test(`${name}, whenever it changes, with or without a countdown beside it`, () => {
      for (const [at, seconds] of [
        [0.1, 0.2],
        [1, 2],
        [1, 20],
        [15, 16],
      ]) {
        const textAt = switched(before, after, at);
        assert.ok(!holds(textAt, seconds));
        assert.ok(!holds((now) => `${textAt(now)}, ${countdown(clock)(now)}`, seconds));
      }
    });
  }

  const NOT_TIMERS = {
    "an amount that counts down": countdown((n) => `Pay $${n}`),
    "an amount in brackets that counts down": countdown((n) => `Pay (${n}) €`),
    "a bare number that counts down": countdown((n) => `${n} seats`),
    "a count that goes up": (now) => `Cart (${Math.floor(now)})`,
    "a time that moves once and stops": switched("10:30", "10:29", 1),
    "a time that moves long after it was seen": switched("10:30", "10:29", 9.5),
    "a quantity that moves twice and stops": (now) => `(${9 - Math.min(2, Math.floor(now))})`,
    "a countdown that restarts": (now) => clock(30 - (Math.floor(now) % 8)),
    "a countdown that jumps ahead": (now) => clock((now < 6 ? 300 : 100) - Math.floor(now)),
  };
  for (const [name, textAt] of Object.entries(NOT_TIMERS)) {
    test(name, () => assert.ok(!holds(textAt, 10)));
  }

  test("a time that jumps by as much as the clock moved", () => {
    assert.ok(!holds(switched("10:30", "10:15", 15), 15));
    assert.ok(!holds(switched("10:30", "10:25", 3.75), 4));
  });
});

test("a text that never changes is its own stable text", () => {
  const text = fc.string({ unit: fc.constantFrom(..."0123456789:() s$.a") });
  fc.assert(
    fc.property(text, (text) => {
      const tracker = new TimerTracker();
      for (const now of [0, 1, 60]) assert.equal(tracker.stableText(text, now), text);
    }),
  );
});

test("the stable text differs from the current one only in time values", () => {
  const piece = fc.constantFrom("4:59", "4:58", "(3)", "(2)", "9 s", "$4", "$5", "Ann", "Eve");
  const text = fc.array(piece, { maxLength: 2 }).map((pieces) => pieces.join(" "));
  fc.assert(
    fc.property(fc.array(text), (texts) => {
      const tracker = new TimerTracker();
      texts.forEach((text, now) => {
        const stable = tracker.stableText(text, now);
        assert.equal(parseTimeText(stable).template, parseTimeText(text).template);
      });
    }),
  );
});

test("sampling ends within seconds, whether or not the value ticks", () => {
  for (const textAt of [() => "10:30", countdown(clock)]) {
    const tracker = new TimerTracker();
    tracker.stableText(textAt(0), 0);
    assert.ok(tracker.needsSamples(0));
    for (let now = 1; now <= 5; now++) tracker.sample(textAt(now), now);
    assert.ok(!tracker.needsSamples(5));
  }
});

test("a declared timer is masked, unless it holds money or a second value", () => {
  for (const text of ["29", "45%", "04 : 59", "2d4h", "1 minute", "4 MIN 59 SEC"]) {
    assert.equal(maskDeclaredTimer(`Wait ${text}`), "Wait #");
  }
  for (const text of ["$29", "29 EUR", "3 tickets for 0:29"]) {
    assert.equal(maskDeclaredTimer(text), text);
  }
});
