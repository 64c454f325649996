// Runs the `javascript:` address of a link or form. Chrome refuses that to the isolated world, so
// the address goes to the listener that `worker/main-world.ts` has left in the page's own world.

import { PageFault } from "../../shared/fault";
import { attributeOf, nativeProperty, rootOf } from "../dom/native";
import { closest } from "../dom/traversal";
import { activatedBy, formAction, formSetting, hrefOf } from "../elements/effects";
import { scriptIn } from "../elements/script-address";
import { awaitingPage } from "./dialogs";
import { fire } from "./events";
import { isOwnFrame } from "./link-target";
import { notActionable, type PinnedElement } from "./pinned-element";
import { nextTask } from "./wait";

/** The address that a link or form was about to follow. */
interface Followed {
  url: string | null;
  target: string | null;
}

export class ScriptRunner {
  readonly #decided: string | null;
  readonly #ended = new AbortController();
  /** Resolves once the script has had its turn. */
  #running: Promise<void> | null = null;
  #failure: PageFault | null = null;

  /** `channel` is the name of the event that the listener waits for. */
  constructor(
    private readonly pinned: PinnedElement,
    private readonly channel: string | null,
  ) {
    this.#decided = pinned.script();
    // The model may have written what stands in an editor.
    if (this.#decided && closest(pinned.element, isEditable)) throw notActionable("scriptBlocked");
  }

  /**
   * Calls `activate`, which dispatches `click` on the element or else submits it. If that leads to
   * the script that was decided on, it is started in the same task.
   */
  follow(element: Element, click: MouseEvent | null, activate: () => void): void {
    const followed = followedBy(element, click, activate);
    const script = followed && scriptIn(followed.url);
    if (!script || this.#running) return;
    if (script !== this.#decided || !this.channel) {
      this.#failure = new PageFault({ type: "targetChanged" }, "unknown");
    } else if (!isOwnFrame(followed.target)) {
      this.#failure = notActionable("scriptBlocked", "unknown");
    } else {
      this.pinned.confirmPage();
      this.#start(this.channel, script);
    }
  }

  /** Lets a script that was started run. Throws if one should have run and did not. */
  async finish(): Promise<void> {
    await this.#running;
    if (this.#failure) throw this.#failure;
  }

  end(): void {
    this.#ended.abort();
  }

  #start(channel: string, script: string): void {
    const noteViolation = (event: SecurityPolicyViolationEvent): void => {
      if (stopsScriptAddress(event)) this.#failure = notActionable("scriptBlocked", "unknown");
    };
    const options = { capture: true, signal: this.#ended.signal };
    addEventListener("securitypolicyviolation", noteViolation, options);
    // The listener cancels the event to say that it is there.
    const unheard = fire(window, new CustomEvent(channel, { detail: script, cancelable: true }));
    if (unheard) this.#failure = notActionable("scriptBlocked", "unknown");
    else this.#running = awaitingPage(nextTask);
  }
}

function followedBy(
  element: Element,
  click: MouseEvent | null,
  activate: () => void,
): Followed | null {
  const link = activatedBy(element);
  const root = rootOf(link ?? element);
  const submits: SubmitEvent[] = [];
  const noteSubmit = (event: Event): void => {
    // A form that the click's own handler submits runs its script by itself.
    const isOurs = event.isTrusted && (click?.eventPhase ?? Event.NONE) === Event.NONE;
    if (isOurs && event instanceof SubmitEvent) submits.push(event);
  };
  root.addEventListener("submit", noteSubmit, true);
  activate();
  root.removeEventListener("submit", noteSubmit, true);

  const [submit] = submits;
  if (submit) {
    const { submitter, defaultPrevented } = submit;
    const form = (submitter as HTMLButtonElement | null)?.form ?? element;
    if (defaultPrevented) return null;
    return { url: formAction(form, submitter), target: formSetting(form, submitter, "target") };
  }
  if (!link || !click || click.defaultPrevented) return null;
  return { url: hrefOf(link), target: attributeOf(link, "target") };
}

function stopsScriptAddress(event: SecurityPolicyViolationEvent): boolean {
  if (!event.isTrusted || event.disposition !== "enforce") return false;
  return event.effectiveDirective === "require-trusted-types-for"
    ? event.sample.startsWith("Location href")
    : event.effectiveDirective === "script-src-elem" && event.blockedURI === "inline";
}

function isEditable(element: Element): boolean {
  return element instanceof HTMLElement && nativeProperty(element, "isContentEditable");
}
