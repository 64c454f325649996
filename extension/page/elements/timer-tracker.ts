// Tells a running timer from a value that was changed, by following a text over time. A timer moves
// in small steps, in one direction, at the speed of the clock. Any doubt counts as a change.

import { parseTimeText, type TimeValue } from "./time-text";

/** The longest that a timer may pause between ticks until it is confirmed. Allows for a busy page. */
const MAX_PAUSE_S = 4;
/** How far a timer may be ahead of the clock, since it is sampled between its ticks. */
const MAX_LEAD_S = 1.5;
/** A value is confirmed as a timer by this many ticks, about a second apart. */
const CONFIRMING_TICKS = 3;
const MIN_TICK_INTERVAL_S = 0.6;

/** Follows one text. All times are in seconds, on any monotonic clock. */
export class TimerTracker {
  #stable = "";
  #template: string | null = null;
  #values: TrackedValue[] = [];

  /**
   * The text as it was when it last changed in any way other than by a timer's tick. So the result
   * stays the same for as long as only timers run, and for a text without timers it is the text.
   */
  stableText(text: string, now: number): string {
    this.sample(text, now);
    if (!this.#values.every((value) => value.isUnchangedOrTimer(now))) this.#rebase(text);
    for (const value of this.#values) value.restartIfIdle(now);
    return this.#stable;
  }

  /** Records the current text. Call it at least once a second while `needsSamples` is true. */
  sample(text: string, now: number): void {
    const { template, values } = parseTimeText(text);
    let changed = template !== this.#template;
    const previous = changed ? [] : this.#values;
    this.#template = template;
    this.#values = values.map((value, index) => {
      const tracked = previous[index];
      if (tracked?.advanceTo(value.seconds, now)) return tracked;
      changed = true;
      return new TrackedValue(value, now);
    });
    if (changed || values.length === 0) this.#rebase(text);
  }

  /** Whether some value may yet turn out to be a timer. */
  needsSamples(now: number): boolean {
    return this.#values.some((value) => value.isUndecided(now));
  }

  #rebase(text: string): void {
    this.#stable = text;
    for (const value of this.#values) value.differsFromStable = false;
  }
}

class TrackedValue {
  differsFromStable = false;
  readonly #kind: TimeValue["kind"];
  #seconds: number;
  #changedAt: number;
  #direction = 0;
  #ticks = 0;
  /** The value and time of the first tick. */
  #first = { seconds: 0, at: 0 };

  constructor({ kind, seconds }: TimeValue, now: number) {
    this.#kind = kind;
    this.#seconds = seconds;
    this.#changedAt = now;
  }

  /** False if a timer would not have moved to this value. */
  advanceTo(seconds: number, now: number): boolean {
    if (seconds === this.#seconds) return true;
    if (!this.#isTick(seconds, now)) return false;
    if (this.#ticks++ === 0) this.#first = { seconds, at: now };
    this.#direction = Math.sign(seconds - this.#seconds);
    this.#seconds = seconds;
    this.#changedAt = now;
    this.differsFromStable = true;
    return true;
  }

  isUnchangedOrTimer(now: number): boolean {
    if (!this.differsFromStable || this.#isConfirmed()) return true;
    // One step is enough only for a time that counts down. "(3)" to "(2)" may be a quantity.
    const isCountdown = this.#kind === "time" && this.#direction < 0;
    return this.#hasTicked(isCountdown ? 1 : 2) && (this.#seconds === 0 || !this.#isIdle(now));
  }

  isUndecided(now: number): boolean {
    return !this.#isConfirmed() && !this.#isIdle(now);
  }

  /** A value that has stood still may start to run later, so each use of the text tests it anew. */
  restartIfIdle(now: number): void {
    if (this.differsFromStable || this.#isConfirmed()) return;
    if (this.#ticks > 0 && !this.#isIdle(now)) return;
    this.#ticks = this.#direction = 0;
    this.#changedAt = now;
  }

  #isTick(seconds: number, now: number): boolean {
    const step = seconds - this.#seconds;
    if (step * this.#direction < 0 || (this.#kind === "count" && step > 0)) return false;
    const lead = Math.abs(seconds - this.#first.seconds) - (now - this.#first.at);
    if (this.#ticks > 0 && lead > MAX_PAUSE_S) return false;
    // Chrome may run a background tab's timers only once a minute, so a confirmed one may jump.
    if (this.#isConfirmed()) return true;
    const longest = Math.min(now - this.#changedAt + MAX_LEAD_S, MAX_PAUSE_S);
    return !this.#isIdle(now) && Math.abs(step) <= longest;
  }

  #hasTicked(ticks: number): boolean {
    const duration = this.#changedAt - this.#first.at;
    return this.#ticks >= ticks && duration >= (ticks - 1) * MIN_TICK_INTERVAL_S;
  }

  #isConfirmed(): boolean {
    return this.#hasTicked(CONFIRMING_TICKS);
  }

  #isIdle(now: number): boolean {
    return now - this.#changedAt > MAX_PAUSE_S;
  }
}
