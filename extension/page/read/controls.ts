// Collects the controls that a read passes, so that the host can put each one's ref in its place.

import type { ControlSpan } from "../../shared/wire";
import { matches } from "../dom/native";
import { isListed } from "../elements/find";
import { handleOf } from "../elements/handles";
import { compactKey } from "../elements/match-key";
import { visibleElementFor } from "../elements/retarget";
import { checkedState, roleOf } from "../elements/roles";
import { FIELD, shownName } from "../elements/shown-name";
import { excerptOf } from "../visibility/text/excerpt";
import type { OnLeave } from "../visibility/text/markdown";
import { unmarked } from "../visibility/text/marks";
import type { TextWriter } from "../visibility/text/writer";

const MAX_CONTROLS = 10_000;
const MAX_NAME = 80;
/** How far before a field its label is looked for. */
const LABEL_REACH = 120;
/** Their words say enough: a click is all that they take. */
const PLAIN_ROLES = new Set(["link", "button", "generic", "menuitem", "option", "tab"]);

export class Controls {
  readonly found: ControlSpan[] = [];

  constructor(private readonly out: TextWriter) {}

  open(element: Element): OnLeave | null {
    if (this.found.length >= MAX_CONTROLS || !isListed(element)) return null;
    const start = this.out.text.length;
    return (stopped) => {
      if (!stopped) this.add(element, start);
    };
  }

  /** A hidden field can be the real input of something that is drawn. */
  skip(element: Element): void {
    if (matches(element, "input, select, textarea")) this.open(element)?.(false);
  }

  private add(element: Element, start: number): void {
    if (!visibleElementFor(element)) return;
    const { text } = this.out;
    const [role, name] = [roleOf(element), shownName(element)];
    const isField = matches(element, FIELD);
    const own = compactKey(unmarked(text.slice(start)));
    const before = compactKey(unmarked(text.slice(Math.max(0, start - LABEL_REACH), start)));
    // A checkbox's mark may stand elsewhere on the line, so its ref always says whose it is.
    const isNamed =
      checkedState(element) === null &&
      (isField ? before.replace(/[:*]+$/, "").endsWith(compactKey(name.text)) : own !== "");
    this.found.push({
      end: text.length,
      handle: handleOf(element),
      role: isNamed && PLAIN_ROLES.has(role) ? null : role,
      name: isNamed ? null : excerptOf(element, name.text, Math.min(name.shown, MAX_NAME)),
    });
  }
}
