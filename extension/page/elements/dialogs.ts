// Finds dialogs, also those that a page does not declare, and what they ask.

import { cachedPerNode } from "../dom/dom-cache";
import { flatParent } from "../dom/flat-tree";
import { attributeOf, boxOf, idReferences, isRootOrBody, matches, tagOf } from "../dom/native";
import { isRedacted } from "../dom/selector-rules";
import { closest, descendants } from "../dom/traversal";
import { renderStateOf } from "../visibility/render-state";
import { truncate } from "../visibility/text/truncate";
import { proseOf, type ProseOptions } from "./prose";
import { cleanPageText } from "./raw-text";
import { acceptsText, isControl } from "./roles";
import { ignoringTimers } from "./stable-text";

/** How the texts that the policy decides on are gathered. */
export const FOR_POLICY: ProseOptions = { max: 600, links: false, stable: true };

const DECLARED = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], [popover]";
const OTHER_LAYER = `nav, header, footer, aside, tr, li, [role=menu], [role=listbox], [role=toolbar],
  [role=navigation], [role=row], [role=status]`;
const DIALOG_WORD = /modal|dialog|popover|confirm/i;
/** Pages use lower values to order the parts of their layout. */
const MIN_Z_INDEX = 10;
/** A box that takes this much of the viewport's width or height spans it. */
const SPANNING = 0.9;
/** A dialog with more than these is a place to work in, and not a question. */
const MAX_TEXT_FIELDS = 2;
const MAX_CONTROLS = 12;

export function dialogAround(element: Element): Element | null {
  // A part of an undeclared dialog, such as its row of buttons, may float too.
  return closest(element, (at) => isDialog(at) && (matches(at, DECLARED) || hasProse(at)));
}

/** It visits every element that is shown, so do not call it for each candidate. */
export function openDialogs(): Element[] {
  return [...descendants(document, isHidden)].filter((at) => isDialog(at) && hasProse(at));
}

/** What the dialog asks. For a large one, such as a window to write a mail in, only its title. */
export function questionOf(dialog: Element, options: ProseOptions): string {
  return isLarge(dialog) ? titleOf(dialog, options) : proseOf(dialog, options);
}

export const stableQuestionOf = ignoringTimers((dialog) => questionOf(dialog, FOR_POLICY));

/** The name that a page declares for a dialog or a form. */
export function declaredTitleOf(element: Element, options: ProseOptions): string {
  if (isRedacted(element)) return "";
  const named = idReferences(element, "aria-labelledby").map((each) => proseOf(each, options));
  const title = named.join(" ").trim() || cleanPageText(attributeOf(element, "aria-label"));
  return truncate(title, options.max);
}

export function isHidden(element: Element): boolean {
  return renderStateOf(element).hidden;
}

function titleOf(dialog: Element, options: ProseOptions): string {
  const [firstLine = ""] = proseOf(dialog, options).split("\n");
  return declaredTitleOf(dialog, options) || firstLine;
}

const hasProse = cachedPerNode(
  (element) => proseOf(element, { max: 1, links: true, stable: false }) !== "",
);

const isDialog = cachedPerNode((element): boolean => {
  if (isRootOrBody(element) || matches(element, OTHER_LAYER)) return false;
  if (matches(element, DECLARED)) return true;
  const { position, zIndex } = getComputedStyle(element);
  if (position !== "fixed" && position !== "absolute") return false;
  if (DIALOG_WORD.test(`${tagOf(element)} ${attributeOf(element, "class") ?? ""}`)) return true;
  if (isBackdrop(element)) return true;
  const { width, height } = boxOf(element);
  const isRaised = position === "fixed" || Number(zIndex) >= MIN_Z_INDEX;
  if (!isRaised || width >= innerWidth * SPANNING || height >= innerHeight * SPANNING) return false;
  // A raised part of a dialog is no dialog of its own.
  return !isLarge(element) && !closest(flatParent(element), (at) => matches(at, DECLARED));
});

/** A translucent layer over the whole viewport. */
function isBackdrop(element: Element): boolean {
  const { width, height } = boxOf(element);
  const spans = width >= innerWidth * SPANNING && height >= innerHeight * SPANNING;
  return spans && /[,/] 0\.\d+\)$/.test(getComputedStyle(element).backgroundColor);
}

const isLarge = cachedPerNode((dialog): boolean => {
  let [fields, controls] = [0, 0];
  for (const element of descendants(dialog, isHidden)) {
    if (acceptsText(element)) fields++;
    if (isControl(element) && !matches(element, "option, a")) controls++;
    if (fields > MAX_TEXT_FIELDS || controls > MAX_CONTROLS) return true;
  }
  return false;
});
