// The messages between the worker and the extension's own pages, over a `runtime.connect` port.

import type { Answer, Status, UiRequest } from "./wire";

export const APPROVAL_PAGE = "approval.html";
export const POPUP_PAGE = "popup.html";
export const WELCOME_PAGE = "welcome.html";

/** The name of the keyboard shortcut in the manifest. */
export const PAUSE_COMMAND = "pause";

export const PROFILE_NAME = /^[a-z0-9_-]{1,32}$/;
export const PROFILE_RULE = "Use 1 to 32 lower-case letters, digits, - or _.";

/** A client at work in a tab. */
export interface Activity {
  client: string;
  /** Chrome's id. */
  tabId: number;
  /** False while it has only read there. */
  acting: boolean;
}

export interface View {
  /** The host's status, with the problems that only the extension can see put first. */
  status: Status;
  connected: boolean;
  profile: string;
  /** Newest first. */
  activity: Activity[];
}

export type PageRequest =
  | UiRequest
  | { type: "rename"; profile: string }
  | { type: "review" }
  | { type: "showControl"; prompt: string };

export interface FromPage {
  id: number;
  request: PageRequest;
}

export type ToPage = { view: View } | { id: number; answer: Answer };
