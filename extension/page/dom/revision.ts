// Detects whether the page has changed since it was read. There is at most one observer. It stops
// at the first change or after `IDLE_MS` without a call, so it costs a busy or unused page nothing.

import { domCached } from "./dom-cache";
import { matches } from "./native";

/** An id for the page's current state. Get it before reading the page. */
export function revision(): string {
  if (!active?.isCurrent()) active = new RevisionObserver();
  active.keepAlive(0);
  return active.name;
}

/** Whether the page may have changed since that revision. Waits up to `waitMs` for a change. */
export async function changed(since: string, waitMs: number): Promise<boolean> {
  const current = active;
  if (current?.name !== since || !current.isCurrent()) return true;
  current.keepAlive(waitMs);
  if (waitMs <= 0) return false;
  await current.wait(waitMs);
  return !current.isCurrent();
}

/** Mutations and most events do not leave a shadow tree, so each tree that is read is observed. */
export function observeShadowRoot(root: ShadowRoot): void {
  visitedRoots().add(root);
  active?.observe(root);
}

/** A script can set a field's state with no mutation and no event. */
export function observeField(field: FormField): void {
  active?.fields.set(field, stateOf(field));
}

/** A custom element gets its shadow root when it is defined, and no observer reports that. */
export function observeUpgrade(element: Element): void {
  if (active && !matches(element, ":defined")) active.undefinedElements.add(element);
}

type FormField = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const IDLE_MS = 30_000;

/** Events that can change the visible text without changing a node. */
const EVENTS = (
  "input change reset toggle beforetoggle slotchange load error scroll focusin focusout " +
  "pointerover transitionrun transitionend animationstart animationend readystatechange " +
  "fullscreenchange visibilitychange"
).split(" ");

const MUTATIONS = { subtree: true, childList: true, attributes: true, characterData: true };

const visitedRoots = domCached(() => new Set<ShadowRoot>());
let active: RevisionObserver | null = null;

class RevisionObserver {
  /** Random, so that it never equals a revision of another document. */
  readonly name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  readonly fields = new Map<FormField, string>();
  readonly undefinedElements = new Set<Element>();
  /** Each observed tree, with the number of rules in its style sheets. */
  private readonly roots = new Map<Document | ShadowRoot, string>();
  private readonly environment = environment();
  private readonly ended = new AbortController();
  private readonly observer = new MutationObserver(() => {
    this.end();
  });
  private idle: ReturnType<typeof setTimeout> | undefined;
  private idleAt = 0;

  constructor() {
    this.listen(window, ["resize", "hashchange", "pagehide"]);
    this.observe(document);
    for (const root of visitedRoots()) this.observe(root);
  }

  observe(root: Document | ShadowRoot): void {
    if (this.roots.has(root)) return;
    this.roots.set(root, sheetsOf(root));
    this.observer.observe(root, MUTATIONS);
    this.listen(root, EVENTS);
  }

  /** Also checks for changes that cause neither a mutation nor an event. */
  isCurrent(): boolean {
    const same =
      !this.ended.signal.aborted &&
      this.observer.takeRecords().length === 0 &&
      this.environment === environment() &&
      [...this.fields].every(([field, state]) => stateOf(field) === state) &&
      [...this.roots].every(([root, sheets]) => sheetsOf(root) === sheets) &&
      [...this.undefinedElements].every((element) => !matches(element, ":defined"));
    if (!same) this.end();
    return same;
  }

  keepAlive(waitMs: number): void {
    const now = performance.now();
    this.idleAt = Math.max(this.idleAt, now + waitMs + IDLE_MS);
    clearTimeout(this.idle);
    this.idle = setTimeout(() => {
      this.end();
    }, this.idleAt - now);
  }

  /**
   * Resolves when the observer stops or the time is up. Timers may fire late in a background tab.
   */
  wait(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        clearTimeout(timer);
        this.ended.signal.removeEventListener("abort", done);
        resolve();
      };
      const timer = setTimeout(done, ms);
      this.ended.signal.addEventListener("abort", done);
    });
  }

  end(): void {
    if (active === this) active = null;
    clearTimeout(this.idle);
    this.observer.disconnect();
    this.ended.abort();
  }

  private listen(target: EventTarget, types: string[]): void {
    const options = { capture: true, passive: true, signal: this.ended.signal };
    const end = (): void => {
      this.end();
    };
    for (const type of types) target.addEventListener(type, end, options);
  }
}

function stateOf(field: FormField): string {
  if (field instanceof HTMLSelectElement) {
    return Array.from(field.selectedOptions, (option) => option.index).join();
  }
  if (field instanceof HTMLTextAreaElement) return field.value;
  return [field.checked, field.indeterminate, field.value].join();
}

function environment(): string {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  const page = document.scrollingElement;
  return [
    location.href,
    innerWidth,
    innerHeight,
    dark,
    page?.scrollWidth,
    page?.scrollHeight,
  ].join();
}

/** Style libraries add rules through the object model, which no observer sees. */
function sheetsOf(root: Document | ShadowRoot): string {
  return [...root.styleSheets, ...root.adoptedStyleSheets]
    .map((sheet) => {
      if (sheet.disabled) return "off";
      // Another origin's rules can be neither read nor changed, and asking throws.
      if (sheet.href && !sheet.href.startsWith(`${location.origin}/`)) return "foreign";
      try {
        return sheet.cssRules.length;
      } catch {
        return "foreign";
      }
    })
    .join();
}
