// Collects the controls that a read passes, so that the host can put each one's ref in its place.
// A ref carries a role or a name only where the text around it does not say them.

import type { ControlSpan } from "../../shared/wire";
import { matches, tagOf } from "../dom/native";
import { isListed } from "../elements/find";
import { handleOf } from "../elements/handles";
import { compactKey } from "../elements/match-key";
import { visibleElementFor } from "../elements/retarget";
import { checkedState, roleOf } from "../elements/roles";
import { FIELD, shownName } from "../elements/shown-name";
import { markedLabelOf } from "../visibility/text/checkboxes";
import { excerptOf } from "../visibility/text/excerpt";
import type { OnLeave } from "../visibility/text/markdown";
import { unmarked } from "../visibility/text/marks";
import type { TextWriter } from "../visibility/text/writer";

const MAX_CONTROLS = 10_000;
const MAX_NAME = 80;
/** How far before a field its label is looked for. */
const LABEL_REACH = 120;
/** A control with more text is taken to have words of its own. */
const MAX_COMPARED = 1000;
/** A click is all that they take. */
const CLICKED = new Set(
  "link button generic menuitem option tab treeitem listitem cell gridcell row".split(" "),
);
/** The brackets of an input's value or tick say these. */
const BRACKETED = new Set(["textbox", "searchbox", "checkbox"]);

export class Controls {
  readonly found: ControlSpan[] = [];
  /** How many characters of the text belong to the controls that were found. */
  private claimed = 0;

  constructor(private readonly out: TextWriter) {}

  open(element: Element): OnLeave | null {
    const control = this.found.length < MAX_CONTROLS ? controlShownBy(element) : null;
    if (!control) return null;
    const [start, count, claimed] = [this.out.text.length, this.found.length, this.claimed];
    return (stopped) => {
      if (stopped || !visibleElementFor(control)) return;
      const own = compactKey(unmarked(this.out.text.slice(start, start + MAX_COMPARED)));
      const hasOwnWords =
        own.length > this.claimed - claimed || this.out.text.length > start + MAX_COMPARED;
      this.claimed = claimed + own.length;
      // A click on the control inside it reaches a mere wrapper too.
      if (this.found.length > count && !hasOwnWords && CLICKED.has(roleOf(control))) return;
      this.add(control, start, own);
    };
  }

  /** A hidden field can be the real input of something that is drawn. */
  skip(element: Element): void {
    if (matches(element, "input, select, textarea")) this.open(element)?.(false);
  }

  private add(element: Element, start: number, own: string): void {
    const { text } = this.out;
    const [role, name] = [roleOf(element), shownName(element)];
    const isNamed = this.says(element, start, own, withoutColon(compactKey(name.text)));
    const followsRef = this.found.at(-1)?.end === text.length;
    const isWorded = isNamed ? !followsRef : name.text !== "";
    const isBracketed = own.startsWith("[") && matches(element, "input, textarea");
    const isPlain = (CLICKED.has(role) && isWorded) || (BRACKETED.has(role) && isBracketed);
    this.found.push({
      end: text.length,
      handle: handleOf(element),
      role: isPlain ? null : role,
      name: isNamed ? null : excerptOf(element, name.text, Math.min(name.shown, MAX_NAME)),
    });
  }

  /** Whether the control's own text, or a label right before it, already names it. */
  private says(element: Element, start: number, own: string, name: string): boolean {
    // A tick without a label of its own could seem to belong to the words before it.
    if (checkedState(element) !== null) return own.includes(name);
    if (CLICKED.has(roleOf(element)) || !matches(element, FIELD)) return own !== "";
    const before = this.out.text.slice(Math.max(0, start - LABEL_REACH), start);
    return (
      withoutColon(compactKey(unmarked(before))).endsWith(name) || own === `[placeholder:${name}]`
    );
  }
}

/** A checkbox's ref goes with its tick, which is written at its label if it has one. */
function controlShownBy(element: Element): Element | null {
  const labelled = tagOf(element) === "label" ? (element as HTMLLabelElement).control : null;
  if (labelled && markedLabelOf(labelled) === element) return labelled;
  return isListed(element) && !markedLabelOf(element) ? element : null;
}

function withoutColon(key: string): string {
  return key.replace(/[:*]{1,3}$/, "");
}
