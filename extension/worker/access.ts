// Whether the extension has access to all sites. The user can limit it in chrome://extensions.

import type { Problem } from "../shared/wire";

export const SITE_ACCESS: Problem = {
  what: "Chrome limits this extension to some sites.",
  fix: "In chrome://extensions, open its details and set Site access to “On all sites”.",
};

let granted = true;

export function hasSiteAccess(): boolean {
  return granted;
}

export async function hasAccessTo(origin: string): Promise<boolean> {
  return granted || chrome.permissions.contains({ origins: [`${origin}/*`] }).catch(() => false);
}

/** Resolves once the present state is known. */
export function watchSiteAccess(onChange: () => void): Promise<void> {
  const refresh = async (): Promise<void> => {
    granted = await chrome.permissions.contains({ origins: ["http://*/*", "https://*/*"] });
    onChange();
  };
  chrome.permissions.onAdded.addListener(() => void refresh());
  chrome.permissions.onRemoved.addListener(() => void refresh());
  return refresh();
}
