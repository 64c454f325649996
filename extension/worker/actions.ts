// The commands that can lead a tab somewhere. Each raises its guard, acts, and follows the result.

import { PageFault } from "../shared/fault";
import type { ActOutcome, Command, FrameInfo, Guard, Pin, Settled } from "../shared/wire";
import { ABORTED } from "./events";
import { guarding, guardingNewTab } from "./guard";
import { usersRequests } from "./guard/watches";
import { inject } from "./inject";
import { setOwner } from "./registry";
import { framesOf, idOf, tabAsSeen } from "./tabs";
import { checkDeadline } from "./time";
import { Trail } from "./trail";

type Of<Type extends Command["type"]> = Extract<Command, { type: Type }>;

export function act(command: Of<"act">, deadline: number): Promise<Settled> {
  const { pin, element, action, guard } = command;
  const tabId = idOf(command.tab);
  return following(tabId, pin.frame, async (trail) => {
    const outcome = await guarding(tabId, guard, pin.origin, async () => {
      return (await inject(tabId, pin, { type: "act", element, action }, deadline)) as ActOutcome;
    });
    return { ...(await trail.settle(deadline, outcome)), outcome };
  });
}

export function navigate(command: Of<"navigate">, deadline: number): Promise<Settled> {
  const { tab, expectedUrl, url, guard } = command;
  return load(idOf(tab), guard, expectedUrl, deadline, async () => {
    const { id } = await tabAsSeen(tab, expectedUrl);
    checkDeadline(deadline);
    await chrome.tabs.update(id, { url });
  });
}

export async function history(command: Of<"history">, deadline: number): Promise<Settled> {
  const { pin, to, guard } = command;
  const tabId = idOf(command.tab);
  if (to === "reload") {
    // Not through the page: a crashed tab and an error page run no script.
    return load(tabId, guard, pin.origin, deadline, async () => {
      await checkTop(tabId, pin);
      checkDeadline(deadline);
      await chrome.tabs.reload(tabId);
    });
  }
  return following(tabId, 0, async (trail) => {
    const before = await framesOf(tabId);
    const leaving = await guarding(tabId, guard, pin.origin, () =>
      traverse(tabId, pin, to, deadline),
    );
    const settled = await trail.settle(deadline, { leaving, opening: false });
    if (trail.stirred) return settled;
    // The entry may have been a child frame's, whose moves are not followed.
    const after = await framesOf(tabId);
    const moved = ({ frame, url }: FrameInfo): boolean =>
      before.some((earlier) => earlier.frame === frame && earlier.url !== url);
    if (after.some(moved)) return { ...settled, navigation: { type: "usable" } };
    throw new PageFault({ type: "noHistory" }, after.length === 1 ? "no" : "unknown");
  });
}

export async function open(command: Of<"open">, deadline: number): Promise<Settled> {
  const { url, active, owner, guard } = command;
  const tabId = await guardingNewTab(guard, async () => {
    checkDeadline(deadline);
    const created = await createTab(url, active);
    setOwner(created, owner);
    return created;
  });
  return following(tabId, 0, async (trail) => {
    trail.expect();
    const settled = await trail.settle(deadline);
    // Its first request was let through, whatever became of the tab.
    if (!settled.tab) throw new PageFault({ type: "tabNotFound" }, "yes");
    return explained(settled, trail);
  });
}

export async function wake(
  { tab, expectedUrl, guard }: Of<"wake">,
  deadline: number,
): Promise<Settled> {
  const { id, discarded, status } = await tabAsSeen(tab, expectedUrl);
  if (!discarded && status !== "unloaded")
    return following(id, 0, (trail) => trail.settle(deadline));
  return load(id, guard, expectedUrl, deadline, async () => {
    checkDeadline(deadline);
    await chrome.tabs.reload(id);
  });
}

export async function activate(command: Of<"activate">, deadline: number): Promise<Settled> {
  const { tab, expectedUrl, guard } = command;
  const tabId = idOf(tab);
  return following(tabId, 0, async (trail) => {
    await guarding(tabId, guard, expectedUrl, async () => {
      const { windowId } = await tabAsSeen(tab, expectedUrl);
      checkDeadline(deadline);
      await Promise.all([
        chrome.tabs.update(tabId, { active: true }),
        chrome.windows.update(windowId, { focused: true }),
      ]);
    });
    return trail.settle(deadline);
  });
}

async function following(
  tabId: number,
  frame: number,
  run: (trail: Trail) => Promise<Settled>,
): Promise<Settled> {
  const trail = new Trail(tabId, frame);
  try {
    return await run(trail);
  } finally {
    trail.stop();
  }
}

/** For a navigation that the browser itself starts. */
function load(
  tabId: number,
  guard: Guard,
  from: string,
  deadline: number,
  start: () => Promise<void>,
): Promise<Settled> {
  return following(tabId, 0, async (trail) => {
    // This navigation replaces any that the user began.
    usersRequests.delete(tabId);
    await guarding(tabId, guard, from, start);
    trail.expect();
    return explained(await trail.settle(deadline), trail);
  });
}

/** A URL that was asked for and gave no page, such as a download, is not a success. */
function explained(settled: Settled, trail: Trail): Settled {
  const aborted = settled.navigation.type === "none" && trail.aborted;
  return aborted ? { ...settled, navigation: { type: "failed", error: ABORTED } } : settled;
}

/** Whether there may be an entry in that direction. */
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
    // No script runs there. Chrome's own move skips entries, so its failure proves nothing.
    await checkTop(tabId, pin);
    await (to === "back" ? chrome.tabs.goBack(tabId) : chrome.tabs.goForward(tabId)).catch(() => {
      throw new PageFault(fault);
    });
    return true;
  }
}

async function checkTop(tabId: number, pin: Pin): Promise<void> {
  const [top] = await framesOf(tabId);
  if (top?.document !== pin.document || top.url !== pin.url) throw new PageFault({ type: "moved" });
}

async function createTab(url: string, active: boolean): Promise<number> {
  const window = await chrome.windows
    .getLastFocused({ windowTypes: ["normal"] })
    .catch(() => undefined);
  // On macOS, Chrome runs on with no window.
  const tab = window
    ? await chrome.tabs.create({ url, active, windowId: window.id })
    : (await chrome.windows.create({ url, focused: active }))?.tabs?.[0];
  if (tab?.id === undefined) throw new Error("Chrome opened no tab");
  return tab.id;
}
