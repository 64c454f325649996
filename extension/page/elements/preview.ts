// What a click or a key would send or destroy. Only the user sees it, in the approval window.

import type { Intent, Preview, PreviewKind, PreviewRow } from "../../shared/wire";
import { attributeOf, isRootOrBody, matches } from "../dom/native";
import { closest, descendants, inclusiveAncestors, isWithin } from "../dom/traversal";
import { truncate } from "../visibility/text/truncate";
import { dialogAround, isHidden, questionOf } from "./dialogs";
import { effectsOf } from "./effects";
import { digest } from "./handles";
import { collapseWhitespace } from "./match-key";
import { type FilledField, filledFieldsIn } from "./preview-fields";
import { proseOf } from "./prose";
import { acceptsText, checkedState } from "./roles";
import { rowOf } from "./row";
import { pressOf } from "./setting";
import { ignoringTimers } from "./stable-text";

interface Entry extends PreviewRow {
  /** What the digest covers in place of `text`. */
  stable: string | null;
}

const MAX_ROWS = 30;
const MAX_TEXT = 2000;
const MAX_LABEL = 100;
const SHOWN = { max: 100_000, links: true, stable: false };
const STABLE = { ...SHOWN, stable: true };

const ITEM = "tr, li, [role=row], [role=listitem], [role=option], [role=treeitem]";
const SELECTED_CLASS = /(?<!\b(?:not|un|de)-?)\bselected\b/i;
/** What is selected in these says where the user is, and not what an action applies to. */
const NAVIGATION = "nav, thead, [role=navigation], [role=tablist], [role=menu], [role=menubar]";
const SEARCH = "search, [role=search], [role=searchbox], [type=search i]";
const REGION = "article, section, main, [role=main], [role=region], [role=tabpanel]";

/** Keeps a page from constructing two previews with one digest. */
const salt = crypto.getRandomValues(new Uint32Array(4)).join();

export function previewOf(element: Element, intent: Intent): Preview {
  const entries = entriesOf(element, intent);
  const covered = entries.map(({ kind, label, stable }) => [kind, label, stable]);
  return { rows: bounded(entries), digest: digest(JSON.stringify([salt, covered])) };
}

function entriesOf(element: Element, intent: Intent): Entry[] {
  const press = pressOf(element, intent, effectsOf(element, intent));
  const dialog = dialogAround(element);
  const row = rowAround(element, dialog);
  const context = [
    ...(dialog ? entry("dialog", questionOf(dialog, SHOWN), stableQuestion(dialog)) : []),
    ...(row ? itemEntry("row", row) : []),
  ];
  if (press?.link) return context;

  const form = press?.form ?? closest(element, (at) => at instanceof HTMLFormElement);
  const scopes = [dialog, form].filter((scope) => scope !== null);
  const own = scopes.length > 0 ? scopes : row && [row];
  const fields = own ? fieldsIn(own) : fieldsNear(element);
  // A row's own button is about that row, and a form that was written in is about its text.
  const isAboutItems = row ? row === element : !(own && fields.some(({ written }) => written));
  const items = isAboutItems ? selectedItems((!dialog && form) || document.documentElement) : [];
  return [
    ...context,
    ...fields
      .filter((field) => field.written || !items.some((item) => isWithin(field.element, item)))
      .map(({ label, text, stable }): Entry => ({ kind: "field", label, text, stable })),
    ...items.filter((item) => item !== row).flatMap((item) => itemEntry("selected", item)),
  ];
}

function rowAround(element: Element, dialog: Element | null): Element | null {
  const row = matches(element, ITEM) ? element : rowOf(element);
  return row && (!dialog || !isWithin(dialog, row)) ? row : null;
}

function fieldsIn(scopes: Element[]): FilledField[] {
  const fields = scopes.flatMap(filledFieldsIn);
  return [...new Map(fields.map((field) => [field.element, field])).values()];
}

/** For a control outside any form, as in a toolbar: the nearest written text, and what goes with it. */
function fieldsNear(element: Element): FilledField[] {
  const all = filledFieldsIn(document.documentElement).filter(
    (field) => field.element === element || !closest(field.element, (at) => matches(at, SEARCH)),
  );
  const written = all.filter((field) => field.written).map((field) => field.element);
  // A key in an empty field sends nothing of another form.
  if (acceptsText(element) && !written.includes(element)) return [];
  for (const ancestor of inclusiveAncestors(element)) {
    const scopes = written
      .filter((field) => isWithin(field, ancestor))
      .flatMap(
        (field) => closest(field, (at) => at instanceof HTMLFormElement) ?? regionOf(ancestor),
      );
    if (scopes.length > 0)
      return all.filter((field) => scopes.some((at) => isWithin(field.element, at)));
  }
  return [];
}

function regionOf(element: Element): Element {
  return closest(element, (at) => matches(at, REGION) || isRootOrBody(at)) ?? element;
}

function selectedItems(scope: Element): Element[] {
  const items = new Set<Element | null>();
  const skips = (at: Element): boolean => matches(at, NAVIGATION) || (isHidden(at) && !isBox(at));
  for (const element of descendants(scope, skips)) {
    if (isBox(element) && checkedState(element))
      items.add(closest(element, (at) => matches(at, ITEM)));
    else if (matches(element, ITEM) && isSelected(element)) items.add(element);
  }
  return [...items].filter((item) => item !== null);
}

function isBox(element: Element): boolean {
  return matches(element, "input[type=checkbox i], [role=checkbox]");
}

function isSelected(item: Element): boolean {
  const declared = attributeOf(item, "aria-selected");
  return declared ? declared === "true" : SELECTED_CLASS.test(attributeOf(item, "class") ?? "");
}

const stableQuestion = ignoringTimers((dialog) => questionOf(dialog, STABLE));
const stableProse = ignoringTimers((item) => proseOf(item, STABLE));

function itemEntry(kind: PreviewKind, item: Element): Entry[] {
  return entry(kind, collapseWhitespace(proseOf(item, SHOWN)), stableProse(item));
}

function entry(kind: PreviewKind, text: string, stable: string): Entry[] {
  return text ? [{ kind, label: "", text, stable }] : [];
}

/** Whatever is left out is said in its place. */
function bounded(entries: Entry[]): PreviewRow[] {
  const kept = entries.length > MAX_ROWS ? MAX_ROWS - 1 : MAX_ROWS;
  const rows = entries.slice(0, kept).map(({ kind, label, text }) => ({
    kind,
    label: truncate(label, MAX_LABEL),
    text: text && shortened(text),
  }));
  const next = entries[kept];
  if (next) rows.push({ kind: next.kind, label: "", text: `… (${entries.length - kept} more)` });
  return rows;
}

function shortened(text: string): string {
  if (text.length <= MAX_TEXT) return text;
  const note = (missing: number): string => `… (${missing} more characters)`;
  const start = truncate(text, MAX_TEXT - note(text.length).length);
  return start + note(text.length - start.length);
}
