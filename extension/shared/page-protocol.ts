// The messages between the worker and the script in a page's isolated world.

import type { Action, Failure, DecidedElement, Handle, Inquiry, Pin } from "./wire";

/**
 * The key of the `Mount` on the isolated world's global. It is used as a symbol, so that no
 * element's id can shadow it.
 */
export const MOUNT = "chrome-browser-mcp.mount";

/** The extension's state in one document. */
export interface Mount {
  /**
   * Identifies this load of the extension. Scripts from earlier loads stay behind in open pages.
   */
  epoch: string;
  /** Identifies the document until the worker has told it its `documentId`. */
  nonce: string;
  /** Chrome's `documentId`, once the worker has matched it to the nonce. */
  document?: string;
  /** Takes a `Task` and gives an `Outcome`, both as JSON. */
  run?: (task: string) => Promise<string>;
}

/** The worker answers the other inquiries itself. */
export type PageInquiry = Exclude<Inquiry, { type: "blobFrames" }>;

export type Job =
  | { type: "inquire"; inquiry: PageInquiry }
  /** `scriptChannel` names the event that runs a `javascript:` address, if one was decided on. */
  | { type: "act"; element: DecidedElement | null; action: Action; scriptChannel: string | null }
  /** Moves through the history. The reply says whether the history has any other entry. */
  | { type: "traverse"; delta: -1 | 1 }
  /** Points the user to an element. */
  | { type: "outline"; handle: Handle }
  /** Replies once the document has been painted, with whether it shows a PDF. */
  | { type: "paint" };

export interface Task {
  pin: Pin;
  job: Job;
  /** The job must not start after this time, nor change the page after `finishBy`. */
  startBy: number;
  finishBy: number;
}

export const HANDLER_MESSAGE = "handler";

/** Tells the worker that an action calls one of the page's handlers, or that it has returned. */
export interface HandlerMessage {
  type: typeof HANDLER_MESSAGE;
  running: boolean;
}

export type Outcome = { value: unknown } | { failure: Failure };
