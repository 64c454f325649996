// Choosing an option: in a native select, or in a scripted combobox or list box.

import { PageFault } from "../../shared/fault";
import type { Acted, SelectMode } from "../../shared/wire";
import { attributeOf, idReferences, matches } from "../dom/native";
import { closest, focusedElement, inclusiveAncestors } from "../dom/traversal";
import { shownChoices, textBlocksIn } from "../elements/choices";
import { valueOf } from "../elements/describe";
import { replacedSelect } from "../elements/drawn-controls";
import { effectsOf, nameWithLabels, PLAIN_CLICK } from "../elements/effects";
import { isInDocument } from "../elements/handles";
import { compactKey, matchKey, spellingsOf } from "../elements/match-key";
import { fullName } from "../elements/name";
import { isExactLabel, matchingOptions } from "../elements/options";
import { visibleElementFor } from "../elements/retarget";
import { acceptsChoice, isDisabled, isTextField, roleOf } from "../elements/roles";
import type { ActionObserver } from "./action-observer";
import { centerOf, checkUsable, findClickPoint } from "./actionability";
import { fireChange, fireInput } from "./events";
import { moveFocus } from "./focus";
import { OptionList } from "./option-list";
import { notActionable, type PinnedElement } from "./pinned-element";
import { clickAt } from "./pointer";
import type { ActionReport } from "./report";
import { microtasks, until } from "./wait";

export interface Choice {
  value: string;
  mode: SelectMode;
}

/** How long a choice may take to show. */
const CHOICE_MS = 500;

export async function select(
  pinned: PinnedElement,
  choice: Choice,
  observer: ActionObserver,
): Promise<ActionReport> {
  const { element } = pinned;
  checkUsable(element);
  if (!acceptsChoice(element)) throw notActionable("wrongKind");
  const native = element instanceof HTMLSelectElement ? element : replacedSelect(element);
  if (choice.mode !== "single" && native?.multiple === false) throw notActionable("singleChoice");
  if (element instanceof HTMLSelectElement) await selectNative(pinned, element, choice, observer);
  else await selectScripted(pinned, choice, observer);
  return { changed: true, value: pinned.isStillPresent() ? valueOf(element) : null };
}

async function selectNative(
  pinned: PinnedElement,
  list: HTMLSelectElement,
  { value, mode }: Choice,
  observer: ActionObserver,
): Promise<void> {
  const choose = (): HTMLOptionElement => onlyOption(matchingOptions(list, value), "no");
  choose();
  findClickPoint(list);
  moveFocus(list);
  await microtasks();
  pinned.confirm("no");
  const option = choose();
  const wanted = option.value;
  if (!option.selected || (mode !== "further" && list.selectedOptions.length > 1)) {
    if (mode === "further") option.selected = true;
    else list.selectedIndex = option.index;
    fireInput(list);
    fireChange(list);
  }
  await observer.settle();
  const landed = [...list.selectedOptions].some((each) => each.value === wanted);
  if (!landed && !observer.isLeaving()) throw notActionable("didNotLand", "yes");
}

async function selectScripted(
  pinned: PinnedElement,
  { value, mode }: Choice,
  observer: ActionObserver,
): Promise<void> {
  const combobox = pinned.element;
  const before = shownChoices(combobox);
  // A second click would take the choice back, and many lists no longer offer it.
  if (before.some((text) => isExactLabel(text, value))) return;
  const list = new OptionList(pinned, observer);
  await list.open();
  try {
    const matching = await list.find(value);
    const acted = list.touched ? "unknown" : "no";
    if (list.isStalled()) throw new PageFault({ type: "unavailable", reason: "background" }, acted);
    const option = onlyOption(matching, acted);
    const multiple = takesSeveral(option, combobox);
    if (mode !== "single" && multiple === false) throw notActionable("singleChoice", acted);
    if (isMarkedChosen(option, combobox)) return;
    const kept =
      mode === "further" && roleOf(combobox) === "listbox" ? list.options().filter(isMarked) : [];
    await clickOption(pinned, option, value, observer);
    // Some list boxes add to their selection only while a modifier key is held.
    if (kept.some((each) => each.isConnected && !isMarked(each)))
      throw notActionable("singleChoice", "yes");
  } catch (error) {
    if (pinned.isStillPresent()) await list.clearSearch();
    throw error;
  } finally {
    await list.close();
  }
  // A list that does not say whether it takes several shows it by dropping the earlier choice.
  const after = mode === "further" && pinned.isStillPresent() ? shownChoices(combobox) : [];
  const isAlone = after.length === 1 && after.every((text) => isExactLabel(text, value));
  const inInput =
    mode === "further" && isTextField(combobox) && isExactLabel(combobox.value, value);
  if ((isAlone || inInput) && !after.some((text) => before.includes(text))) {
    throw notActionable("singleChoice", "yes");
  }
}

async function clickOption(
  pinned: PinnedElement,
  option: Element,
  value: string,
  observer: ActionObserver,
): Promise<void> {
  const combobox = pinned.element;
  // The policy decided on the combobox and the value only. An option that has other words in its
  // name, or is also a link or a submit button, needs its own decision as a click.
  const decided = new Set(wordsOf(value));
  const isPlain = (): boolean => {
    const { on, destination } = effectsOf(option, PLAIN_CLICK);
    const covered = (name: string): boolean => wordsOf(name).every((word) => decided.has(word));
    const leads = on.submits || on.script || destination !== null;
    return !leads && spellingsOf(nameWithLabels(option)).some(covered);
  };
  checkUsable(option);
  if (!isPlain()) throw notActionable("wrongKind", "unknown");
  const label = compactKey(fullName(option).text);
  await clickAt(option, centerOf(option), observer, (stage) => {
    if (stage !== "hovered" && !(pinned.isStillPresent() && isInDocument(option))) return false;
    pinned.confirmPage();
    if (!isPlain() || compactKey(fullName(option).text) !== label)
      throw notActionable("didNotLand", "unknown");
    return true;
  });
  await observer.settle();
  const landed = (): boolean => observer.isLeaving() || showsChoice(combobox, option, label);
  if (!(await until(landed, CHOICE_MS, combobox))) throw notActionable("didNotLand", "yes");
}

function onlyOption<E extends Element>(matching: E[], acted: Acted): E {
  const [option] = matching;
  if (!option) throw notActionable("noSuchOption", acted);
  if (matching.length > 1) throw notActionable("ambiguousOption", acted);
  if (isDisabled(option)) throw notActionable("disabled", acted);
  return option;
}

/** Null if the list does not say. Many comboboxes with chips leave the attribute out. */
function takesSeveral(option: Element, combobox: Element): boolean | null {
  const list = closest(option, (at) => matches(at, "[aria-multiselectable]"));
  if (list) return attributeOf(list, "aria-multiselectable") === "true";
  return roleOf(combobox) === "listbox" ? false : null;
}

function isMarked(option: Element): boolean {
  return matches(option, "[aria-selected=true], [aria-checked=true]");
}

/** In many comboboxes `aria-selected` marks the highlighted option, which is not a choice. */
function isMarkedChosen(option: Element, combobox: Element): boolean {
  if (!isMarked(option)) return false;
  if (roleOf(combobox) === "listbox" || matches(option, "[aria-checked=true]")) return true;
  if (!takesSeveral(option, combobox)) return false;
  const native = replacedSelect(combobox);
  const label = compactKey(fullName(option).text);
  if (native) return [...native.selectedOptions].some((each) => compactKey(each.label) === label);
  if (!idReferences(focusedElement(), "aria-activedescendant").includes(option)) return true;
  // The field then names it, or counts its choices.
  const shown = compactKey(shownChoices(combobox).join());
  return shown.includes(label) || shownChoices(combobox).some(isCount);
}

function isCount(text: string): boolean {
  return /^\+ ?\d|^\d+ \p{L}/u.test(text);
}

function wordsOf(text: string): string[] {
  return matchKey(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

function showsChoice(combobox: Element, option: Element, label: string): boolean {
  const shows = (text: string): boolean => compactKey(text).includes(label);
  if (shownChoices(combobox).some((text) => compactKey(text) === label)) return true;
  if (isMarkedChosen(option, combobox)) return true;
  if (isMarked(option) && !isTextField(combobox) && !takesSeveral(option, combobox)) return true;
  if (isInDocument(option) && visibleElementFor(option) && !isMarked(option)) return false;
  if (isTextField(combobox) && shows(combobox.value)) return true;
  // Some pages show the choice beside the field.
  const near = [...inclusiveAncestors(combobox)].slice(0, 4);
  return near.some((at) => textBlocksIn(at, combobox).some(shows));
}
