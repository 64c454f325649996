// Keeps one approval window open while there are prompts.

import { APPROVAL_PAGE } from "../shared/ui-protocol";
import type { Prompt } from "../shared/wire";

const SIZE = { width: 480, height: 680 };
const INSET = 24;
/** Clears the tab strip and the toolbar, even with a title bar above, so that the badge stays in sight. */
const TOOLBAR_HEIGHT = 112;

/** The prompts that the user has been shown. `undefined` at first, so that a leftover window is closed. */
let known: Set<string> | undefined;
let queue = Promise.resolve();
/** The id of the window's tab, which identifies it until its page has loaded. */
let created: number | undefined;

/** A user who closes the window does not see it again until there is a new prompt. */
export function showPrompts(prompts: Prompt[]): void {
  const before = known;
  known = new Set(prompts.map(({ id }) => id));
  if (prompts.some(({ id }) => !before?.has(id))) void enqueue(() => open(false));
  else if (prompts.length === 0 && before?.size !== 0) void enqueue(close);
}

export function raiseApprovalWindow(): Promise<void> {
  return enqueue(() => open(true));
}

function enqueue(step: () => Promise<void>): Promise<void> {
  queue = queue.then(step).catch(console.error);
  return queue;
}

/** A window that is already open only draws attention, so a client cannot keep taking the focus. */
async function open(focus: boolean): Promise<void> {
  if (!known?.size) return;
  const [tab] = await approvalTabs();
  if (tab) {
    await chrome.windows.update(tab.windowId, focus ? { focused: true } : { drawAttention: true });
    return;
  }
  const options = { url: APPROVAL_PAGE, type: "popup", focused: true, ...SIZE } as const;
  const window = await chrome.windows
    .create({ ...options, ...(await corner()) })
    // Chrome refuses a place that is mostly off the screen.
    .catch(() => chrome.windows.create(options));
  created = window?.tabs?.[0]?.id;
}

async function close(): Promise<void> {
  const tabs = await approvalTabs();
  if (!known?.size) await chrome.tabs.remove(tabs.flatMap(({ id }) => id ?? []));
}

async function approvalTabs(): Promise<chrome.tabs.Tab[]> {
  const url = chrome.runtime.getURL(APPROVAL_PAGE);
  const tabs = await chrome.tabs.query({ windowType: "popup" });
  return tabs.filter((tab) => tab.id === created || tab.url === url);
}

/** Under the toolbar's right end, where the extension's icon is. */
async function corner(): Promise<{ left?: number; top?: number }> {
  const { left, top, width }: Partial<chrome.windows.Window> = await chrome.windows
    .getLastFocused({ windowTypes: ["normal"] })
    .catch(() => ({}));
  if (left === undefined || top === undefined || width === undefined) return {};
  return { left: left + width - SIZE.width - INSET, top: top + TOOLBAR_HEIGHT };
}
