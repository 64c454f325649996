// The list of a scripted combobox or list box: opening it, finding an option in it, and closing it.
// https://www.w3.org/WAI/ARIA/apg/patterns/combobox/

import { attributeOf, boxOf, queryAll, scrollMetric } from "../dom/native";
import { isSecretField } from "../dom/secret-fields";
import { isRedacted } from "../dom/selector-rules";
import { closest, focusedElement, isWithin } from "../dom/traversal";
import {
  ariaOptionsOf,
  hasLabel,
  listsOf,
  popupAround,
  visibleAriaOptions,
} from "../elements/options";
import { visibleElementFor } from "../elements/retarget";
import { isReadOnly, isTextField, roleOf, type TextField } from "../elements/roles";
import type { ActionObserver } from "./action-observer";
import { findClickPoint, isUncovered } from "./actionability";
import { fire, fireKey, plainKey } from "./events";
import { fill } from "./field";
import { moveFocus } from "./focus";
import type { PinnedElement } from "./pinned-element";
import { click } from "./pointer";
import { microtasks, until } from "./wait";

/** How long a list may take to open or close, a search to answer, and a scroll to bring new rows. */
const OPEN_MS = 500;
const SEARCH_MS = 3000;
const ROWS_MS = 300;
/** How long a list that renders only the rows in view is scrolled through. */
const SCAN_MS = 8000;

export class OptionList {
  /** Whether the page has been sent anything. */
  touched = false;
  readonly #combobox: Element;
  readonly #wasOpen: boolean;
  /** The options of other lists, which were showing before this one opened. */
  readonly #others: Set<Element>;
  #search: { box: TextField; before: string } | null = null;

  constructor(
    private readonly pinned: PinnedElement,
    private readonly observer: ActionObserver,
  ) {
    this.#combobox = pinned.element;
    this.#wasOpen = roleOf(this.#combobox) === "listbox" || this.#isExpanded();
    this.#others = new Set(this.#wasOpen ? [] : visibleAriaOptions());
  }

  options(): Element[] {
    return ariaOptionsOf(this.#combobox, this.#others);
  }

  /** Tries the focus, a click and a key in turn. A list that opens on one may close on the next. */
  async open(): Promise<void> {
    const combobox = this.#combobox;
    // An open list may cover its combobox, so only a list box has to be clickable itself.
    if (!this.#wasOpen || roleOf(combobox) === "listbox") findClickPoint(combobox);
    if (this.#wasOpen) return;
    this.touched = true;
    if (isTextField(combobox)) {
      moveFocus(combobox);
      await this.observer.settle();
      if (this.#isOpen()) return;
      this.pinned.confirm("unknown");
    }
    await click(this.pinned, this.observer);
    if (this.#searchBox() || (await until(() => this.#isOpen(), OPEN_MS, combobox))) return;
    this.pinned.confirmPage();
    fireKey(combobox, "keydown", { ...plainKey("ArrowDown"), alt: true });
  }

  /** The options with this label: among those that show, else by searching, else by scrolling. */
  async find(label: string): Promise<Element[]> {
    const matching = (): Element[] => this.options().filter((option) => hasLabel(option, label));
    const isFound = (): boolean => matching().length > 0;
    const hasOptions = (): boolean => this.options().length > 0;
    // A list that is empty until something is typed is not waited for.
    const isReady = (): boolean =>
      hasOptions() || (this.#searchBox() !== null && !this.#hasUnseenOptions());
    await until(isReady, SEARCH_MS, this.#combobox);
    this.pinned.confirmPage();
    const box = isFound() ? null : this.#searchBox();
    if (box) {
      const isLong = this.#scroller() !== null;
      this.#search = { box, before: box.value };
      await this.#type(box, label);
      // Some lists search their values and not their labels.
      if (!(await until(isFound, SEARCH_MS, this.#combobox)) && isLong) {
        await this.clearSearch();
        await until(hasOptions, OPEN_MS, this.#combobox);
      }
    }
    if (!isFound()) await this.#scrollUntil(isFound);
    this.pinned.confirmPage();
    return matching();
  }

  /** Whether the list has rows that do not show, as when it waits for a frame to be drawn. */
  isStalled(): boolean {
    return document.hidden && this.options().length === 0 && this.#hasUnseenOptions();
  }

  /** Takes back what was typed in a search that found nothing. */
  async clearSearch(): Promise<void> {
    const { box, before } = this.#search ?? {};
    if (box?.isConnected && before !== undefined && box.value !== before)
      await this.#type(box, before);
  }

  /** Closes a list that `open` opened, and waits until it no longer covers the field. */
  async close(): Promise<void> {
    const combobox = this.#combobox;
    if (this.#wasOpen || this.observer.isLeaving() || !this.pinned.isStillPresent()) return;
    if (attributeOf(combobox, "aria-expanded") === null ? this.#isOpen() : this.#isExpanded()) {
      // Escape could also close a dialog around the field, so it is kept for lists with the focus.
      if (focusedElement() === combobox && isTextField(combobox)) moveFocus(null);
      else fireKey(this.#keyTarget(), "keydown", plainKey("Escape"));
      await this.observer.settle();
    }
    await until(() => !this.#isExpanded() && isUncovered(combobox), OPEN_MS, combobox);
  }

  #hasUnseenOptions(): boolean {
    return [this.#combobox, ...listsOf(this.#combobox)].some((list) =>
      [...queryAll(list, "[role=option]")].some(
        (option) => !isRedacted(option) && !visibleElementFor(option),
      ),
    );
  }

  #isExpanded(): boolean {
    return attributeOf(this.#combobox, "aria-expanded") === "true";
  }

  #isOpen(): boolean {
    return this.#isExpanded() || this.options().length > 0;
  }

  #keyTarget(): Element {
    const focus = focusedElement();
    return this.#parts().some((part) => isWithin(focus, part)) ? focus : this.#combobox;
  }

  /** The combobox, and the popups that hold its options. */
  #parts(): Element[] {
    const combobox = this.#combobox;
    const lists = [...listsOf(combobox), ...this.options().slice(0, 1)];
    return [combobox, ...lists.map((list) => popupAround(list, combobox))];
  }

  /** Only a field of this widget is typed into, since the policy decided on no other. */
  #searchBox(): TextField | null {
    const fields = this.#parts().flatMap((part) => [part, ...queryAll(part, "input, textarea")]);
    const boxes = [...new Set(fields)]
      .filter(isTextField)
      .filter((box) => /^(?:text|search|email|textarea)$/.test(box.type) && !box.disabled)
      .filter((box) => !isReadOnly(box) && visibleElementFor(box));
    const box =
      boxes.find((each) => each === this.#combobox) ?? (boxes.length === 1 ? boxes[0] : null);
    return box && (box === this.#combobox || !isSecretField(box)) ? box : null;
  }

  async #type(box: TextField, text: string): Promise<void> {
    this.touched = true;
    moveFocus(box);
    await microtasks();
    fill(box, text, () => {
      this.pinned.confirmPage();
    });
  }

  /** Pages through a list from its top, unless all of its rows are rendered. */
  async #scrollUntil(isFound: () => boolean): Promise<void> {
    const scroller = this.#scroller();
    if (!scroller) return;
    const giveUpAt = performance.now() + SCAN_MS;
    const shown = (): string =>
      this.options()
        .map((option) => option.textContent)
        .join();
    const page = scrollMetric(scroller, "clientHeight");
    for (let top = 0; performance.now() < giveUpAt && !isFound(); top += page) {
      const [from, before] = [scroller.scrollTop, shown()];
      this.pinned.confirmPage();
      scroller.scrollTo({ top, behavior: "instant" });
      if (scroller.scrollTop === from) {
        if (top > 0) return;
        continue;
      }
      // The browser sends this with the next frame, and a background tab draws none.
      fire(scroller, new Event("scroll"));
      await this.observer.settle();
      await until(() => shown() !== before, ROWS_MS, scroller);
    }
  }

  #scroller(): Element | null {
    const options = this.options();
    const [first, last] = [options[0], options.at(-1)];
    if (!first || !last) return null;
    const rendered = boxOf(last).bottom - boxOf(first).top;
    const scroller = closest(
      first,
      (at) =>
        scrollMetric(at, "scrollHeight") > scrollMetric(at, "clientHeight") + 1 &&
        getComputedStyle(at).overflowY !== "visible",
    );
    const isOwn = scroller && (scroller === this.#combobox || !isWithin(this.#combobox, scroller));
    return isOwn && scrollMetric(scroller, "scrollHeight") > rendered + boxOf(first).height
      ? scroller
      : null;
  }
}
