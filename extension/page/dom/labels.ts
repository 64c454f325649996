// The `label` elements of a form control.

import { cachedPerNode } from "./dom-cache";
import { matches, type Root, rootOf } from "./native";

const MAX_LABELS = 16;

export function labelsOf(element: Element): HTMLLabelElement[] {
  if (!matches(element, "button, input, select, textarea")) return [];
  return labelsIn(rootOf(element)).get(element) ?? [];
}

/** Labels by control. A control's `labels` property would search the whole tree each time. */
const labelsIn = cachedPerNode((root: Root) => {
  const labels = new Map<Element | null, HTMLLabelElement[]>();
  for (const label of root.querySelectorAll("label")) {
    const { control } = label;
    labels.set(control, [...(labels.get(control) ?? []).slice(0, MAX_LABELS - 1), label]);
  }
  return labels;
});
