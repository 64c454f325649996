// Reading a page as a person sees it. The other page modules judge visibility through this one.

import { settleMotion } from "./motion";
import { forgetPass } from "./pass";
import { setRules } from "./rules";
import { notePasswords } from "./secret";

export { read } from "./content";
export { excerptInPlaceOf, excerptOf, formattedText, visibleText } from "./excerpt";
export { childlessLayout, layout } from "./frames";
export { changed, revision } from "./revision";
export { isRedacted } from "./rules";
export { isSecretField } from "./secret";
export { isVisible } from "./sight";
export { flatChildren, flatParent, shadowRootOf } from "./tree";

/** Starts a command, under the `@selector` rules that the host gave for this frame. */
export function beginPass(hide: string[]): void {
  resetCaches();
  setRules(hide);
  notePasswords();
}

/** Forgets styles, boxes and tree shape. Call it after anything that may have changed the page. */
export function resetCaches(): void {
  forgetPass();
  settleMotion(document);
}
