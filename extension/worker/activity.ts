// Which tabs the clients are working in. A command only leaves a note in memory, and a timer
// reports what has changed, so that showing it never delays a call.

import type { Activity } from "../shared/ui-protocol";
import type { Command, Settled, TabKey } from "../shared/wire";
import { tabIdOf } from "./registry";

interface Note {
  client: string;
  tab: TabKey;
  acting: boolean;
  at: number;
}

const TICK_MS = 250;
/** How long a client's latest tab stays marked. A model often thinks this long between two calls. */
const LATEST_MS = 30_000;
/** How long a tab stays marked once its client has moved on to another. */
const LEFT_MS = 3000;

/** By tab and client, in the order in which the clients came to the tabs. */
const notes = new Map<string, Note>();
/** By client. */
const latest = new Map<string, Note>();
let activity: Activity[] = [];
let timer: ReturnType<typeof setInterval> | undefined;
let onChange = (): void => undefined;

export function watchActivity(listener: () => void): void {
  onChange = listener;
}

export function currentActivity(): Activity[] {
  return activity;
}

export function noteCommand(client: string, command: Command): void {
  if ("tab" in command) note(client, command.tab, "guard" in command);
}

/** A command that opens a tab names it only in its reply. */
export function noteOpened(client: string, { tab }: Settled): void {
  if (tab) note(client, tab.key, true);
}

export function clearActivity(): void {
  notes.clear();
  latest.clear();
  activity = [];
}

function note(client: string, tab: TabKey, acting: boolean): void {
  const id = `${tab} ${client}`;
  const noted = { client, tab, acting: acting || notes.get(id)?.acting === true, at: Date.now() };
  notes.set(id, noted);
  latest.set(client, noted);
  timer ??= setInterval(tick, TICK_MS);
}

function tick(): void {
  const next: Activity[] = [];
  for (const [id, noted] of notes) {
    const { client, tab, acting, at } = noted;
    const tabId = tabIdOf(tab);
    const lasts = latest.get(client) === noted ? LATEST_MS : LEFT_MS;
    if (tabId === undefined || Date.now() - at > lasts) notes.delete(id);
    else next.unshift({ client, tabId, acting });
  }
  if (notes.size === 0) {
    clearInterval(timer);
    timer = undefined;
  }
  if (JSON.stringify(next) === JSON.stringify(activity)) return;
  activity = next;
  onChange();
}
