// The entry point of page.js. An injection can land in the wrong document or arrive late, so each
// job's pin and deadline are checked in the same task that touches the DOM.

import { PageFault } from "../shared/fault";
import {
  type Mount,
  MOUNT,
  type Outcome,
  type PageInquiry,
  type Task,
} from "../shared/page-protocol";
import type { Acted, ActOutcome, Failure, Found, Layout, Pin, Resolved } from "../shared/wire";
import { act } from "./act/act";
import { outline } from "./act/outline";
import { agentPage } from "./agent/report";
import { sendPrompt } from "./agent/send";
import { beginCommand } from "./dom/command";
import { applyFallbackSize, hasZeroViewport } from "./dom/fallback-size";
import { changed } from "./dom/revision";
import { isSandboxed } from "./dom/sandbox";
import { find } from "./elements/find";
import { elementOf } from "./elements/handles";
import { previewOf } from "./elements/preview";
import { resolve } from "./elements/resolve";
import { read } from "./read/content";
import { childlessLayout, layout } from "./read/layout";
import { pdfChunk, refuseActionOnPdf, showsPdf } from "./read/pdf";

/** How `JSON.stringify` writes half of a surrogate pair, which the host's parser refuses. */
const LONE_SURROGATE = /\\ud[89a-f]/;

const mount = (globalThis as Record<symbol, Mount | undefined>)[Symbol.for(MOUNT)];
// Two calls may inject the script at once. The first copy stays, because it holds the refs.
if (mount) mount.run ??= run;

async function run(json: string): Promise<string> {
  const task = JSON.parse(json) as Task;
  let acted: Acted = "no";
  try {
    checkPin(task.pin, task.startBy, acted);
    applyFallbackSize();
    beginCommand(task.pin.hide);
    if (task.job.type === "act") acted = "unknown";
    return encode({ value: await perform(task) });
  } catch (error) {
    return encode({ failure: failureOf(error, acted) });
  }
}

function checkPin(pin: Pin, deadline: number, acted: Acted): void {
  if (mount?.document !== pin.document) throw new PageFault({ type: "moved" }, acted);
  const origin = isSandboxed() ? sourceOrigin(pin) : self.origin;
  if (origin === "null") throw new PageFault({ type: "opaque" }, acted);
  if (origin !== pin.origin || !showsUrl(pin.url)) {
    throw new PageFault({ type: "moved" }, acted);
  }
  if (Date.now() > deadline) throw new PageFault({ type: "expired" }, acted);
}

/** Where a sandboxed document came from. Only its parent can give a frame a `srcdoc`. */
function sourceOrigin(pin: Pin): string {
  return pin.url.startsWith("about:srcdoc") ? pin.origin : location.origin;
}

function showsUrl(pinned: string): boolean {
  // An `about:` frame was decided on by its parent's URL, and `document.open()` changes its own URL
  // without Chrome reporting it.
  if (location.href === pinned || pinned.startsWith("about:")) return true;
  // Chrome hides user info and the `:~:` fragment directive from the page, but not from extensions.
  // https://wicg.github.io/scroll-to-text-fragment/#the-fragment-directive
  const plain = (href: string): string => {
    const url = new URL(href);
    url.username = url.password = "";
    url.hash = url.hash.split(":~:")[0] ?? "";
    return url.href.replace(/#$/, "");
  };
  return plain(location.href) === plain(pinned);
}

function perform({ job, pin, finishBy }: Task): unknown {
  switch (job.type) {
    case "inquire":
      return timed(() => inquire(job.inquiry, pin));
    case "act": {
      if (isSandboxed()) throw new PageFault({ type: "opaque" });
      refuseActionOnPdf();
      const checkPage = (): void => {
        // Another client's command may have run meanwhile, under other rules.
        beginCommand(pin.hide);
        checkPin(pin, finishBy, "unknown");
      };
      const { action, element, scriptChannel } = job;
      const outcome =
        action.type === "sendPrompt"
          ? sendPrompt(action.prompt, checkPage)
          : act(element, action, checkPage, scriptChannel);
      return outcome.then(withClosing);
    }
    case "traverse":
      // `tabs.goBack` skips the entries that were made without a user gesture.
      history.go(job.delta);
      return history.length > 1;
    case "outline":
      return outline(job.handle);
    case "paint":
      return painted();
  }
}

/** A wait paces itself by how long its inquiries keep the page busy. */
function timed(answer: () => unknown): unknown {
  const start = performance.now();
  const reply = answer() as { layout?: Layout };
  if (reply.layout) reply.layout.busyMs = Math.round(performance.now() - start);
  return reply;
}

function inquire(inquiry: PageInquiry, { childless }: Pin): unknown {
  const layoutOf = childless && window.length === 0 ? childlessLayout : layout;
  switch (inquiry.type) {
    case "read":
      return read(inquiry.budget, inquiry.links, inquiry.timeMs);
    case "changed":
      return changed(inquiry.revision, inquiry.waitMs);
    case "find":
      return {
        ...find(inquiry.query, inquiry.skip, inquiry.limit),
        layout: layoutOf(),
      } satisfies Found;
    case "resolve":
      if (window === top) refuseActionOnPdf();
      return { ...resolve(inquiry.target, inquiry.intent), layout: layoutOf() } satisfies Resolved;
    case "preview":
      return previewOf(elementOf(inquiry.handle), inquiry.intent);
    case "layout":
      return layout();
    case "agent":
      return agentPage();
    case "pdf":
      return pdfChunk(inquiry.offset);
  }
}

/** A page that closed itself counts as leaving, so that the worker waits for the tab to close. */
function withClosing(outcome: ActOutcome): ActOutcome {
  return { ...outcome, leaving: outcome.leaving || window.closed };
}

/** Chrome shows the previous page's pixels until the new one has drawn a frame. */
async function painted(): Promise<boolean> {
  if (document.visibilityState === "visible") {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  }
  return showsPdf();
}

function failureOf(error: unknown, acted: Acted): Failure {
  if (!(error instanceof PageFault)) {
    return { fault: { type: "internal", message: String(error).slice(0, 500) }, acted };
  }
  const { fault } = error;
  // Every element is hidden in a tab with no size, so tell the caller to activate the tab.
  const needsActivation =
    fault.type === "notActionable" && fault.reason === "hidden" && hasZeroViewport();
  return {
    fault: needsActivation ? { type: "unavailable", reason: "background" } : fault,
    acted: error.acted,
  };
}

function encode(outcome: Outcome): string {
  const json = JSON.stringify(outcome);
  if (!LONE_SURROGATE.test(json)) return json;
  return JSON.stringify(outcome, (_key, value: unknown) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
}
