// `captureVisibleTab` captures whatever a window shows, so the tab is checked before, during and after.

import { PageFault } from "../shared/fault";
import type { Command, FrameInfo, Picture } from "../shared/wire";
import { onTab } from "./events";
import { inject } from "./inject";
import { idOf, getTabAt, locate, type Tab } from "./tabs";
import { withDeadline, checkDeadline, TIMED_OUT } from "./time";

type Capture = Extract<Command, { type: "capture" }>;

/** Chrome allows two captures a second. */
const INTERVAL_MS = 550;
const CAPTURE_MS = 4000;
const QUALITY = 80;

let nextTurn = 0;

export async function capture(command: Capture, deadline: number): Promise<Picture> {
  const tabId = idOf(command.tab);
  await check(command);
  await takeTurn(deadline);

  const changes = { moved: false, subframes: [] as string[], windows: new Set<number>() };
  const onActivated = ({ windowId }: { windowId: number }): void => {
    changes.windows.add(windowId);
  };
  chrome.tabs.onActivated.addListener(onActivated);
  const unsubscribe = onTab(tabId, (event) => {
    if (event.type === "committed" && event.frame !== 0) changes.subframes.push(event.url);
    else if (event.type === "committed" || event.type === "rewritten") changes.moved = true;
  });
  try {
    const { tab, top } = await check(command);
    const { origin } = new URL(top.url);
    const pin = {
      frame: 0,
      document: top.document,
      url: top.url,
      origin,
      hide: [],
      childless: false,
    };
    const showsPdf = await inject(tabId, pin, { type: "paint" }, deadline);
    const taking = chrome.tabs.captureVisibleTab(tab.windowId, {
      format: "jpeg",
      quality: QUALITY,
    });
    const image = await withDeadline(Math.min(deadline, Date.now() + CAPTURE_MS), taking);
    const after = await check(command);
    // Chrome's PDF viewer loads two frames of its own after the tab has loaded.
    const isViewers = (url: string): boolean =>
      showsPdf === true && (url === top.url || url.startsWith("chrome-extension://"));
    if (changes.moved || !changes.subframes.every(isViewers))
      throw new PageFault({ type: "moved" });
    const switched = changes.windows.has(tab.windowId) || after.tab.windowId !== tab.windowId;
    if (image === TIMED_OUT || switched) {
      throw new PageFault({ type: "unavailable", reason: "background" });
    }
    return { jpeg: image.slice(image.indexOf(",") + 1) };
  } finally {
    chrome.tabs.onActivated.removeListener(onActivated);
    unsubscribe();
  }
}

async function check(command: Capture): Promise<{ tab: Tab; top: FrameInfo }> {
  const [tab, { frames }] = await Promise.all([
    getTabAt(command.tab, command.expectedUrl),
    locate(command.tab),
  ]);
  if (!tab.active) throw new PageFault({ type: "unavailable", reason: "background" });
  const decided = new Set(command.documents);
  const [top] = frames;
  if (!top || frames.length !== decided.size || frames.some((f) => !decided.has(f.document))) {
    throw new PageFault({ type: "moved" });
  }
  return { tab, top };
}

async function takeTurn(deadline: number): Promise<void> {
  const wait = nextTurn - Date.now();
  checkDeadline(deadline - Math.max(wait, 0));
  nextTurn = Math.max(nextTurn, Date.now()) + INTERVAL_MS;
  if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
}
