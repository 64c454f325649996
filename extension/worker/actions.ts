// The commands that can navigate a tab. Each acts under its guard, then tracks what follows.

import { PageFault } from "../shared/fault";
import type { ActOutcome, Command, FrameInfo, Guard, Pin, Settled } from "../shared/wire";
import { checkLeaving, unlessDialog } from "./dialogs";
import { ABORTED } from "./events";
import { withGuard, withGuardOnNewTab } from "./guard";
import { inject } from "./inject";
import { listenForScript } from "./main-world";
import { NavigationTracker } from "./navigation-tracker";
import { setOwner } from "./registry";
import { framesOf, getTabAt, idOf, locateById } from "./tabs";
import { checkDeadline } from "./time";

type Of<Type extends Command["type"]> = Extract<Command, { type: Type }>;

export function act(command: Of<"act">, deadline: number): Promise<Settled> {
  const { pin, element, action, guard } = command;
  const tabId = idOf(command.tab);
  return tracking(tabId, pin.frame, async (tracker) => {
    const acting = withGuard({ tabId, guard, from: pin.origin }, async () => {
      const scriptChannel = listenForScript(tabId, pin, element);
      const job = { type: "act", element, action, scriptChannel } as const;
      return (await inject(tabId, pin, job, deadline)) as ActOutcome;
    });
    // The guard stays for as long as the action may go on, even if a dialog is reported before.
    const outcome = await unlessDialog(tabId, pin, acting);
    if (outcome.leaving) await checkLeaving(tabId, tracker);
    return { ...(await tracker.settle(deadline, outcome)), outcome };
  });
}

export function navigate(command: Of<"navigate">, deadline: number): Promise<Settled> {
  const { tab, expectedUrl, url, guard } = command;
  return load(idOf(tab), guard, expectedUrl, deadline, async () => {
    const { id } = await getTabAt(tab, expectedUrl);
    checkDeadline(deadline);
    await chrome.tabs.update(id, { url });
  });
}

export async function history(command: Of<"history">, deadline: number): Promise<Settled> {
  const { pin, to, guard } = command;
  const tabId = idOf(command.tab);
  if (to === "reload") {
    // Chrome does the reload, because a crashed tab and an error page run no script.
    return load(tabId, guard, pin.origin, deadline, async () => {
      await checkTop(tabId, pin);
      checkDeadline(deadline);
      await chrome.tabs.reload(tabId);
    });
  }
  return tracking(tabId, 0, async (tracker) => {
    const before = await framesOf(tabId);
    const leaving = await withGuard({ tabId, guard, from: pin.origin }, () =>
      traverse(tabId, pin, to, deadline),
    );
    if (leaving) await checkLeaving(tabId, tracker);
    const settled = await tracker.settle(deadline, { leaving, opening: false });
    if (tracker.navigated) return settled;
    // The entry may have been a child frame's, whose navigations are not tracked.
    const after = await framesOf(tabId);
    const moved = ({ frame, url }: FrameInfo): boolean =>
      before.some((earlier) => earlier.frame === frame && earlier.url !== url);
    if (after.some(moved)) return { ...settled, navigation: { type: "usable" } };
    throw new PageFault({ type: "noHistory" }, after.length === 1 ? "no" : "unknown");
  });
}

export async function open(command: Of<"open">, deadline: number): Promise<Settled> {
  const { url, active, owner, guard } = command;
  const tabId = await withGuardOnNewTab(guard, async () => {
    checkDeadline(deadline);
    const created = await createTab(url, active);
    setOwner(created, owner);
    return created;
  });
  return tracking(tabId, 0, async (tracker) => {
    tracker.expect();
    const settled = await tracker.settle(deadline);
    // The tab has gone, but its first request was sent, so the command did act.
    if (!settled.tab) throw new PageFault({ type: "tabNotFound" }, "yes");
    return failIfAborted(settled, tracker);
  });
}

export async function wake(
  { tab, expectedUrl, guard }: Of<"wake">,
  deadline: number,
): Promise<Settled> {
  const { id, discarded, status } = await getTabAt(tab, expectedUrl);
  if (!discarded && status !== "unloaded")
    return tracking(id, 0, (tracker) => tracker.settle(deadline));
  return load(id, guard, expectedUrl, deadline, async () => {
    checkDeadline(deadline);
    await chrome.tabs.reload(id);
  });
}

export async function activate(command: Of<"activate">, deadline: number): Promise<Settled> {
  const { tab, expectedUrl, guard } = command;
  const tabId = idOf(tab);
  return tracking(tabId, 0, async (tracker) => {
    await withGuard({ tabId, guard, from: expectedUrl }, async () => {
      const { windowId } = await getTabAt(tab, expectedUrl);
      checkDeadline(deadline);
      await Promise.all([
        chrome.tabs.update(tabId, { active: true }),
        chrome.windows.update(windowId, { focused: true }),
      ]);
    });
    return tracker.settle(deadline);
  });
}

async function tracking(
  tabId: number,
  frame: number,
  run: (tracker: NavigationTracker) => Promise<Settled>,
): Promise<Settled> {
  const tracker = new NavigationTracker(tabId, frame);
  try {
    return await run(tracker);
  } finally {
    tracker.stop();
  }
}

/** Runs a navigation that Chrome starts, as opposed to one that the page starts. */
function load(
  tabId: number,
  guard: Guard,
  from: string,
  deadline: number,
  start: () => Promise<void>,
): Promise<Settled> {
  return tracking(tabId, 0, async (tracker) => {
    await withGuard({ tabId, guard, from, navigates: true }, start);
    await checkLeaving(tabId, tracker);
    tracker.expect();
    return failIfAborted(await tracker.settle(deadline), tracker);
  });
}

/** Loading a URL has failed if it gave no page, as with a 204 response or a download. */
function failIfAborted(settled: Settled, tracker: NavigationTracker): Settled {
  const aborted = settled.navigation.type === "none" && tracker.aborted;
  return aborted ? { ...settled, navigation: { type: "failed", error: ABORTED } } : settled;
}

/** Goes back or forward. Returns whether there may be a history entry in that direction. */
async function traverse(
  tabId: number,
  pin: Pin,
  to: "back" | "forward",
  deadline: number,
): Promise<boolean> {
  try {
    const job = { type: "traverse", delta: to === "back" ? -1 : 1 } as const;
    return (await inject(tabId, pin, job, deadline)) === true;
  } catch (error) {
    const fault = error instanceof PageFault ? error.fault : undefined;
    if (fault?.type !== "unavailable" || !["errorPage", "crashed"].includes(fault.reason)) {
      throw error;
    }
    // No script runs on such a page. Chrome's API skips some entries, so when it fails there may
    // still be one, and the original fault is reported.
    await checkTop(tabId, pin);
    await (to === "back" ? chrome.tabs.goBack(tabId) : chrome.tabs.goForward(tabId)).catch(() => {
      throw new PageFault(fault);
    });
    return true;
  }
}

async function checkTop(tabId: number, pin: Pin): Promise<void> {
  const [top] = (await locateById(tabId)).frames;
  if (top?.document !== pin.document || top.url !== pin.url) throw new PageFault({ type: "moved" });
}

async function createTab(url: string, active: boolean): Promise<number> {
  const window = await chrome.windows
    .getLastFocused({ windowTypes: ["normal"] })
    .catch(() => undefined);
  // On macOS, Chrome keeps running after its last window has closed.
  const tab = window
    ? await chrome.tabs.create({ url, active, windowId: window.id })
    : (await chrome.windows.create({ url, focused: active }))?.tabs?.[0];
  if (tab?.id === undefined) throw new Error("Chrome opened no tab");
  return tab.id;
}
