// Choosing an option: in a native select, or in an ARIA combobox or list box.

import type { Acted } from "../../shared/wire";
import { valueOf } from "../elements/describe";
import { allRoots, attribute, isWithin, lineage, referenced } from "../elements/dom";
import { effectsOf, wholeName } from "../elements/effects";
import { isHere } from "../elements/handles";
import { isDisabled, isReadOnly, isTextField, roleOf, takesChoice } from "../elements/kinds";
import { fullName, seenText } from "../elements/name";
import { isLabel, optionsCalled } from "../elements/options";
import { surfaceOf } from "../elements/surface";
import { foldOf, keyOf, spellingsOf } from "../elements/text";
import type { Report } from ".";
import { fireChange, fireInput, fireKey, plainKey } from "./events";
import { moveFocus } from "./focus";
import { type Grip, refusal } from "./grip";
import { click, press } from "./pointer";
import { checkUsable, reach, spotOn } from "./reach";
import { fill } from "./type";
import { microtasks, until } from "./wait";
import type { Watch } from "./watch";

/** How long a list may take to appear, and the choice to show. */
const LIST_MS = 1000;
const CHOICE_MS = 500;

export async function select(grip: Grip, value: string, watch: Watch): Promise<Report> {
  const { element } = grip;
  checkUsable(element);
  if (!takesChoice(element)) throw refusal("wrongKind");
  if (element instanceof HTMLSelectElement) await selectNative(grip, element, value, watch);
  else await selectScripted(grip, value, watch);
  return { changed: true, value: grip.remains() ? valueOf(element) : null };
}

async function selectNative(
  grip: Grip,
  list: HTMLSelectElement,
  value: string,
  watch: Watch,
): Promise<void> {
  const choose = (): HTMLOptionElement => theOption(optionsCalled(list, value), "no");
  choose();
  reach(list);
  moveFocus(list);
  await microtasks();
  grip.confirm("no");
  const option = choose();
  const wanted = option.value;
  if (!option.selected || list.selectedOptions.length > 1) {
    list.selectedIndex = option.index;
    fireInput(list);
    fireChange(list);
  }
  await watch.settle();
  if (list.value !== wanted && !watch.isLeaving()) throw refusal("didNotLand", "yes");
}

async function selectScripted(grip: Grip, value: string, watch: Watch): Promise<void> {
  const box = grip.element;
  const option = await openTo(grip, value, watch);
  // The policy decided on the box and the value. An option with further words in its name, or one
  // that is also a link or a submit button, is a click.
  const decided = new Set(wordsOf(value));
  const isPlain = (): boolean => {
    const { on, destination } = effectsOf(option, { type: "click" });
    const covered = (name: string): boolean => wordsOf(name).every((word) => decided.has(word));
    return !on.submits && destination === null && spellingsOf(wholeName(option)).some(covered);
  };
  checkUsable(option);
  if (!isPlain()) throw refusal("wrongKind", "unknown");
  const label = keyOf(fullName(option).text);
  if (roleOf(box) === "listbox" && attribute(option, "aria-selected") === "true") return;
  await press(option, spotOn(option), watch, (stage) => {
    if (stage !== "hovered" && !(grip.remains() && isHere(option))) return false;
    grip.confirmPage();
    if (!isPlain() || keyOf(fullName(option).text) !== label)
      throw refusal("didNotLand", "unknown");
    return true;
  });
  await watch.settle();
  const landed = (): boolean => watch.isLeaving() || showsChoice(box, option, label);
  if (!(await until(landed, CHOICE_MS, box))) throw refusal("didNotLand", "yes");
}

/** Opens the list as a person would, typing into a box that filters, and finds the option. */
async function openTo(grip: Grip, value: string, watch: Watch): Promise<Element> {
  const box = grip.element;
  const isOpen = roleOf(box) === "listbox" || attribute(box, "aria-expanded") === "true";
  const others = new Set(isOpen ? [] : shownOptions());
  const options = (): Element[] => optionsOf(box, others);
  const matching = (): Element[] => options().filter((option) => isCalled(option, value));
  // An open list may cover its own box, so only a list box has to be within reach itself.
  if (roleOf(box) === "listbox") reach(box);
  else if (!isOpen) await click(grip, watch);

  const filters = isTextField(box) && !isReadOnly(box);
  const typedBefore = filters ? box.value : "";
  const confirm = (): void => {
    grip.confirmPage();
  };
  if (matching().length === 0) {
    confirm();
    if (filters) {
      moveFocus(box);
      fill(box, value, confirm);
    } else if (options().length === 0 && attribute(box, "aria-expanded") !== "true") {
      fireKey(box, "keydown", { ...plainKey("ArrowDown"), alt: true });
    }
    await until(() => (filters ? matching() : options()).length > 0, LIST_MS, box);
  }
  confirm();
  try {
    // By now the box may have been clicked or typed into.
    return theOption(matching(), isOpen && !filters ? "no" : "unknown");
  } catch (error) {
    if (filters && box.value !== typedBefore) fill(box, typedBefore, confirm);
    if (!isOpen && options().length > 0) fireKey(box, "keydown", plainKey("Escape"));
    throw error;
  }
}

function theOption<E extends Element>(matching: E[], acted: Acted): E {
  const [option] = matching;
  if (!option) throw refusal("noSuchOption", acted);
  if (matching.length > 1) throw refusal("ambiguousOption", acted);
  if (isDisabled(option)) throw refusal("disabled", acted);
  return option;
}

/** The options in the list that the box names; failing that, those that opening it brought up. */
function optionsOf(box: Element, others: Set<Element>): Element[] {
  const lists = [...referenced(box, "aria-controls"), ...referenced(box, "aria-owns")];
  if (roleOf(box) === "listbox") lists.push(box);
  return shownOptions().filter((option) =>
    lists.length > 0 ? lists.some((list) => isWithin(option, list)) : !others.has(option),
  );
}

function shownOptions(): Element[] {
  return allRoots()
    .flatMap((root) => [...root.querySelectorAll("[role=option]")])
    .filter((option) => surfaceOf(option));
}

/** By its text alone: a closed list shows no options, so the value is all that the policy saw. */
function isCalled(option: Element, value: string): boolean {
  return isLabel(fullName(option).text, value) || isLabel(seenText(option), value);
}

function wordsOf(text: string): string[] {
  return foldOf(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

function showsChoice(box: Element, option: Element, label: string): boolean {
  const listShows = isHere(option) && surfaceOf(option) !== null;
  const marked = option.matches("[aria-selected=true], [aria-checked=true]");
  if (marked && !isTextField(box)) return true;
  if (listShows && !marked) return false;
  const shows = (text: string): boolean => keyOf(text).includes(label);
  if (!isTextField(box)) return shows(seenText(box));
  // Some kits empty the input and draw the choice beside it.
  return shows(box.value) || [...lineage(box)].slice(1, 4).some((at) => shows(seenText(at)));
}
