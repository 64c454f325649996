// The native-messaging port: keeping it open, and asking the host questions over it.

import type { Answer, FromExtension, Question, ToExtension } from "../shared/wire";

export interface Handlers {
  message(message: Exclude<ToExtension, { type: "answer" }>): void;
  /** `reason` is Chrome's own wording. */
  lost(reason: string): void;
}

const HOST = "dev.chrome_browser_mcp.host";
/** The pauses between attempts to connect. After the last, only the alarm tries. */
const BACKOFF_MS = [0, 100, 250, 500, 1000];
/** A host that lived this long did not fail at its start. */
const STABLE_MS = 2000;
/**
 * Only an event restarts a killed worker, hence an alarm. Chrome honours so short a period for an
 * unpacked extension, and stretches it to 30 s for any other.
 */
const WATCHDOG_MINUTES = 2 / 60;

const questions = new Map<number, (answer: Answer | undefined) => void>();
let handlers: Handlers | undefined;
let port: chrome.runtime.Port | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;
let failures = 0;
let lastQuestion = 0;
let conversation = 0;

export function start(given: Handlers): void {
  handlers = given;
  void chrome.alarms.create("watchdog", { periodInMinutes: WATCHDOG_MINUTES });
  connect();
}

/** Does nothing while a port is open. */
export function connect(): void {
  if (port || !handlers) return;
  clearTimeout(retry);
  const openedAt = Date.now();
  port = chrome.runtime.connectNative(HOST);
  port.onMessage.addListener(receive);
  port.onDisconnect.addListener(() => {
    const reason = chrome.runtime.lastError?.message ?? "Native host has exited.";
    port = undefined;
    endConversation();
    handlers?.lost(reason);
    if (Date.now() - openedAt > STABLE_MS) failures = 0;
    const pause = BACKOFF_MS[failures++];
    if (pause !== undefined) retry = setTimeout(connect, pause);
  });
}

/**
 * Sends to the host that is listening now, and to no later one, which would take a reply's id
 * for one of its own. Throws if the message is over Chrome's size limit.
 */
export function sender(): (message: FromExtension) => void {
  const current = conversation;
  return (message) => {
    if (current === conversation) port?.postMessage(message);
  };
}

/** `undefined` if there is no host, or it goes away first. */
export function ask(question: Question): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    if (!port) {
      resolve(undefined);
      return;
    }
    const id = ++lastQuestion;
    port.postMessage({ question: { id, question } } satisfies FromExtension);
    questions.set(id, resolve);
  });
}

function receive(message: ToExtension): void {
  if (message.type === "answer") {
    questions.get(message.id)?.(message.answer);
    questions.delete(message.id);
    return;
  }
  if (message.type === "hello") endConversation();
  handlers?.message(message);
}

function endConversation(): void {
  conversation++;
  for (const resolve of questions.values()) resolve(undefined);
  questions.clear();
}

chrome.alarms.onAlarm.addListener(connect);
// Without a listener, Chrome would not start the worker when the browser starts.
chrome.runtime.onStartup.addListener(connect);
