// Choosing an option: in a native select, or in an ARIA combobox or list box.

import type { Acted } from "../../shared/wire";
import { attributeOf } from "../dom/native";
import { inclusiveAncestors } from "../dom/traversal";
import { valueOf } from "../elements/describe";
import { effectsOf, nameWithLabels, PLAIN_CLICK } from "../elements/effects";
import { isInDocument } from "../elements/handles";
import { compactKey, matchKey, spellingsOf } from "../elements/match-key";
import { fullName, shortVisibleText } from "../elements/name";
import { ariaOptionsOf, hasLabel, matchingOptions, visibleAriaOptions } from "../elements/options";
import { visibleElementFor } from "../elements/retarget";
import { acceptsChoice, isDisabled, isReadOnly, isTextField, roleOf } from "../elements/roles";
import type { ActionObserver } from "./action-observer";
import { centerOf, checkUsable, findClickPoint } from "./actionability";
import { fireChange, fireInput, fireKey, plainKey } from "./events";
import { fill } from "./field";
import { moveFocus } from "./focus";
import { notActionable, type PinnedElement } from "./pinned-element";
import { click, clickAt } from "./pointer";
import type { ActionReport } from "./report";
import { microtasks, until } from "./wait";

/** How long a list may take to appear, and the choice to show. */
const LIST_MS = 1000;
const CHOICE_MS = 500;

export async function select(
  pinned: PinnedElement,
  value: string,
  observer: ActionObserver,
): Promise<ActionReport> {
  const { element } = pinned;
  checkUsable(element);
  if (!acceptsChoice(element)) throw notActionable("wrongKind");
  if (element instanceof HTMLSelectElement) await selectNative(pinned, element, value, observer);
  else await selectAria(pinned, value, observer);
  return { changed: true, value: pinned.isStillPresent() ? valueOf(element) : null };
}

async function selectNative(
  pinned: PinnedElement,
  list: HTMLSelectElement,
  value: string,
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
  if (!option.selected || list.selectedOptions.length > 1) {
    list.selectedIndex = option.index;
    fireInput(list);
    fireChange(list);
  }
  await observer.settle();
  if (list.value !== wanted && !observer.isLeaving()) throw notActionable("didNotLand", "yes");
}

async function selectAria(
  pinned: PinnedElement,
  value: string,
  observer: ActionObserver,
): Promise<void> {
  const combobox = pinned.element;
  const option = await openAndFindOption(pinned, value, observer);
  // The policy decided on the combobox and the value only. An option that has other words in its
  // name, or is also a link or a submit button, needs its own decision as a click.
  const decided = new Set(wordsOf(value));
  const isPlain = (): boolean => {
    const { on, destination } = effectsOf(option, PLAIN_CLICK);
    const covered = (name: string): boolean => wordsOf(name).every((word) => decided.has(word));
    return !on.submits && destination === null && spellingsOf(nameWithLabels(option)).some(covered);
  };
  checkUsable(option);
  if (!isPlain()) throw notActionable("wrongKind", "unknown");
  const label = compactKey(fullName(option).text);
  if (roleOf(combobox) === "listbox" && attributeOf(option, "aria-selected") === "true") return;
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

/** Opens the list, types the value if the combobox filters, and finds the option. */
async function openAndFindOption(
  pinned: PinnedElement,
  value: string,
  observer: ActionObserver,
): Promise<Element> {
  const combobox = pinned.element;
  const isOpen =
    roleOf(combobox) === "listbox" || attributeOf(combobox, "aria-expanded") === "true";
  const others = new Set(isOpen ? [] : visibleAriaOptions());
  const options = (): Element[] => ariaOptionsOf(combobox, others);
  const matching = (): Element[] => options().filter((option) => hasLabel(option, value));
  // An open list may cover its combobox, so only a list box has to be clickable itself.
  if (roleOf(combobox) === "listbox") findClickPoint(combobox);
  else if (!isOpen) await click(pinned, observer);

  const filters = isTextField(combobox) && !isReadOnly(combobox);
  const typedBefore = filters ? combobox.value : "";
  const confirm = (): void => {
    pinned.confirmPage();
  };
  if (matching().length === 0) {
    confirm();
    if (filters) {
      moveFocus(combobox);
      fill(combobox, value, confirm);
    } else if (options().length === 0 && attributeOf(combobox, "aria-expanded") !== "true") {
      fireKey(combobox, "keydown", { ...plainKey("ArrowDown"), alt: true });
    }
    await until(() => (filters ? matching() : options()).length > 0, LIST_MS, combobox);
  }
  confirm();
  try {
    // By now the combobox may have been clicked or typed into.
    return onlyOption(matching(), isOpen && !filters ? "no" : "unknown");
  } catch (error) {
    if (filters && combobox.value !== typedBefore) fill(combobox, typedBefore, confirm);
    if (!isOpen && options().length > 0) fireKey(combobox, "keydown", plainKey("Escape"));
    throw error;
  }
}

function onlyOption<E extends Element>(matching: E[], acted: Acted): E {
  const [option] = matching;
  if (!option) throw notActionable("noSuchOption", acted);
  if (matching.length > 1) throw notActionable("ambiguousOption", acted);
  if (isDisabled(option)) throw notActionable("disabled", acted);
  return option;
}

function wordsOf(text: string): string[] {
  return matchKey(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

function showsChoice(combobox: Element, option: Element, label: string): boolean {
  const listShows = isInDocument(option) && visibleElementFor(option) !== null;
  const marked = option.matches("[aria-selected=true], [aria-checked=true]");
  if (marked && !isTextField(combobox)) return true;
  if (listShows && !marked) return false;
  const shows = (text: string): boolean => compactKey(text).includes(label);
  if (!isTextField(combobox)) return shows(shortVisibleText(combobox));
  // Some libraries clear the input and show the choice beside it.
  return (
    shows(combobox.value) ||
    [...inclusiveAncestors(combobox)].slice(1, 4).some((at) => shows(shortVisibleText(at)))
  );
}
