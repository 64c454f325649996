// Prepares the DOM caches and the rules for a command.

import { fastForwardAnimations } from "./animations";
import { clearDomCaches } from "./dom-cache";
import { rememberPasswordFields } from "./secret-fields";
import { setSelectorRules } from "./selector-rules";

/** Starts a command under the `@selector` rules that the host gave for this frame. */
export function beginCommand(hide: string[]): void {
  refreshDomCaches();
  setSelectorRules(hide);
  rememberPasswordFields();
}

/** Drops cached styles, boxes and tree structure. Call it whenever the page may have changed. */
export function refreshDomCaches(): void {
  clearDomCaches();
  fastForwardAnimations(document);
}
