// A date picker or list of suggestions that opened because we used a field. It closes when the next
// control is used, so it does not count as covering that control.

import { boxOf, matches } from "../dom/native";
import { inclusiveAncestors, isWithin } from "../dom/traversal";

/** In pixels: how far a popup stands from its field at most. */
const MAX_DISTANCE = 32;
const MAX_FIELDS = 3;

/** The fields used last, each with what lay beside it before. */
const used: { field: WeakRef<Element>; before: WeakSet<Element> }[] = [];

/** Call it once the field is in view, and before it gets the focus. */
export function noteFieldUse(field: Element): void {
  if (used.some((each) => each.field.deref() === field)) return;
  const { left, right, top, bottom } = boxOf(field);
  const beside = [left + 1, (left + right) / 2, right - 1].flatMap((x) =>
    [top - MAX_DISTANCE, bottom + MAX_DISTANCE].flatMap((y) => document.elementsFromPoint(x, y)),
  );
  const before = new WeakSet(beside.flatMap((element) => [...inclusiveAncestors(element)]));
  if (used.push({ field: new WeakRef(field), before }) > MAX_FIELDS) used.shift();
}

/** The floating box around `hit` that has appeared at the edge of a field since we used that. */
export function ownPopupAround(hit: Element, target: Element): Element | null {
  if (used.length === 0 || isWithin(hit, target)) return null;
  const apart = [...inclusiveAncestors(hit)].filter((at) => !isWithin(target, at));
  if (
    apart.some(
      (at) => matches(at, ":modal, [aria-modal=true], [role=alertdialog]") && !isCalendar(at),
    )
  )
    return null;
  const popup = apart.findLast(
    (at) =>
      /^(?:absolute|fixed)$/.test(getComputedStyle(at).position) &&
      used.some(({ field, before }) => !before.has(at) && isAnchored(at, field.deref())),
  );
  return popup ?? null;
}

/** Some calendars call themselves modal, though the rest of the form stays in use. */
function isCalendar(element: Element): boolean {
  return matches(element, ":not(:modal):has([role=grid], [role=listbox])");
}

function isAnchored(popup: Element, field: Element | undefined): boolean {
  if (!field?.isConnected) return false;
  const [own, other] = [boxOf(popup), boxOf(field)];
  const distance = Math.min(Math.abs(own.top - other.bottom), Math.abs(own.bottom - other.top));
  const middle = (other.top + other.bottom) / 2;
  const isBeside = own.top >= middle || own.bottom <= middle;
  return isBeside && distance < MAX_DISTANCE && own.left < other.right && own.right > other.left;
}
