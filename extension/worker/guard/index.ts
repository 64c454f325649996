// How a command puts itself under a guard. `step.ts` and `rules.ts` hold the logic.

import { PageFault } from "../../shared/fault";
import type { Guard } from "../../shared/wire";
import { hasSiteAccess } from "../access";
import { currentState, dispatch, isExpressible, syncRules, tabCreations } from "./adapter";
import "./checkpoint";

export interface Guarding {
  tabId: number;
  guard: Guard;
  /** The URL or origin of the page that is acted on. */
  from: string;
  /** The command has Chrome load a URL, which replaces any request that the user began in the tab. */
  navigates?: boolean;
}

/** Runs `act` under the guard. The guard stays afterwards, until the tab is quiet. */
export async function withGuard<T>(guarding: Guarding, act: () => Promise<T>): Promise<T> {
  const { tabId, from, navigates = false } = guarding;
  const guard = await expressiblePart(guarding.guard);
  dispatch({ type: "begin", tabId, guard, from, navigates, now: Date.now() });
  try {
    await enforce(() => currentState().guarded.get(tabId)?.guard.id === guard.id);
    return await act();
  } finally {
    dispatch({ type: "acted", tabId, guardId: guard.id, now: Date.now() });
  }
}

/** Guards the tab that `create` makes, from before its first request. */
export async function withGuardOnNewTab(
  given: Guard,
  create: () => Promise<number>,
): Promise<number> {
  const guard = await expressiblePart(given);
  const creation = Promise.withResolvers<undefined>();
  tabCreations.add(creation.promise);
  dispatch({ type: "creating", guardId: guard.id });
  let tabId: number | undefined;
  try {
    await enforce(() => currentState().pendingTabs.has(guard.id));
    tabId = await create();
    return tabId;
  } finally {
    dispatch({ type: "created", tabId, guard, now: Date.now() });
    tabCreations.delete(creation.promise);
    creation.resolve(undefined);
  }
}

/** Without a host to decide, held requests are stopped and all guards end. */
export function dropGuards(): void {
  dispatch({ type: "hostLost", secret: crypto.randomUUID() });
}

async function expressiblePart(guard: Guard): Promise<Guard> {
  const expressible = await Promise.all(guard.allowances.map(isExpressible));
  return { ...guard, allowances: guard.allowances.filter((_, index) => expressible[index]) };
}

/** Throws unless the guard's rules are in force, so that the command does not act unguarded. */
async function enforce(isStillGuarded: () => boolean): Promise<void> {
  // Chrome silently ignores the rules on sites that the extension may not access.
  if (!hasSiteAccess()) throw new PageFault({ type: "unavailable", reason: "siteAccess" });
  try {
    await syncRules();
  } catch (error) {
    const message = `navigation cannot be guarded: ${String(error)}`;
    throw new PageFault({ type: "internal", message });
  }
  // The host may have been lost while the rules were being installed.
  if (!isStillGuarded()) throw new PageFault({ type: "expired" });
}
