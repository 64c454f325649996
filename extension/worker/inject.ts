// Runs a job in one document, and explains why if it cannot.

import { PageFault } from "../shared/fault";
import { MOUNT, type Job, type Mount, type Outcome, type Task } from "../shared/page-protocol";
import { READ_TIME_MS, type Acted, type Fault, type Inquiry, type Pin } from "../shared/wire";
import { mayEnter } from "./access";
import { onTab } from "./events";
import { epoch } from "./registry";
import { findTab, framesOf } from "./tabs";
import { by, LATE } from "./time";

/** An injection into a blocked tab runs whenever the tab recovers, so it carries this limit. It leaves room for an ordinary read. */
const START_MS = 4000;
/** For the reply of a job that started at the last moment. */
const REPLY_MS = 400;
/** After this long without a reply, the tab is looked at for a reason. */
const SUSPECT_MS = 250;

export async function inquire(
  tabId: number,
  pin: Pin,
  inquiry: Inquiry,
  deadline: number,
): Promise<unknown> {
  const ask = (asked: Inquiry): Promise<unknown> =>
    inject(tabId, pin, { type: "inquire", inquiry: asked }, deadline);
  if (inquiry.type !== "changed" || inquiry.waitMs === 0) return ask(inquiry);

  // A hidden page's timers are throttled, so the wait is timed here. Only the page can say
  // "unchanged", though: its silence may be a dialog.
  const until = Math.min(Date.now() + inquiry.waitMs, deadline - REPLY_MS);
  const atOnce = { ...inquiry, waitMs: 0 };
  if (await ask(atOnce)) return true;
  const changed = await by(until, ask(inquiry));
  return changed === LATE ? ask(atOnce) : changed;
}

export async function inject(
  tabId: number,
  pin: Pin,
  job: Job,
  deadline: number,
): Promise<unknown> {
  const startBy = Math.min(deadline, Date.now() + START_MS);
  const finishBy = Math.min(deadline, startBy + durationOf(job));
  const injection = new Injection(tabId, { pin, job, startBy, finishBy });
  const outcome = await injection.outcome();
  if ("value" in outcome) return outcome.value;
  const { fault, acted } = outcome.failure;
  // It was the tab that kept the job waiting, not the caller who ran out of time.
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
    // A document that goes into the back/forward cache takes its unsent reply with it.
    const left = Promise.withResolvers<typeof LATE>();
    const unsubscribe = onTab(this.tabId, (event) => {
      const replaced = event.type === "committed" && [0, pin.frame].includes(event.frame);
      if (replaced || event.type === "removed") setTimeout(left.resolve, REPLY_MS, LATE);
    });
    try {
      const reply = Promise.race([this.#deliver(), left.promise]);
      let outcome = await by(Math.min(limit, Date.now() + SUSPECT_MS), reply);
      if (outcome === LATE) {
        // An action is waited out all the same: only its deadline keeps it from running later.
        const hopeless = !changesPage(this.task.job) && (await this.#obstacle());
        if (hopeless) return this.#failure(hopeless);
        outcome = await by(limit, reply);
      }
      if (outcome !== LATE) return outcome;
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

  /** What Chrome knows that would keep the document from answering. */
  async #obstacle(): Promise<Fault | undefined> {
    const { pin } = this.task;
    const [tab, frames] = await Promise.all([findTab(this.tabId), framesOf(this.tabId)]);
    if (!tab) return { type: "tabNotFound" };
    if (tab.discarded) return { type: "unavailable", reason: "discarded" };
    if (!tab.url) return { type: "unavailable", reason: "loading" };
    // A tab with no process either lost it, or was restored at start-up and never had a page.
    if (tab.status === "unloaded") {
      return { type: "unavailable", reason: frames.length > 0 ? "crashed" : "discarded" };
    }
    const frame = frames.find((each) => each.frame === pin.frame);
    if (frame?.document !== pin.document) return { type: "moved" };
    if (frame.failed) return { type: "unavailable", reason: "errorPage" };
    if (!(await mayEnter(pin.origin))) return { type: "unavailable", reason: "siteAccess" };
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
