// Follows what a command sets off in a tab, by Chrome's events and with no fixed wait.

import { PageFault } from "../shared/fault";
import type { Navigation, Settled } from "../shared/wire";
import { ABORTED, onTab, type TabEvent } from "./events";
import { describe, findTab, type Tab } from "./tabs";
import { by } from "./time";

/** How long a navigation may take, time at the checkpoint aside, before it counts as slow. */
const PATIENCE_MS = 8000;
/** How long a navigation or a tab that the page announced may take to begin. */
const ANNOUNCED_MS = 1000;
/** The reply must reach the host before its deadline does. */
const MARGIN_MS = 300;

interface Progress {
  /** A request is out. */
  pending: boolean;
  /** A document has committed and its DOM is not ready. */
  parsing: boolean;
  result: Navigation;
}

/** Made before the command acts, so that it misses nothing, and ended by `stop`. */
export class Trail {
  readonly #frames = new Map<number, Progress>();
  readonly #opened: Trail[] = [];
  readonly #unsubscribe: () => void;
  #slowAt = Date.now() + PATIENCE_MS;
  #heldSince: number | undefined;
  #stopped = false;
  #removed = false;
  #download = false;
  #news = Promise.withResolvers<undefined>();

  /** Follows the top frame, and the frame that is acted on. */
  constructor(
    private readonly tabId: number,
    private readonly frame = 0,
  ) {
    this.#unsubscribe = onTab(tabId, (event) => {
      if ("frame" in event && event.frame !== 0 && event.frame !== frame) return;
      this.#note(event);
      this.#news.resolve(undefined);
      this.#news = Promise.withResolvers();
    });
  }

  /** Whether any navigation began. */
  get stirred(): boolean {
    return this.#frames.size > 0;
  }

  /** Whether the top frame's request ended without a page, though the host did not stop it. */
  get aborted(): boolean {
    return !this.#stopped && this.#frames.get(0)?.result.type === "none";
  }

  /** For a navigation that Chrome has accepted, whose first event may come late. */
  expect(): void {
    if (!this.#frames.has(0)) this.#note({ type: "started", frame: 0 });
  }

  async settle(deadline: number, announced = { leaving: false, opening: false }): Promise<Settled> {
    const last = deadline - MARGIN_MS;
    const beginBy = Math.min(last, Date.now() + ANNOUNCED_MS);
    const awaited = (): boolean =>
      (announced.leaving || announced.opening) &&
      this.#opened.length === 0 &&
      (announced.opening || !this.stirred);
    while (awaited() && !this.#removed && Date.now() < beginBy) {
      await by(beginBy, this.#news.promise);
    }

    const { tab, navigation } = await this.#arrival(last);
    const opened = await Promise.all(this.#opened.map((trail) => trail.settle(deadline)));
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
    for (const trail of this.#opened) trail.stop();
  }

  async #arrival(last: number): Promise<{ tab: Tab | undefined; navigation: Navigation }> {
    for (;;) {
      const news = this.#news;
      const limit = this.#heldSince === undefined ? Math.min(last, this.#slowAt) : last;
      const late = Date.now() >= limit;
      if (late || !this.#underWay()) {
        const tab = await findTab(this.tabId);
        if (!tab) return { tab, navigation: { type: "none" } };
        // The end of one navigation can be reported after the start of the one that replaced it.
        const replaced = this.stirred && tab.status === "loading" && Boolean(tab.pendingUrl);
        const arrived = !replaced && !this.#underWay();
        if (arrived && (late || news === this.#news)) return { tab, navigation: this.#result() };
        if (late) return { tab, navigation: { type: "loading" } };
      }
      await by(limit, news.promise);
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
        // The frame that was acted on went with its page.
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
        const trail = new Trail(event.child);
        if (event.url.startsWith("http")) trail.expect();
        this.#opened.push(trail);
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
