// Keeps Chrome's session rules equal to the wanted ones.

import type { Rule } from "./rules";

/** The id of each rule in force, by the rule's JSON. */
const installed = new Map<string, number>();
let lastId = 0;
let clearedLeftovers = false;
let queue = Promise.resolve();

/** Resolves once exactly the wanted rules are in force. `wanted` is called when its turn comes. */
export function installRules(wanted: () => Rule[]): Promise<void> {
  const done = queue.then(() => update(wanted()));
  queue = done.catch(() => undefined);
  return done;
}

async function update(wanted: Rule[]): Promise<void> {
  const rules = new Map(wanted.map((rule) => [JSON.stringify(rule), rule]));
  const stale = [...installed].filter(([json]) => !rules.has(json));
  const added = [...rules]
    .filter(([json]) => !installed.has(json))
    .map(([json, rule]) => ({ json, rule: { ...rule, id: ++lastId } }));
  // Session rules outlive the worker that made them, and even a reload of the extension.
  const leftovers = clearedLeftovers ? [] : await chrome.declarativeNetRequest.getSessionRules();
  const removeRuleIds = [...stale.map(([, id]) => id), ...leftovers.map(({ id }) => id)];
  if (removeRuleIds.length + added.length > 0) {
    const addRules = added.map(({ rule }) => rule);
    await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds, addRules });
  }
  clearedLeftovers = true;
  for (const [json] of stale) installed.delete(json);
  for (const { json, rule } of added) installed.set(json, rule.id);
}
