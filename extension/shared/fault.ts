import type { Acted, Fault } from "./wire";

/** A failure that the host can explain. `acted` says whether the page was changed before it. */
export class PageFault extends Error {
  constructor(
    readonly fault: Fault,
    readonly acted: Acted = "no",
  ) {
    super(fault.type);
  }
}
