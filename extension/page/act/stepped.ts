// Typing into what takes no text: sliders, spin buttons and segmented dates. They are set with the
// arrow keys, since many commit a value on nothing else.
// https://www.w3.org/WAI/ARIA/apg/patterns/slider/#keyboardinteraction

import { attributeOf } from "../dom/native";
import { valueOf } from "../elements/describe";
import { isInput, isReadOnly, isStepper } from "../elements/roles";
import { type Part, segmentsOf } from "../elements/segments";
import { isVisible } from "../visibility/visibility";
import type { ActionObserver } from "./action-observer";
import { checkUsable, findClickPoint } from "./actionability";
import { fireChange, fireInput, fireKey, plainKey } from "./events";
import { moveFocus } from "./focus";
import { notActionable, type PinnedElement } from "./pinned-element";
import type { ActionReport } from "./report";
import { microtasks, until } from "./wait";

const MAX_PRESSES = 2000;
/** How long a key may take to show its effect. */
const STEP_MS = 200;
const NUMBER = /^-?\d+(?:\.\d+)?$/;
const DATE_TIME =
  /^(?:(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d))?)?(?:(?:^|[T ])(?<hour>\d\d):(?<minute>\d\d)(?::(?<second>\d\d))?)?$/;

export function isStepped(element: Element): boolean {
  const isDrawnRange = isInput(element, "range") && !isVisible(element);
  return isDrawnRange || isStepper(element) || segmentsOf(element) !== null;
}

export async function typeByKeys(
  pinned: PinnedElement,
  text: string,
  observer: ActionObserver,
): Promise<ActionReport> {
  const { element } = pinned;
  const segments = segmentsOf(element);
  const controls = segments ? [...segments.values()] : [element];
  for (const control of controls) checkUsable(control);
  if (controls.some(isReadOnly)) throw notActionable("readOnly");
  const targets = segments ? segmentTargets(segments, text) : [numberTarget(element, text)];
  findClickPoint(element);
  for (const [index, { control, value, read }] of targets.entries()) {
    moveFocus(control);
    await microtasks();
    if (index === 0) pinned.confirm("no");
    const keys = new ArrowKeys(control, read, pinned);
    try {
      if (control instanceof HTMLInputElement) await setRange(control, value, keys);
      else await stepOrRestore(keys, value);
    } finally {
      keys.release();
    }
  }
  await observer.settle();
  if (!pinned.isStillPresent()) return { changed: true };
  if (targets.some(({ read, value }) => read() !== value)) throw notActionable("didNotLand", "yes");
  return { changed: true, value: valueOf(element) };
}

interface Target {
  control: Element;
  value: number;
  /** NaN while the control is empty. */
  read: () => number;
}

function ariaNumber(control: Element, name: "now" | "min" | "max"): number {
  return Number.parseFloat(attributeOf(control, `aria-value${name}`) ?? "");
}

function numberTarget(control: Element, text: string): Target {
  const value = NUMBER.test(text.trim()) ? Number(text) : NaN;
  if (control instanceof HTMLInputElement) {
    const copy = control.cloneNode() as HTMLInputElement;
    copy.value = String(value);
    if (copy.valueAsNumber !== value) throw notActionable("badValue");
    return { control, value, read: () => control.valueAsNumber };
  }
  const isOutside = value < ariaNumber(control, "min") || value > ariaNumber(control, "max");
  if (Number.isNaN(value) || isOutside) throw notActionable("badValue");
  // Rounded, because steps of 0.1 add up to 0.30000000000000004.
  return { control, value, read: () => Number(ariaNumber(control, "now").toPrecision(12)) };
}

/** The largest part comes first, since the days depend on the month and year. */
function segmentTargets(segments: Map<Part, Element>, text: string): Target[] {
  const given: Partial<Record<Part, string>> = DATE_TIME.exec(text.trim())?.groups ?? {};
  const {
    year = "2000",
    month = "01",
    day = "01",
    hour = "00",
    minute = "00",
    second = "00",
  } = given;
  const stamp = `${year}-${month}-${day}T${hour}:${minute}:${second}.000Z`;
  if (new Date(stamp).toJSON() !== stamp) throw notActionable("badValue");
  const period = segments.get("period");
  const targets = (["year", "month", "day", "hour", "minute", "second"] as const).flatMap(
    (part) => {
      const control = segments.get(part);
      if ((control === undefined) !== (given[part] === undefined)) throw notActionable("badValue");
      if (!control) return [];
      // An empty segment may have a number for screen readers, so what it shows comes first.
      const shown = (): number => Number.parseInt(control.textContent.replace(/\p{Cf}/gu, ""));
      const isWord = (): boolean => part === "month" && /\p{Ll}/u.test(control.textContent);
      const read = (): number => (isWord() ? ariaNumber(control, "now") : shown());
      const value = Number(given[part]);
      return { control, read, value: part === "hour" && period ? value % 12 || 12 : value };
    },
  );
  if (!period) return targets;
  const read = (): number =>
    ["a", "p"].indexOf(/[ap]/i.exec(period.textContent)?.[0].toLowerCase() ?? "");
  return [...targets, { control: period, value: Number(Number(hour) >= 12), read }];
}

/** A value between two steps leaves the old one in place. */
async function stepOrRestore(keys: ArrowKeys, value: number): Promise<void> {
  const before = keys.read();
  if (await keys.stepTo(value)) return;
  if (!keys.hasMoved) throw notActionable("didNotLand", "unknown");
  if (!Number.isNaN(before)) await keys.stepTo(before);
  throw notActionable("badValue", "unknown");
}

/** Stops one step short and takes the last by key, unless the page leaves keys to the browser. */
async function setRange(range: HTMLInputElement, value: number, keys: ArrowKeys): Promise<void> {
  if (range.valueAsNumber === value) return;
  const rises = value > range.valueAsNumber;
  const step = Number(range.step) || 1;
  if (range.step !== "any") {
    range.valueAsNumber = rises ? value - step : value + step;
    fireInput(range);
    await microtasks();
    await keys.press(rises ? "ArrowUp" : "ArrowDown");
    if (range.valueAsNumber === value) return;
  }
  range.valueAsNumber = value;
  fireInput(range);
  fireChange(range);
}

/** Presses keys as if they were held, with one release at the end, on which some sliders commit. */
class ArrowKeys {
  hasMoved = false;
  #held: string | null = null;

  constructor(
    private readonly control: Element,
    readonly read: () => number,
    private readonly pinned: PinnedElement,
  ) {}

  /** How far the key moved the value. */
  async press(key: string): Promise<number> {
    this.pinned.confirmPage();
    checkUsable(this.control);
    const before = this.read();
    const moved = (): boolean => !Object.is(this.read(), before);
    const isHandled = !fireKey(this.control, "keydown", plainKey((this.#held = key)));
    await microtasks();
    if (!moved() && (isHandled || isStepper(this.control)))
      await until(moved, STEP_MS, this.control);
    this.hasMoved ||= moved();
    return this.read() - before;
  }

  async stepTo(value: number): Promise<boolean> {
    if (Number.isNaN(this.read())) await this.press("ArrowUp");
    for (const [up, down] of [
      ["ArrowUp", "ArrowDown"],
      ["ArrowRight", "ArrowLeft"],
    ] as const) {
      const step = Math.abs(await this.#approach(value, up, down, 1));
      if (this.read() === value) return true;
      if (!(step > 0)) continue;
      // The page keys take larger steps, where a control has them.
      if (Math.abs(value - this.read()) > step * 20)
        await this.#approach(value, "PageUp", "PageDown");
      await this.#approach(value, up, down);
      // A key that overshot is taken back by the other.
      await this.#approach(value, up, down);
      break;
    }
    return this.read() === value;
  }

  release(): void {
    if (this.#held) fireKey(this.control, "keyup", plainKey(this.#held));
  }

  /** Presses towards the value until it is reached or passed. Returns the last move. */
  async #approach(value: number, up: string, down: string, presses = MAX_PRESSES): Promise<number> {
    const direction = Math.sign(value - this.read());
    let move = 0;
    while (presses-- > 0 && (value - this.read()) * direction > 0) {
      move = await this.press(direction > 0 ? up : down);
      if (!(move * direction > 0)) break;
    }
    return move;
  }
}
