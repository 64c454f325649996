// The key and owner of each of this browser's tabs. They survive a restart of the worker and a
// reload of the extension, and are forgotten when the browser quits.

import type { TabKey } from "../shared/wire";

interface Entry {
  key: TabKey;
  owner: string | null;
}

interface Saved {
  run: number | null;
  nextKey: number;
  /** By Chrome's tab id. */
  tabs: [number, Entry][];
  epoch: string;
  focusedAt: number;
}

/** A reload takes far less than this, so an older copy is from a reload that never finished. */
const CARRY_MS = 30_000;

const entries = new Map<number, Entry>();
const ids = new Map<TabKey, number>();
let state: Omit<Saved, "tabs"> = { run: null, nextKey: 1, epoch: "", focusedAt: 0 };
let dirty = false;
let writing = Promise.resolve();

/** Nothing else here may be used before this resolves. */
export const loaded = load();

export function runNumber(fresh: number): number {
  if (state.run === null) dirty = true;
  return (state.run ??= fresh);
}

/** Random for each load of the extension. */
export function epoch(): string {
  return state.epoch;
}

export function focusedAt(): number {
  return state.focusedAt;
}

export function tabIdOf(key: TabKey): number | undefined {
  return ids.get(key);
}

/** Numbers the tab if it is new. */
export function entryOf(tabId: number): Readonly<Entry> {
  return entries.get(tabId) ?? put(tabId, { key: state.nextKey++, owner: null });
}

export function setOwner(tabId: number, owner: string): void {
  put(tabId, { key: entryOf(tabId).key, owner });
  void save();
}

/** Await this before sending a key to the host, since an unsaved key could be given out twice. */
export function save(): Promise<void> {
  if (dirty) {
    dirty = false;
    writing = chrome.storage.session.set({ registry: snapshot() });
  }
  return writing;
}

/** Session storage does not survive `runtime.reload()`, so a copy is put in local storage. */
export async function carryOverReload(): Promise<void> {
  await loaded;
  await chrome.storage.local.set({ carried: { at: Date.now(), registry: snapshot() } });
}

async function load(): Promise<void> {
  const [{ registry }, { carried }, open] = await Promise.all([
    chrome.storage.session.get<{ registry?: Saved }>("registry"),
    chrome.storage.local.get<{ carried?: { at: number; registry: Saved } }>("carried"),
    chrome.tabs.query({}),
  ]);
  if (carried) await chrome.storage.local.remove("carried");
  // Chrome's ids differ after a restart, so one that still exists shows that the browser is the same.
  const sameBrowser =
    carried &&
    Date.now() - carried.at < CARRY_MS &&
    carried.registry.tabs.some(([id]) => open.some((tab) => tab.id === id));
  const { tabs, ...rest } = registry ?? (sameBrowser ? carried.registry : snapshot());
  state = { ...rest, epoch: registry?.epoch ?? crypto.randomUUID() };
  for (const [id, entry] of tabs) put(id, entry);
  dirty = true;
  await save();
}

function snapshot(): Saved {
  return { ...state, tabs: [...entries] };
}

function put(tabId: number, entry: Entry): Entry {
  entries.set(tabId, entry);
  ids.set(entry.key, tabId);
  dirty = true;
  return entry;
}

function take(tabId: number): Entry | undefined {
  const entry = entries.get(tabId);
  if (!entry) return undefined;
  entries.delete(tabId);
  ids.delete(entry.key);
  dirty = true;
  return entry;
}

function update(change: () => void): void {
  void loaded.then(change).then(save);
}

chrome.tabs.onRemoved.addListener((tabId) => {
  update(() => take(tabId));
});
chrome.tabs.onReplaced.addListener((added, removed) => {
  update(() => {
    const entry = take(removed);
    if (!entry) return;
    take(added);
    put(added, entry);
  });
});
chrome.windows.onFocusChanged.addListener(
  (windowId) => {
    if (windowId === chrome.windows.WINDOW_ID_NONE) return;
    update(() => {
      state.focusedAt = Date.now();
      dirty = true;
    });
  },
  { windowTypes: ["normal"] },
);
