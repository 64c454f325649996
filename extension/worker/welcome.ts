// Opens the welcome page, once in each profile.

import { WELCOME_PAGE } from "../shared/ui-protocol";

chrome.runtime.onInstalled.addListener(({ reason }) => {
  // Without a window nobody would see it, and it would take the place of the active tab.
  if (reason === "install" && !navigator.userAgent.includes("HeadlessChrome")) void welcome();
});

/** An extension that is loaded from the command line is installed anew at each start. */
async function welcome(): Promise<void> {
  const { welcomed } = await chrome.storage.local.get("welcomed");
  if (welcomed) return;
  await chrome.tabs.create({ url: WELCOME_PAGE });
  await chrome.storage.local.set({ welcomed: true });
}
