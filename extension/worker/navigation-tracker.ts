// Tracks the navigations that a command causes in a tab, by Chrome's events and with no fixed wait.

import { PageFault } from "../shared/fault";
import type { Navigation, Settled } from "../shared/wire";
import { ABORTED, onTab, type TabEvent } from "./events";
import { describe, findTab, type Tab } from "./tabs";
import { withDeadline } from "./time";

/** How long a navigation may take before it counts as slow. Time at the checkpoint is not counted. */
const SLOW_MS = 8000;
/** How long a navigation or a tab that the page announced may take to begin. */
const ANNOUNCED_MS = 1000;
/** The reply must reach the host before its deadline does. */
const MARGIN_MS = 300;

interface Progress {
  /** A request awaits its response. */
  pending: boolean;
  /** A document has committed and its DOM is not ready. */
  parsing: boolean;
  result: Navigation;
}

/** Create it before the command acts, so that it misses no event. End it with `stop`. */
export class NavigationTracker {
  readonly #frames = new Map<number, Progress>();
  readonly #opened: NavigationTracker[] = [];
  readonly #unsubscribe: () => void;
  #slowAt = Date.now() + SLOW_MS;
  #heldSince: number | undefined;
  #stopped = false;
  #removed = false;
  #download = false;
  #nextEvent = Promise.withResolvers<undefined>();

  /** Tracks the top frame and the frame that is acted on. */
  constructor(
    private readonly tabId: number,
    private readonly frame = 0,
  ) {
    this.#unsubscribe = onTab(tabId, (event) => {
      if ("frame" in event && event.frame !== 0 && event.frame !== frame) return;
      this.#note(event);
      this.#nextEvent.resolve(undefined);
      this.#nextEvent = Promise.withResolvers();
    });
  }

  /** Whether any navigation began. */
  get navigated(): boolean {
    return this.#frames.size > 0;
  }

  /** Whether the top frame's request ended without a page, though the host did not stop it. */
  get aborted(): boolean {
    return !this.#stopped && this.#frames.get(0)?.result.type === "none";
  }

  /** Resolves once a navigation has begun, or the tab has gone. */
  async begun(): Promise<void> {
    while (!this.navigated && !this.#removed) await this.#nextEvent.promise;
  }

  /** Notes a navigation that Chrome has accepted, since its first event may come late. */
  expect(): void {
    if (!this.#frames.has(0)) this.#note({ type: "started", frame: 0 });
  }

  /** Waits until the tab, and each tab that it opened, is usable, has failed or is slow. */
  async settle(deadline: number, announced = { leaving: false, opening: false }): Promise<Settled> {
    const last = deadline - MARGIN_MS;
    const beginBy = Math.min(last, Date.now() + ANNOUNCED_MS);
    const awaited = (): boolean =>
      (announced.leaving || announced.opening) &&
      this.#opened.length === 0 &&
      (announced.opening || !this.navigated);
    while (awaited() && !this.#removed && Date.now() < beginBy) {
      await withDeadline(beginBy, this.#nextEvent.promise);
    }

    const { tab, navigation } = await this.#arrival(last);
    const opened = await Promise.all(this.#opened.map((tracker) => tracker.settle(deadline)));
    if (this.#download) throw new PageFault({ type: "download" }, "yes");
    return {
      tab: tab ? describe(tab) : null,
      navigation,
      opened: opened.flatMap((child) => [child.tab ?? [], child.opened].flat()),
      outcome: null,
    };
  }

  stop(): void {
    this.#unsubscribe();
    for (const tracker of this.#opened) tracker.stop();
  }

  async #arrival(last: number): Promise<{ tab: Tab | undefined; navigation: Navigation }> {
    for (;;) {
      const nextEvent = this.#nextEvent;
      const limit = this.#heldSince === undefined ? Math.min(last, this.#slowAt) : last;
      const late = Date.now() >= limit;
      if (late || !this.#underWay()) {
        const tab = await findTab(this.tabId);
        if (!tab) return { tab, navigation: { type: "none" } };
        // The end of one navigation can be reported after the start of the one that replaced it.
        const replaced = this.navigated && tab.status === "loading" && Boolean(tab.pendingUrl);
        const arrived = !replaced && !this.#underWay();
        if (arrived && (late || nextEvent === this.#nextEvent))
          return { tab, navigation: this.#result() };
        if (late) return { tab, navigation: { type: "loading" } };
      }
      await withDeadline(limit, nextEvent.promise);
    }
  }

  #underWay(): boolean {
    if (this.#removed) return false;
    const busy = [...this.#frames.values()].some(({ pending, parsing }) => pending || parsing);
    return busy || this.#heldSince !== undefined;
  }

  #result(): Navigation {
    return (this.#frames.get(0) ?? this.#frames.get(this.frame))?.result ?? { type: "none" };
  }

  #note(event: TabEvent): void {
    switch (event.type) {
      case "started":
        this.#progress(event.frame).pending = true;
        break;
      case "committed":
        // A new top document replaces the frame that was acted on.
        if (event.frame === 0) this.#frames.delete(this.frame);
        this.#frames.set(event.frame, {
          pending: false,
          parsing: true,
          result: { type: "usable" },
        });
        break;
      case "rewritten":
        Object.assign(this.#progress(event.frame), { pending: false, result: { type: "usable" } });
        break;
      case "parsed":
      case "loaded": {
        const progress = this.#frames.get(event.frame);
        if (progress) progress.parsing = false;
        break;
      }
      case "failed": {
        const progress = this.#progress(event.frame);
        progress.pending = progress.parsing = false;
        if (event.error !== ABORTED) progress.result = { type: "failed", error: event.error };
        break;
      }
      case "idle":
        for (const progress of this.#frames.values()) progress.pending = progress.parsing = false;
        break;
      case "opened": {
        const tracker = new NavigationTracker(event.child);
        if (event.url.startsWith("http")) tracker.expect();
        this.#opened.push(tracker);
        break;
      }
      case "removed":
        this.#removed = true;
        break;
      case "download":
        this.#download = true;
        break;
      case "held":
        this.#heldSince ??= Date.now();
        break;
      case "released":
        this.#slowAt += Date.now() - (this.#heldSince ?? Date.now());
        this.#heldSince = undefined;
        this.#stopped ||= event.stopped;
        break;
    }
  }

  #progress(frame: number): Progress {
    let progress = this.#frames.get(frame);
    if (!progress) {
      progress = { pending: false, parsing: false, result: { type: "none" } };
      this.#frames.set(frame, progress);
    }
    return progress;
  }
}
