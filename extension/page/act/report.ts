// What one action reports, in addition to what `ActionObserver` sees for every action.

import type { ActOutcome } from "../../shared/wire";

export type ActionReport = Partial<
  Pick<ActOutcome, "changed" | "value" | "checked" | "scroll" | "scrollX">
>;
