// `webNavigation` leaves out frames on `blob:` URLs, so they are found by injection. Chrome gives
// each one's ids, and the page script checks its URL and origin before it answers anything.

import { PageFault } from "../shared/fault";
import type { FrameInfo } from "../shared/wire";
import { TIMED_OUT, withDeadline } from "./time";

interface Whereabouts {
  /** Its index in each ancestor's `frames`, from the top down. A frame in a shadow tree has -1. */
  path: number[];
  blobUrl: string | null;
}

type Answer = chrome.scripting.InjectionResult<Whereabouts>;

/** One frame that hangs keeps Chrome from giving any of the answers. */
const PATIENCE_MS = 1000;

export function isBlob(url: string): boolean {
  return url.startsWith("blob:");
}

export async function blobChildren(tabId: number, parent: number): Promise<FrameInfo[]> {
  const answers = await ask({ tabId, allFrames: true });
  if (!answers) throw new PageFault({ type: "unavailable", reason: "blocked" });
  const at = (path: number[]): Answer[] =>
    answers.filter(({ result }) => result?.path.join() === path.join());
  return answers.flatMap((answer) => {
    if (!answer.result?.blobUrl || answer.frameId === 0) return [];
    // Frames in shadow trees can share a path, and then nothing tells whose child this is.
    const [found, ...rivals] = at(answer.result.path.slice(0, -1));
    return found?.frameId === parent && rivals.length === 0 ? describe(answer, parent) : [];
  });
}

/** The top frame of a tab that shows a blob, unless it does not answer. */
export async function blobTop(tabId: number): Promise<FrameInfo[]> {
  const answers = await ask({ tabId, frameIds: [0] }).catch(() => null);
  return (answers ?? []).flatMap((answer) => describe(answer, null));
}

async function ask(target: chrome.scripting.InjectionTarget): Promise<Answer[] | null> {
  const asking = chrome.scripting.executeScript({ target, injectImmediately: true, func: locate });
  const answers = await withDeadline(Date.now() + PATIENCE_MS, asking);
  return answers === TIMED_OUT ? null : answers;
}

function describe({ frameId, documentId, result }: Answer, parent: number | null): FrameInfo[] {
  const url = result?.blobUrl;
  return url ? [{ frame: frameId, parent, document: documentId, url, failed: false }] : [];
}

/** Runs in every frame, so it uses nothing outside itself and reads none of the content. */
function locate(): Whereabouts {
  const path: number[] = [];
  for (let frame: Window = window; frame !== frame.parent; frame = frame.parent) {
    let index = frame.parent.length - 1;
    while (index >= 0 && frame.parent[index] !== frame) index--;
    path.unshift(index);
  }
  return { path, blobUrl: location.protocol === "blob:" ? location.href : null };
}
