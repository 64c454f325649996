// What passes between the worker and the script in a page's isolated world.

import type { Action, Failure, DecidedElement, Inquiry, Pin } from "./wire";

/** Names the `Mount` on the isolated world's global. A symbol, so no element's id can shadow it. */
export const MOUNT = "chrome-browser-mcp.mount";

/** The extension's foothold in one document. */
export interface Mount {
  /** Tells this load of the extension from earlier ones, whose scripts stay behind in pages. */
  epoch: string;
  /** Lets the worker name this document before the document knows its own id. */
  nonce: string;
  /** Chrome's `documentId`, once the worker has matched it to the nonce. */
  document?: string;
  /** Takes a `Task` and gives an `Outcome`, both as JSON. */
  run?: (task: string) => Promise<string>;
}

export type Job =
  | { type: "inquire"; inquiry: Inquiry }
  | { type: "act"; element: DecidedElement | null; action: Action }
  /** Replies whether there may be an entry to go to. */
  | { type: "traverse"; delta: -1 | 1 }
  /** Replies once the document is what the screen shows. */
  | { type: "paint" };

export interface Task {
  pin: Pin;
  job: Job;
  /** The job must not start after this time, nor change the page after `finishBy`. */
  startBy: number;
  finishBy: number;
}

export type Outcome = { value: unknown } | { failure: Failure };
