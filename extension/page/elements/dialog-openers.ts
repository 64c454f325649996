// Remembers which approved press opened a dialog, since its approval covers one confirmation there.
// A press that nobody was asked about has no approval to pass on, so it costs no search for dialogs.

import { openDialogs, stableQuestionOf } from "./dialogs";

interface Opening {
  opener: string | null;
  /** A page may use one element for all its dialogs, so another question is another dialog. */
  question: string;
}

/** The dialogs that were open when the latest action began. */
let openings = new WeakMap<Element, Opening>();
/** The element of the latest action, if that was an approved press. */
let latest: string | null = null;
let tracking = false;

/** The `instance:node` of the element whose approved press opened the dialog. */
export function openerOf(dialog: Element): string | null {
  const opening = openings.get(dialog);
  if (!opening) return latest;
  return opening.question === stableQuestionOf(dialog) ? opening.opener : null;
}

/** Call it before an action that may open a dialog. `opener` is null unless it is an approved press. */
export function noteAction(opener: string | null): void {
  if (!tracking && opener === null) return;
  const open = openDialogs().map((dialog): [Element, Opening] => [
    dialog,
    { opener: openerOf(dialog), question: stableQuestionOf(dialog) },
  ]);
  openings = new WeakMap(open);
  latest = opener;
  tracking = opener !== null || open.some(([, opening]) => opening.opener !== null);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, forgetOnUserInput, true);
}

/** What the user opens is not the dialog that they approved. */
function forgetOnUserInput({ isTrusted }: Event): void {
  if (!isTrusted) return;
  openings = new WeakMap();
  latest = null;
  tracking = false;
}
