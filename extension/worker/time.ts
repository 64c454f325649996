import { PageFault } from "../shared/fault";

export const TIMED_OUT = Symbol("timed out");

/** The promise's value, or `TIMED_OUT` if it has none by `time`. The work is not cancelled. */
export async function withDeadline<T>(
  time: number,
  promise: Promise<T>,
): Promise<T | typeof TIMED_OUT> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<typeof TIMED_OUT>((resolve) => {
    timer = setTimeout(resolve, time - Date.now(), TIMED_OUT);
  });
  try {
    return await Promise.race([promise, late]);
  } finally {
    clearTimeout(timer);
  }
}

export function checkDeadline(deadline: number): void {
  if (Date.now() > deadline) throw new PageFault({ type: "expired" });
}
