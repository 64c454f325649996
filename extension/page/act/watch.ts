// Observing what an action sets off: a change, a navigation, a new tab.

import type { ActOutcome, Destination } from "../../shared/wire";
import { attribute, focusedElement, isPage, isWithin, rootOf } from "../elements/dom";
import { activatedBy, formDestination, formSetting, linkDestination } from "../elements/effects";
import { isLink } from "../elements/kinds";
import { microtasks, MUTATIONS, nextTask } from "./wait";

type Signs = Pick<ActOutcome, "changed" | "leaving" | "opening">;

/** A link or form that the browser follows unless the event is cancelled. */
interface Departure {
  event: Event;
  destination: Destination | null;
  target: string | null;
}

/** React renders in the task after an event, and runs its effects in the one after that. */
const SETTLING_TASKS = 2;

export class Watch {
  readonly #ended = new AbortController();
  readonly #observer = new MutationObserver(() => (this.#changed = this.#mutated = true));
  readonly #focusBefore = focusedElement();
  readonly #urlBefore = location.href;
  readonly #departures: (() => Departure)[] = [];
  #changed = false;
  #mutated = false;
  #unloading = false;
  #begun = false;
  #navigation: NavigateEvent | null = null;

  constructor(private readonly subject: Element) {
    const options = { capture: true, signal: this.#ended.signal };
    for (const root of new Set([document, rootOf(subject)])) {
      this.#observer.observe(root, MUTATIONS);
      for (const type of ["input", "change", "reset", "beforetoggle", "close"]) {
        root.addEventListener(type, () => (this.#changed = true), options);
      }
      for (const type of ["pointerdown", "keydown", "input"]) {
        root.addEventListener(type, () => (this.#begun = true), options);
      }
      root.addEventListener("submit", this.#noteSubmit, options);
    }
    addEventListener("beforeunload", () => (this.#unloading = true), options);
    navigation.addEventListener("navigate", (event) => (this.#navigation = event), options);
  }

  /** Whether the page has had a press or an edit, so that a failure may have left its mark. */
  get begun(): boolean {
    return this.#begun;
  }

  /** Tells the watch of a click that has been dispatched on `target`. */
  noteClick(event: Event, target: Element): void {
    const link = activatedBy(target);
    if (!link || !isLink(link)) return;
    const departure = {
      event,
      destination: linkDestination(link),
      target: attribute(link, "target"),
    };
    this.#departures.push(() => departure);
  }

  /** Whether the DOM changed since this was last asked, up to the last microtask. */
  takeMutations(): boolean {
    const mutated = this.#mutated;
    this.#mutated = false;
    return mutated;
  }

  /** Gives the page its turn to react, unless it is leaving: the reply must get out first. */
  async settle(): Promise<void> {
    await microtasks();
    for (let task = 0; task < SETTLING_TASKS && !this.isLeaving(); task++) await nextTask();
  }

  /** What the page has done so far. An action settles it first. */
  signs(): Signs {
    const focus = focusedElement();
    const focusMoved =
      focus !== this.#focusBefore && !isPage(focus) && !isWithin(this.subject, focus);
    return {
      changed: this.#changed || focusMoved || this.#observer.takeRecords().length > 0,
      leaving: this.isLeaving(),
      opening: this.#followed().some(({ target }) => opensTab(target)),
    };
  }

  isLeaving(): boolean {
    const event = this.#navigation;
    if (event) {
      const intercepted = navigation.transition !== null || location.href !== this.#urlBefore;
      const stays = event.defaultPrevented || event.destination.sameDocument || intercepted;
      return !stays && event.downloadRequest === null && loads(event.destination.url);
    }
    return this.#unloading || this.#followed().some(({ target }) => replacesPage(target));
  }

  end(): void {
    this.#ended.abort();
    this.#observer.disconnect();
  }

  readonly #noteSubmit = (event: Event): void => {
    const form = event.target;
    if (!event.isTrusted || !(event instanceof SubmitEvent) || !(form instanceof Element)) return;
    // Read later, since the form's own handlers have yet to run.
    this.#departures.push(() => ({
      event,
      destination: formDestination(form, event.submitter),
      target: formSetting(form, event.submitter, "target"),
    }));
  };

  #followed(): Departure[] {
    return this.#departures
      .map((departure) => departure())
      .filter(({ event, destination }) => {
        if (event.defaultPrevented || !destination) return false;
        return !destination.download && loads(destination.url);
      });
  }
}

function loads(url: string): boolean {
  return /^https?:/.test(url);
}

function replacesPage(target: string | null): boolean {
  return ["", "_self", "_parent", "_top", window.name.toLowerCase()].includes(
    effective(target).toLowerCase(),
  );
}

function opensTab(target: string | null): boolean {
  const name = CSS.escape(effective(target));
  return !replacesPage(target) && !document.querySelector(`:is(iframe, frame)[name="${name}"]`);
}

function effective(target: string | null): string {
  if (target) return target;
  return document.querySelector("base[target]")?.getAttribute("target") ?? "";
}
