// The native-messaging port: keeping it open, and asking the host questions over it.

import type { Answer, FromExtension, Question, ToExtension } from "../shared/wire";

export interface Handlers {
  message(message: Exclude<ToExtension, { type: "answer" }>): void;
  /** `reason` is Chrome's own wording. */
  lost(reason: string): void;
}

const HOST = "dev.chrome_browser_mcp.host";
/** The pauses between attempts to connect. After the last one, only the alarm retries. */
const BACKOFF_MS = [0, 100, 250, 500, 1000];
/** A host that ran for this long started properly, so the backoff begins again. */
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
let connection = 0;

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
    endConnection();
    handlers?.lost(reason);
    if (Date.now() - openedAt > STABLE_MS) failures = 0;
    const pause = BACKOFF_MS[failures++];
    if (pause !== undefined) retry = setTimeout(connect, pause);
  });
}

/**
 * Returns a function that sends to the current host only. A later host would mistake a reply's id
 * for one of its own. The function throws if a message is over Chrome's size limit.
 */
export function sender(): (message: FromExtension) => void {
  const current = connection;
  return (message) => {
    if (current === connection) port?.postMessage(message);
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
  if (message.type === "hello") endConnection();
  handlers?.message(message);
}

function endConnection(): void {
  connection++;
  for (const resolve of questions.values()) resolve(undefined);
  questions.clear();
}

chrome.alarms.onAlarm.addListener(connect);
// Without a listener, Chrome would not start the worker when the browser starts.
chrome.runtime.onStartup.addListener(connect);
