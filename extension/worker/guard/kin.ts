// Which tabs opened which under a guard. A page can steer such a tab long afterwards, through
// `opener`, a kept window or a link's `target`.
//
// The user's own tabs are left out: most have no such tie, and guarding them would hold up browsing.

const LATEST = 10;

/** Each tab's family, which all its members share. */
const families = new Map<number, Set<number>>();

export function relate(opener: number, opened: number): void {
  const family = families.get(opener) ?? new Set([opener]);
  families.set(opener, family).set(opened, family.add(opened));
}

/** The family's first tab and its latest ones. Each is watched for the user's input. */
export function kinOf(tabId: number): Set<number> {
  const others = [...(families.get(tabId) ?? [])].filter((other) => other !== tabId);
  return new Set([...others.slice(0, 1), ...others.slice(-LATEST)]);
}

chrome.tabs.onRemoved.addListener((tabId) => {
  families.get(tabId)?.delete(tabId);
  families.delete(tabId);
});
