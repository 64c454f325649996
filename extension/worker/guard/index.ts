// The life of a guard: raised before a command acts, handed down to the tabs that its page opens,
// and ended by quiet, by the user's own input, or by the loss of the host.

import { PageFault } from "../../shared/fault";
import { GUARD_LOAD_MS, GUARD_QUIET_MS, GUARD_REQUEST_MS, type Guard } from "../../shared/wire";
import { hasSiteAccess } from "../access";
import { onAnyTab, type TabEvent } from "../events";
import { setOwner } from "../registry";
import { findTab } from "../tabs";
import { isHeld, stopHeld } from "./checkpoint";
import { listenForInput, onInput } from "./input";
import { kinOf, relate } from "./kin";
import { openingOf, type Opening } from "./rules";
import { births, changeSecret, hostsOf, sync, usersRequests, watches, type Watch } from "./watches";

/** Runs `act` under the guard, which then stands on by itself. `from` is the page's URL. */
export async function guarding<T>(
  tabId: number,
  guard: Guard,
  from: string,
  act: () => Promise<T>,
): Promise<T> {
  const openings = await openingsOf(guard);
  const known = watches.get(tabId);
  const hosts = new Set([...(known?.hosts ?? []), ...hostsOf(from)]);
  const kin = known?.kin ?? kinOf(tabId);
  const watch = raise(tabId, { guard, openings, hosts, kin, fresh: false, actedAt: Infinity });
  try {
    await enforce();
    // Loss of the host ended the guard, so the command must not act.
    if (!watches.has(tabId)) throw new PageFault({ type: "expired" });
    return await act();
  } finally {
    watch.actedAt = Date.now();
    stir(tabId, watch);
    // After the reply has gone, so that it costs the caller nothing.
    if (!known) for (const each of [tabId, ...kin]) setTimeout(listenForInput, 0, each);
  }
}

/** Guards the tab that `create` makes, from before its first request. */
export async function guardingNewTab(guard: Guard, create: () => Promise<number>): Promise<number> {
  const openings = await openingsOf(guard);
  const birth = Promise.withResolvers<undefined>();
  births.add(birth.promise);
  try {
    await enforce();
    if (!births.has(birth.promise)) throw new PageFault({ type: "expired" });
    const tabId = await create();
    raise(tabId, {
      guard,
      openings,
      hosts: new Set(),
      kin: new Set(),
      fresh: true,
      actedAt: Date.now(),
    });
    return tabId;
  } finally {
    births.delete(birth.promise);
    birth.resolve(undefined);
    void sync();
  }
}

/** With no host to decide, whatever is held is stopped, and the browser is the user's again. */
export function dropGuards(): void {
  changeSecret();
  births.clear();
  for (const tabId of watches.keys()) end(tabId);
}

function openingsOf(guard: Guard): Promise<Opening[]> {
  return Promise.all(guard.allowances.map(openingOf));
}

/** No rules, no action. */
async function enforce(): Promise<void> {
  // Chrome ignores the rules, without a word, on sites that the extension may not access.
  if (!hasSiteAccess()) throw new PageFault({ type: "unavailable", reason: "siteAccess" });
  try {
    await sync();
  } catch (error) {
    const message = `navigation cannot be guarded: ${String(error)}`;
    throw new PageFault({ type: "internal", message });
  }
}

function raise(tabId: number, fields: Omit<Watch, "stirredAt">): Watch {
  clearTimeout(watches.get(tabId)?.timer);
  if (fields.fresh) usersRequests.delete(tabId);
  const watch = { ...fields, stirredAt: 0 };
  watches.set(tabId, watch);
  stir(tabId, watch);
  return watch;
}

function end(tabId: number): void {
  clearTimeout(watches.get(tabId)?.timer);
  watches.delete(tabId);
  stopHeld(tabId);
  void sync();
}

function isActing(watch: Watch): boolean {
  return watch.actedAt === Infinity;
}

function stir(tabId: number, watch: Watch): void {
  watch.stirredAt = Date.now();
  awaitQuiet(tabId, watch);
}

function awaitQuiet(tabId: number, watch: Watch): void {
  clearTimeout(watch.timer);
  watch.timer = setTimeout(() => void endIfQuiet(tabId, watch), GUARD_QUIET_MS);
}

async function endIfQuiet(tabId: number, watch: Watch): Promise<void> {
  const { timer } = watch;
  const tab = await findTab(tabId);
  if (watches.get(tabId) !== watch || watch.timer !== timer) return;
  const patience = tab?.pendingUrl ? GUARD_REQUEST_MS : GUARD_LOAD_MS;
  const loading = tab?.status === "loading" && Date.now() - watch.stirredAt < patience;
  if (loading || isActing(watch) || isHeld(tabId)) awaitQuiet(tabId, watch);
  else end(tabId);
}

function follow(event: TabEvent, tabId: number, watch: Watch): void {
  switch (event.type) {
    case "opened": {
      relate(tabId, event.child);
      watch.kin.add(event.child);
      const kin = new Set([tabId]);
      const inherited = { openings: [...watch.openings], hosts: new Set(watch.hosts), kin };
      raise(event.child, { guard: watch.guard, ...inherited, fresh: true, actedAt: Date.now() });
      setOwner(event.child, watch.guard.owner);
      void sync();
      break;
    }
    case "committed":
      if (event.frame === 0 && event.typed && !isActing(watch)) {
        end(tabId);
        break;
      }
      listenForInput(tabId, event.frame);
      if (event.frame !== 0) break;
      for (const host of hostsOf(event.url)) watch.hosts.add(host);
      stir(tabId, watch);
      void sync();
      break;
    case "started":
    case "loaded":
    case "failed":
      if (event.frame === 0) stir(tabId, watch);
      break;
    case "released":
      stir(tabId, watch);
      break;
    case "removed":
      end(tabId);
      break;
    default:
  }
}

/** The guards that cover this tab as one of their kin. */
function steering(tabId: number): Watch[] {
  return [...watches.values()].filter(({ kin }) => kin.has(tabId));
}

function noteRequest(event: TabEvent, tabId: number): void {
  const top = "frame" in event && event.frame === 0;
  if (event.type === "started" && top && !watches.has(tabId) && steering(tabId).length === 0) {
    usersRequests.add(tabId);
  } else if (event.type === "removed" || (top && !["parsed", "loaded"].includes(event.type))) {
    if (usersRequests.delete(tabId) && watches.size > 0) void sync();
  }
}

onAnyTab((event, tabId) => {
  noteRequest(event, tabId);
  const watch = watches.get(tabId);
  if (watch) follow(event, tabId, watch);
  else if (event.type === "committed" && steering(tabId).length > 0) {
    listenForInput(tabId, event.frame);
  }
});

onInput((tabId, at) => {
  for (const { kin, actedAt } of steering(tabId)) {
    if (at < actedAt) listenForInput(tabId);
    else if (kin.delete(tabId)) void sync();
  }
  const watch = watches.get(tabId);
  if (!watch) return;
  // Input from before the command acted says nothing about what the command set off.
  if (at < watch.actedAt) listenForInput(tabId);
  else end(tabId);
});
