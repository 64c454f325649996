import { PageFault } from "../shared/fault";
import type { Command, Failure, Settled } from "../shared/wire";
import { act, activate, history, navigate, open, wake } from "./actions";
import { capture } from "./capture";
import { RequestLog } from "./guard/request-log";
import { inquire } from "./inject";
import { expandUrlDigest } from "./long-urls";
import { save } from "./registry";
import { close, idOf, listTabs, locate } from "./tabs";
import { checkDeadline } from "./time";

/** Runs one of the host's commands. It never rejects: an error becomes a `failure`. */
export async function execute(
  command: Command,
  deadline: number,
): Promise<{ value: unknown } | { failure: Failure }> {
  try {
    checkDeadline(deadline);
    const value = await observed(await expandUrlDigest(command), deadline);
    await save();
    return { value };
  } catch (error) {
    return { failure: failureOf(error, command) };
  }
}

export function failureOf(error: unknown, command: Command): Failure {
  if (error instanceof PageFault) return { fault: error.fault, acted: error.acted };
  const readOnly = ["tabs", "locate", "inquire", "capture"].includes(command.type);
  const message = String(error).slice(0, 500).toWellFormed();
  const fault = /No tab with id/.test(message)
    ? ({ type: "tabNotFound" } as const)
    : ({ type: "internal", message } as const);
  return { fault, acted: readOnly ? "no" : "unknown" };
}

/** The reply to a guarded command also lists the requests that it caused. */
async function observed(command: Command, deadline: number): Promise<unknown> {
  if (!("guard" in command)) return dispatch(command, deadline);
  const log = new RequestLog(command.guard.id);
  try {
    const settled = (await dispatch(command, deadline)) as Settled;
    return { ...settled, requests: await log.take(deadline) } satisfies Settled;
  } finally {
    log.close();
  }
}

function dispatch(command: Command, deadline: number): Promise<unknown> {
  switch (command.type) {
    case "tabs":
      return listTabs(command.current);
    case "locate":
      return locate(command.tab);
    case "inquire":
      return inquire(idOf(command.tab), command.pin, command.inquiry, deadline);
    case "act":
      return act(command, deadline);
    case "navigate":
      return navigate(command, deadline);
    case "history":
      return history(command, deadline);
    case "open":
      return open(command, deadline);
    case "wake":
      return wake(command, deadline);
    case "activate":
      return activate(command, deadline);
    case "close":
      return close(command.tab, command.expectedUrl, deadline);
    case "capture":
      return capture(command, deadline);
  }
}
