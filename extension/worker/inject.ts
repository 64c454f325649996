// Runs a job in one document, and explains why if it cannot.

import { PageFault } from "../shared/fault";
import {
  MOUNT,
  type Job,
  type Mount,
  type Outcome,
  type PageInquiry,
  type Task,
} from "../shared/page-protocol";
import { READ_TIME_MS, type Acted, type Fault, type Inquiry, type Pin } from "../shared/wire";
import { hasAccessTo } from "./access";
import { blobChildren, isBlob } from "./blob-frames";
import { checkNoDialog } from "./dialogs";
import { onTab } from "./events";
import { epoch } from "./registry";
import { endedWithoutPage, findTab, framesOf } from "./tabs";
import { withDeadline, TIMED_OUT } from "./time";
import { isResponsive } from "./unresponsive";

/**
 * An injection into a blocked tab runs whenever the tab recovers, so a job must start within this
 * time. That is long enough to wait behind another client's read.
 */
const START_MS = READ_TIME_MS + 1500;
/** How long a child frame may take to answer a ping before it counts as unresponsive. */
const PING_MS = 1000;
/** A choice may wait for a search, and then scroll through a long list. */
const SELECT_MS = 12_000;
/** Extra time for the reply of a job that started at the last moment. */
const REPLY_MS = 400;
/** A drag waits for several frames and timers, which are slow in a background tab. */
const DRAG_MS = 4000;
/** After this long without a reply, Chrome is asked whether something blocks the tab. */
const SUSPECT_MS = 250;

export async function inquire(
  tabId: number,
  pin: Pin,
  inquiry: Inquiry,
  deadline: number,
): Promise<unknown> {
  if (inquiry.type === "blobFrames") return blobChildren(tabId, pin.frame);
  const ask = (asked: PageInquiry): Promise<unknown> =>
    inject(tabId, pin, { type: "inquire", inquiry: asked }, deadline);
  // The host goes on without a child frame that fails, so a long wait for one only delays the rest.
  // A read waits longer, since the frame may share its process with one that is being read.
  const patienceMs = inquiry.type === "read" ? READ_TIME_MS : PING_MS;
  if (pin.frame !== 0 && !(await isResponsive(tabId, pin, patienceMs))) {
    throw new PageFault({ type: "unavailable", reason: "blocked" });
  }
  if (inquiry.type !== "changed" || inquiry.waitMs === 0) return ask(inquiry);

  // A hidden page's timers are throttled, so the wait is timed here. The page is asked again
  // at the end, because no reply may mean that a dialog blocks it, not that nothing changed.
  const until = Math.min(Date.now() + inquiry.waitMs, deadline - REPLY_MS);
  const atOnce = { ...inquiry, waitMs: 0 };
  if (await ask(atOnce)) return true;
  const changed = await withDeadline(until, ask(inquiry));
  return changed === TIMED_OUT ? ask(atOnce) : changed;
}

export async function inject(
  tabId: number,
  pin: Pin,
  job: Job,
  deadline: number,
): Promise<unknown> {
  await checkNoDialog(tabId, pin);
  const startBy = Math.min(deadline, Date.now() + START_MS);
  const finishBy = Math.min(deadline, startBy + durationOf(job));
  const injection = new Injection(tabId, { pin, job, startBy, finishBy });
  const outcome = await injection.outcome();
  if ("value" in outcome) return outcome.value;
  const { fault, acted } = outcome.failure;
  // If the job expired before the caller's deadline, the tab must have kept it waiting.
  const blocked = fault.type === "expired" && Date.now() < deadline;
  throw new PageFault(blocked ? { type: "unavailable", reason: "blocked" } : fault, acted);
}

class Injection {
  /** Whether the job, if it is an action, could have run by now. */
  #acted: Acted = "no";

  constructor(
    private readonly tabId: number,
    private readonly task: Task,
  ) {}

  async outcome(): Promise<Outcome> {
    const { pin, finishBy } = this.task;
    const limit = finishBy + REPLY_MS;
    // A document that enters the back/forward cache never sends its reply.
    const left = Promise.withResolvers<typeof TIMED_OUT>();
    const unsubscribe = onTab(this.tabId, (event) => {
      const replaced = event.type === "committed" && [0, pin.frame].includes(event.frame);
      if (replaced || event.type === "removed") setTimeout(left.resolve, REPLY_MS, TIMED_OUT);
    });
    try {
      const reply = Promise.race([this.#deliver(), left.promise]);
      let outcome = await withDeadline(Math.min(limit, Date.now() + SUSPECT_MS), reply);
      if (outcome === TIMED_OUT) {
        // An action could still run until its deadline, so it is never given up early.
        const obstacle = !changesPage(this.task.job) && (await this.#obstacle());
        if (obstacle) return this.#failure(obstacle);
        outcome = await withDeadline(limit, reply);
      }
      if (outcome !== TIMED_OUT) return outcome;
      return this.#failure((await this.#obstacle()) ?? { type: "unavailable", reason: "blocked" });
    } catch (error) {
      return this.#failure((await this.#obstacle()) ?? refusal(error));
    } finally {
      unsubscribe();
    }
  }

  async #deliver(): Promise<Outcome> {
    const target = { tabId: this.tabId, frameIds: [this.task.pin.frame] };
    const { document } = this.task.pin;
    const task = JSON.stringify(this.task);
    const call = async (nonce: string): Promise<Outcome | { nonce: string }> => {
      if (changesPage(this.task.job)) this.#acted = "unknown";
      const [reply] = await chrome.scripting.executeScript({
        target,
        injectImmediately: true,
        func: enter,
        args: [MOUNT, epoch(), nonce, document, task],
      });
      if (!reply?.result) throw new Error("the page gave no reply");
      if (reply.documentId === document) return JSON.parse(reply.result) as Outcome;
      return { failure: { fault: { type: "moved" }, acted: "no" } };
    };

    const first = await call("");
    if (!("nonce" in first)) return first;
    this.#acted = "no";
    await chrome.scripting.executeScript({ target, injectImmediately: true, files: ["page.js"] });
    const second = await call(first.nonce);
    return "nonce" in second ? { failure: { fault: { type: "moved" }, acted: "no" } } : second;
  }

  /** The reason why the document cannot answer, if Chrome knows one. */
  async #obstacle(): Promise<Fault | undefined> {
    const { pin } = this.task;
    const [tab, frames] = await Promise.all([findTab(this.tabId), framesOf(this.tabId)]);
    if (!tab) return { type: "tabNotFound" };
    if (tab.discarded) return { type: "unavailable", reason: "discarded" };
    if (endedWithoutPage(tab)) return { type: "unavailable", reason: "errorPage" };
    if (!tab.url) return { type: "unavailable", reason: "loading" };
    // A tab with no process has either crashed, or was restored at start-up and never loaded.
    if (tab.status === "unloaded") {
      return { type: "unavailable", reason: frames.length > 0 ? "crashed" : "discarded" };
    }
    const frame = frames.find((each) => each.frame === pin.frame);
    const unlisted = !frame && isBlob(pin.url);
    if (!unlisted && frame?.document !== pin.document) return { type: "moved" };
    if (frame?.failed) return { type: "unavailable", reason: "errorPage" };
    if (!(await hasAccessTo(pin.origin))) return { type: "unavailable", reason: "siteAccess" };
    return tab.frozen ? { type: "unavailable", reason: "frozen" } : undefined;
  }

  #failure(fault: Fault): Outcome {
    return { failure: { fault, acted: this.#acted } };
  }
}

/**
 * Runs in the page, so it can use nothing outside itself. Chrome tells the worker which document
 * an injection landed in, but never tells the document. So a first call only leaves a nonce, and
 * the next binds that nonce to its document's id. No job runs in a document that is not bound.
 */
function enter(
  key: string,
  epoch: string,
  nonce: string,
  document: string,
  task: string,
): string | Promise<string> {
  const world = globalThis as Record<symbol, Mount | undefined>;
  let mount = world[Symbol.for(key)];
  if (mount?.epoch !== epoch) {
    mount = { epoch, nonce: crypto.getRandomValues(new Uint32Array(4)).join() };
    world[Symbol.for(key)] = mount;
  }
  if (mount.nonce === nonce) mount.document = document;
  return mount.run && mount.document ? mount.run(task) : JSON.stringify({ nonce: mount.nonce });
}

function changesPage(job: Job): boolean {
  return job.type === "act" || job.type === "traverse";
}

/** How long a job may take once it has started. Most finish in the task that starts them. */
function durationOf(job: Job): number {
  if (job.type === "inquire" && job.inquiry.type === "changed") return job.inquiry.waitMs;
  if (job.type === "inquire" && job.inquiry.type === "read") {
    return Math.max(0, job.inquiry.timeMs - READ_TIME_MS);
  }
  if (job.type === "act" && job.action.type === "drag") return DRAG_MS;
  if (job.type === "act" && job.action.type === "select") return SELECT_MS;
  return job.type === "act" && job.action.type === "sendPrompt" ? Infinity : 0;
}

/** Chrome gives its reasons only as text. */
function refusal(error: unknown): Fault {
  const message = String(error);
  if (/cannot be scripted|cannot access/i.test(message)) return { type: "restricted" };
  if (/error page/.test(message)) return { type: "unavailable", reason: "errorPage" };
  if (/was removed|No frame with id|gave no reply/.test(message)) return { type: "moved" };
  return { type: "internal", message };
}
