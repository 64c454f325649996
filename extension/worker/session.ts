// The session with a host: the greeting, its requests, and the status that it reports.

import { PROFILE_NAME, type View } from "../shared/ui-protocol";
import type { Problem, Settled, Status, ToExtension } from "../shared/wire";
import { hasSiteAccess, SITE_ACCESS, watchSiteAccess } from "./access";
import { clearActivity, currentActivity, noteCommand, noteOpened, watchActivity } from "./activity";
import { execute, failureOf } from "./commands";
import { dropGuards } from "./guard";
import * as link from "./link";
import { carryOverReload, loaded, runNumber, save } from "./registry";

const VERSION = chrome.runtime.getManifest().version;
const NO_STATUS: Status = { endpoint: null, problems: [], paused: false, prompts: [] };

let host: { version: string; run: number } | undefined;
let status = NO_STATUS;
/** Why the host was lost, in Chrome's words. `undefined` while there is one. */
let loss: string | undefined;
let profile = "default";
let onChange = (): void => undefined;

export async function startSession(listener: () => void): Promise<void> {
  onChange = listener;
  watchActivity(listener);
  const [stored] = await Promise.all([
    chrome.storage.local.get("profile"),
    keepStorageFromPages(),
    watchSiteAccess(listener),
    loaded,
  ]);
  if (typeof stored.profile === "string" && PROFILE_NAME.test(stored.profile)) {
    profile = stored.profile;
  }
  link.start({ message, lost });
}

export function view(): View {
  const problems = [...ownProblems(), ...status.problems];
  return {
    status: { ...status, problems },
    connected: host !== undefined,
    profile,
    activity: currentActivity(),
  };
}

export async function rename(name: string): Promise<void> {
  await chrome.storage.local.set({ profile: name });
  profile = name;
  await greet();
  onChange();
}

/** Policies can test the profile's name, so no script in a page may write it. */
async function keepStorageFromPages(): Promise<void> {
  try {
    await chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" });
  } catch {
    // Older versions of Chrome have this for session storage only.
  }
}

function message(received: Exclude<ToExtension, { type: "answer" }>): void {
  switch (received.type) {
    case "hello":
      dropGuards();
      host = { version: received.version, run: runNumber(received.freshRun) };
      loss = undefined;
      void greet().then(reloadIfStale);
      break;
    case "reload":
      void reload();
      break;
    case "request":
      void serve(received);
      break;
    case "status":
      status = received.status;
      if (status.paused) clearActivity();
      onChange();
      break;
  }
}

function lost(reason: string): void {
  dropGuards();
  clearActivity();
  host = undefined;
  status = NO_STATUS;
  loss = reason;
  onChange();
}

async function greet(): Promise<void> {
  if (!host) return;
  const send = link.sender();
  const { run } = host;
  await save();
  send({ hello: { version: VERSION, extensionId: chrome.runtime.id, profile, run } });
}

async function serve(request: Extract<ToExtension, { type: "request" }>): Promise<void> {
  const { id, command, deadline, client } = request;
  const send = link.sender();
  if (client) noteCommand(client, command);
  const result = await execute(command, deadline);
  if (command.type === "open" && "value" in result && !status.paused)
    noteOpened(command.owner, result.value as Settled);
  try {
    send("value" in result ? { reply: { id, ...result } } : { failure: { id, ...result } });
  } catch (error) {
    const cause = `the reply is larger than Chrome can send (${String(error)})`;
    send({ failure: { id, failure: failureOf(cause, command) } });
  }
}

/** This cannot loop, because after a reload the running version is the one on disk. */
async function reloadIfStale(): Promise<void> {
  if (!host || host.version === VERSION) return;
  onChange();
  const response = await fetch(chrome.runtime.getURL("manifest.json"), { cache: "no-store" });
  const onDisk = (await response.json()) as { version?: string };
  if (onDisk.version !== VERSION) await reload();
}

async function reload(): Promise<void> {
  dropGuards();
  await carryOverReload();
  chrome.runtime.reload();
}

function ownProblems(): Problem[] {
  const problems = hasSiteAccess() ? [] : [SITE_ACCESS];
  if (loss !== undefined) problems.push(explainLoss(loss));
  return problems;
}

function explainLoss(reason: string): Problem {
  if (/not found/i.test(reason)) {
    return {
      what: "The gateway is not installed for this browser.",
      fix: "Run `chrome-browser-mcp setup` in a terminal.",
    };
  }
  if (/forbidden|disabled by the system administrator/i.test(reason)) {
    return {
      what: "Chrome does not let this extension start the gateway.",
      fix: "Run `chrome-browser-mcp setup`. On a managed browser, ask the administrator to allow its native messaging host.",
    };
  }
  return {
    what: `The gateway is not running. Chrome says: ${reason}`,
    fix: "It restarts by itself. If this stays, run `chrome-browser-mcp verify` to see why.",
  };
}
