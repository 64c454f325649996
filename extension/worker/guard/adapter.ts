// Connects the guard's state machine to Chrome: it feeds events to `step`, carries out the effects,
// and installs `rulesFor(state)`.

import type { NavigationAllowance } from "../../shared/wire";
import { emit, onAnyTab } from "../events";
import { setOwner } from "../registry";
import { findTab, framesOf } from "../tabs";
import { regexOf } from "./allowance";
import { CHECKPOINT_PATH } from "./checkpoint-url";
import { listenForInput, onInput } from "./input";
import { rulesFor, type Browser } from "./rules";
import { installRules } from "./session-rules";
import { hasRules, initialState, isGuarding, type State } from "./state";
import { step, type Effect, type GuardEvent } from "./step";

export const BROWSER: Browser = {
  checkpoint: location.origin + CHECKPOINT_PATH,
  // Some earlier versions accept a condition on headers, and then match every response.
  matchesResponseHeaders: Number(/Chrome\/(\d+)/.exec(navigator.userAgent)?.[1]) >= 128,
};

/** For each held request, by its id: the function that stops it. */
export const stoppers = new Map<number, () => void>();
/** One for each tab that a command is creating. It settles once that tab is guarded. */
export const tabCreations = new Set<Promise<unknown>>();

const ruleListeners: ((any: boolean) => void)[] = [];
const timers = new Map<number, ReturnType<typeof setTimeout>>();
let state = initialState(crypto.randomUUID());
const started = start();

export function currentState(): State {
  return state;
}

export function dispatch(event: GuardEvent): void {
  const hadRules = hasRules(state);
  const next = step(state, event);
  state = next.state;
  next.effects.forEach(perform);
  if (hadRules !== hasRules(state)) for (const listener of ruleListeners) listener(!hadRules);
  if (hadRules || hasRules(state)) syncRules().catch(console.error);
}

/** The listener is told when the first rule is about to be installed, and when the last one goes. */
export function onRules(listener: (any: boolean) => void): void {
  ruleListeners.push(listener);
}

/** Resolves once the rules for the current state are in force. */
export async function syncRules(): Promise<void> {
  await started;
  await installRules(() => rulesFor(state, BROWSER));
}

/** Takes the tabs that exist now out of the rules for new tabs, and returns their ids. */
export async function identifyTabs(): Promise<number[]> {
  const tabIds = (await chrome.tabs.query({})).flatMap(({ id }) => id ?? []);
  // After one more round trip, Chrome has reported which of them a guarded page opened.
  await Promise.allSettled([chrome.runtime.getPlatformInfo(), ...tabCreations]);
  dispatch({ type: "identified", tabIds });
  return tabIds;
}

/** Whether Chrome's rules can match exactly what the allowance covers. */
export async function isExpressible(allowance: NavigationAllowance): Promise<boolean> {
  const regex = regexOf(allowance);
  if (regex === undefined) return true;
  return (await chrome.declarativeNetRequest.isRegexSupported({ regex })).isSupported;
}

async function start(): Promise<void> {
  await Promise.all((await identifyTabs()).map(listFrames));
  // This removes the rules of an earlier worker.
  await installRules(() => rulesFor(state, BROWSER));
}

async function listFrames(tabId: number): Promise<void> {
  const urls = (await framesOf(tabId)).map(({ url }) => url);
  dispatch({ type: "framesListed", tabId, urls });
}

function perform(effect: Effect): void {
  switch (effect.type) {
    case "setTimer": {
      clearTimeout(timers.get(effect.tabId));
      const timer = setTimeout(() => void onTimer(effect.tabId), effect.ms);
      timers.set(effect.tabId, timer);
      break;
    }
    case "clearTimer":
      clearTimeout(timers.get(effect.tabId));
      timers.delete(effect.tabId);
      break;
    case "listenForInput":
      // Deferred, so that it does not delay the command's reply.
      setTimeout(listenForInput, 0, effect.tabId, effect.frame);
      break;
    case "setOwner":
      setOwner(effect.tabId, effect.owner);
      break;
    case "stopRequest":
      stoppers.get(effect.requestId)?.();
      break;
    case "emit":
      emit(effect.tabId, effect.event);
      break;
  }
}

async function onTimer(tabId: number): Promise<void> {
  const timer = timers.get(tabId);
  const tab = await findTab(tabId);
  // Activity during the lookup has set a new timer.
  if (timers.get(tabId) !== timer) return;
  const awaited = tab?.pendingUrl ? "response" : "load";
  const waiting = tab?.status === "loading" ? awaited : undefined;
  dispatch({ type: "timer", tabId, waiting, now: Date.now() });
}

onAnyTab((event, tabId) => {
  dispatch({ type: "tab", tabId, event, now: Date.now() });
  // A page from the back/forward cache or a prerender brings frames that loaded earlier.
  if (event.type === "committed" && event.frame === 0) void listFrames(tabId);
});
onInput((tabId, at) => {
  dispatch({ type: "userInput", tabId, at });
});
chrome.tabs.onCreated.addListener(({ id }) => {
  // The sooner a tab is known to be the user's, the sooner the rules leave it alone.
  if (isGuarding(state)) void identifyTabs();
  else if (id !== undefined) dispatch({ type: "identified", tabIds: [id] });
});
chrome.tabs.onReplaced.addListener((added) => {
  dispatch({ type: "identified", tabIds: [added] });
});
