// Observes what an action causes: a change, a navigation or a new tab.

import type { ActOutcome, Destination } from "../../shared/wire";
import { HOVER_ATTRIBUTE } from "../dom/hover";
import { attributeOf, isRootOrBody, rootOf } from "../dom/native";
import { focusedElement, isWithin } from "../dom/traversal";
import { activatedBy, formDestination, formSetting, linkDestination } from "../elements/effects";
import { isInput, isLink } from "../elements/roles";
import { callingPage } from "./dialogs";
import { fire } from "./events";
import { InvalidFormObserver } from "./invalid-form";
import { opensTab, replacesPage } from "./link-target";
import type { ScriptRunner } from "./script-runner";
import { microtasks, MUTATIONS, nextTask } from "./wait";

type Observations = Pick<ActOutcome, "changed" | "leaving" | "opening">;

/** A link or form that the browser follows unless the event is cancelled. */
interface PendingNavigation {
  event: Event;
  destination: Destination | null;
  target: string | null;
}

/** React renders in the task after an event, and runs its effects in the one after that. */
const SETTLING_TASKS = 2;

export class ActionObserver {
  readonly invalidForm: InvalidFormObserver;
  readonly #ended = new AbortController();
  readonly #mutations = new MutationObserver((records) => {
    this.#mutated = true;
    this.#changed ||= records.some(isByPage);
  });
  readonly #focusBefore = focusedElement();
  readonly #urlBefore = location.href;
  readonly #pendingNavigations: (() => PendingNavigation)[] = [];
  #changed = false;
  #mutated = false;
  #unloading = false;
  #begun = false;
  /** A modifier key overrides the `target` of a link or form. */
  #forcedTarget: string | null = null;
  #fileClick: Event | null = null;
  #navigation: NavigateEvent | null = null;

  constructor(
    private readonly subject: Element,
    private readonly scripts: ScriptRunner | null,
  ) {
    this.invalidForm = new InvalidFormObserver(subject, this.#ended.signal);
    const options = { capture: true, signal: this.#ended.signal };
    for (const root of new Set([document, rootOf(subject)])) {
      this.#mutations.observe(root, MUTATIONS);
      for (const type of ["input", "change", "reset", "beforetoggle", "close"]) {
        root.addEventListener(type, () => (this.#changed = true), options);
      }
      for (const type of ["pointerdown", "keydown", "input"]) {
        root.addEventListener(type, () => (this.#begun = true), options);
      }
      root.addEventListener("click", this.#noteFileInput, options);
      root.addEventListener("submit", this.#noteSubmit, options);
    }
    addEventListener("beforeunload", () => (this.#unloading = true), options);
    navigation.addEventListener("navigate", (event) => (this.#navigation = event), options);
  }

  /**
   * Whether a press or an edit has reached the page, so that a failed action may have had an
   * effect.
   */
  get begun(): boolean {
    return this.#begun;
  }

  /** Whether the page's script has clicked a file input, to open the file chooser. */
  get askedForFile(): boolean {
    return this.#fileClick?.defaultPrevented === false;
  }

  /** Dispatches a click, and records the link that it follows. */
  dispatchClick(target: Element, event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) this.#forcedTarget = "_blank";
    this.#activate(target, event, () => fire(target, event));
    const link = activatedBy(target);
    if (!link || !isLink(link)) return;
    const pending = {
      event,
      destination: linkDestination(link),
      target: this.#forcedTarget ?? attributeOf(link, "target"),
    };
    this.#pendingNavigations.push(() => pending);
  }

  /** Submits a form that has no button. */
  submit(form: HTMLFormElement): void {
    this.#activate(form, null, () => {
      callingPage(() => {
        HTMLFormElement.prototype.requestSubmit.call(form);
      });
    });
  }

  /** Whether the DOM changed since this was last asked, up to the last microtask. */
  takeMutations(): boolean {
    const mutated = this.#mutated;
    this.#mutated = false;
    return mutated;
  }

  /**
   * Lets the page react. Returns early if it is navigating, so that the reply is sent before it
   * unloads.
   */
  async settle(): Promise<void> {
    await microtasks();
    for (let task = 0; task < SETTLING_TASKS && !this.isLeaving(); task++) await nextTask();
  }

  /** What the page has done so far. Call `settle` first. */
  observations(): Observations {
    const focus = focusedElement();
    const focusMoved =
      focus !== this.#focusBefore && !isRootOrBody(focus) && !isWithin(this.subject, focus);
    return {
      changed: this.#changed || focusMoved || this.#mutations.takeRecords().some(isByPage),
      leaving: this.isLeaving(),
      opening: this.#followed().some(({ target }) => opensTab(target)),
    };
  }

  isLeaving(): boolean {
    const event = this.#navigation;
    if (event) {
      const intercepted = navigation.transition !== null || location.href !== this.#urlBefore;
      const stays = event.defaultPrevented || event.destination.sameDocument || intercepted;
      return !stays && event.downloadRequest === null && isHttp(event.destination.url);
    }
    return this.#unloading || this.#followed().some(({ target }) => replacesPage(target));
  }

  end(): void {
    this.#ended.abort();
    this.#mutations.disconnect();
  }

  #activate(element: Element, click: MouseEvent | null, activate: () => void): void {
    if (this.scripts) this.scripts.follow(element, click, activate);
    else activate();
  }

  readonly #noteFileInput = (event: Event): void => {
    const [target] = event.composedPath();
    if (target instanceof Element && isInput(target, "file")) this.#fileClick = event;
  };

  readonly #noteSubmit = (event: Event): void => {
    const form = event.target;
    if (!event.isTrusted || !(event instanceof SubmitEvent) || !(form instanceof Element)) return;
    // Read later, since the form's own handlers have yet to run.
    this.#pendingNavigations.push(() => ({
      event,
      destination: formDestination(form, event.submitter),
      target: this.#forcedTarget ?? formSetting(form, event.submitter, "target"),
    }));
  };

  #followed(): PendingNavigation[] {
    return this.#pendingNavigations
      .map((pending) => pending())
      .filter(({ event, destination }) => {
        if (event.defaultPrevented || !destination) return false;
        return !destination.download && isHttp(destination.url);
      });
  }
}

function isByPage({ attributeName }: MutationRecord): boolean {
  return attributeName !== HOVER_ATTRIBUTE;
}

function isHttp(url: string): boolean {
  return /^https?:/.test(url);
}
