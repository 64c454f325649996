import { PageFault } from "../shared/fault";

export const LATE = Symbol("late");

/** The promise's value, or `LATE` if it has none by that time. The work itself goes on. */
export async function by<T>(time: number, promise: Promise<T>): Promise<T | typeof LATE> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<typeof LATE>((resolve) => {
    timer = setTimeout(resolve, time - Date.now(), LATE);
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
