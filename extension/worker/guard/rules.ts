// The declarativeNetRequest session rules that send top-level requests to the checkpoint.

import type { NavigationAllowance } from "../../shared/wire";

type Condition = chrome.declarativeNetRequest.RuleCondition;
export type Rule = Omit<chrome.declarativeNetRequest.Rule, "id">;

/** A pass, with the conditions that match it. None, if Chrome cannot express it exactly. */
export interface Opening {
  pass: NavigationAllowance;
  conditions: Condition[];
}

/** A tab's own rules outrank those for new tabs, and a pass outranks the detour beside it. */
const PRIORITY = { newTabs: 1, tab: 3 };
const ABOVE_PASSES = 4;

/** What may follow the URL that a pass names. */
const ENDS = { path: ["?", "#"], exact: ["#"] };

/** A urlFilter has no escape for its own special characters. */
const SPECIAL = /[*^|]/g;

/** Some earlier versions accept a condition on headers, and then match every response. */
const SEES_HEADERS = Number(/Chrome\/(\d+)/.exec(navigator.userAgent)?.[1]) >= 128;
const FILE_HEADERS = [
  { header: "content-disposition", values: ["attachment*"] },
  {
    header: "content-type",
    values: ["application/octet-stream*", "application/zip*", "text/csv*"],
  },
];

/** By the rule's JSON. */
const installed = new Map<string, number>();
let lastId = 0;
let cleared = false;
let queue = Promise.resolve();

export async function openingOf(pass: NavigationAllowance): Promise<Opening> {
  const methods: Condition = takesPost(pass) ? {} : { requestMethods: ["get"] };
  const conditions = await urlConditionsOf(pass);
  return { pass, conditions: conditions.map((condition) => ({ ...condition, ...methods })) };
}

/** Whether this request would get through, and not come back to the checkpoint. */
export function admits({ pass, conditions }: Opening, url: string, method: string): boolean {
  const prefix = prefixOf(pass);
  if (conditions.length === 0 || !url.startsWith(prefix)) return false;
  if (method !== "GET" && !takesPost(pass)) return false;
  return (
    pass.type === "origin" || url === prefix || ENDS[pass.type].includes(url.charAt(prefix.length))
  );
}

async function urlConditionsOf(pass: NavigationAllowance): Promise<Condition[]> {
  const prefix = prefixOf(pass);
  // A query is too long for a regular expression. In a filter, `^` stands for any one mark.
  if (pass.type === "exact" || prefix.search(SPECIAL) < 0) {
    const ends = pass.type === "origin" ? [""] : ["|", ...ENDS[pass.type]];
    return ends.map((end) => ({ urlFilter: `|${prefix.replace(SPECIAL, "^")}${end}` }));
  }
  const end = pass.type === "path" ? "([?#]|$)" : "";
  const regex = `^${prefix.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}${end}`;
  const { isSupported } = await chrome.declarativeNetRequest.isRegexSupported({ regex });
  return isSupported ? [{ regexFilter: regex }] : [];
}

function takesPost(pass: NavigationAllowance): boolean {
  return pass.type === "origin" || pass.post;
}

/** Sends the requests in `scope` to `checkpoint`, with their URL appended. */
export function detour(kind: keyof typeof PRIORITY, scope: Condition, checkpoint: string): Rule {
  return {
    priority: PRIORITY[kind],
    action: { type: "redirect", redirect: { regexSubstitution: `${checkpoint}\\0` } },
    condition: { ...scope, regexFilter: "^https?://.*", resourceTypes: ["main_frame"] },
  };
}

/** Sends a request in `scope` to `checkpoint` once its answer turns out to be a file to save. */
export function refuseFiles(
  kind: keyof typeof PRIORITY,
  scope: Condition,
  checkpoint: string,
): Rule[] {
  const headers = {
    responseHeaders: FILE_HEADERS,
    excludedResponseHeaders: [{ header: "location" }],
  };
  const rule = detour(kind, { ...scope, ...headers }, checkpoint);
  return SEES_HEADERS ? [{ ...rule, priority: PRIORITY[kind] + ABOVE_PASSES }] : [];
}

export function allow(kind: keyof typeof PRIORITY, scope: Condition, openings: Opening[]): Rule[] {
  return openings
    .flatMap((opening) => opening.conditions)
    .map((condition) => ({
      priority: PRIORITY[kind] + 1,
      action: { type: "allow" },
      condition: {
        ...scope,
        ...condition,
        isUrlFilterCaseSensitive: true,
        resourceTypes: ["main_frame"],
      },
    }));
}

/** Resolves once exactly the wanted rules are in force. Chrome is asked only for what differs. */
export function install(wanted: () => Rule[]): Promise<void> {
  const done = queue.then(() => update(wanted()));
  queue = done.catch(() => undefined);
  return done;
}

async function update(wanted: Rule[]): Promise<void> {
  const rules = new Map(wanted.map((rule) => [JSON.stringify(rule), rule]));
  const stale = [...installed].filter(([json]) => !rules.has(json));
  const fresh = [...rules]
    .filter(([json]) => !installed.has(json))
    .map(([json, rule]) => ({ json, rule: { ...rule, id: ++lastId } }));
  // Session rules outlive the worker that made them, and a reload of the extension.
  const inherited = cleared ? [] : await chrome.declarativeNetRequest.getSessionRules();
  const removeRuleIds = [...stale.map(([, id]) => id), ...inherited.map(({ id }) => id)];
  if (removeRuleIds.length + fresh.length > 0) {
    const addRules = fresh.map(({ rule }) => rule);
    await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds, addRules });
  }
  cleared = true;
  for (const [json] of stale) installed.delete(json);
  for (const { json, rule } of fresh) installed.set(json, rule.id);
}

/** In Chrome's own spelling. An origin's ends in a slash, which makes host and port exact. */
function prefixOf(pass: NavigationAllowance): string {
  return new URL(pass.type === "origin" ? pass.origin : pass.url).href;
}
