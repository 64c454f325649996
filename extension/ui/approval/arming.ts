// A keystroke or click meant for another window must not answer a prompt that has just appeared.

/** Longer than a double click, and than the pause between keys while typing. */
const ARMING_MS = 700;
const NAVIGATION_KEYS = /^(Tab|Shift|Arrow\w+|Page\w+|Home|End)$/;

/** Armed once the window has been focused, visible, unchanged and left alone for a moment. */
export class Arming {
  #armed = false;
  /** Whether the pointer went down while the window was armed. */
  #pressedWhileArmed = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onChange: (armed: boolean) => void) {
    const restart = (): void => {
      this.restart();
    };
    for (const name of ["focus", "blur", "resize"]) addEventListener(name, restart);
    document.addEventListener("visibilitychange", restart);
    addEventListener("pointerdown", this.#press, true);
    addEventListener("keydown", this.#key, true);
  }

  /** Whether this click may answer. Assistive technology sends one with no press before it. */
  accepts(click: MouseEvent): boolean {
    return click.isTrusted && this.#armed && (this.#pressedWhileArmed || click.detail === 0);
  }

  get armed(): boolean {
    return this.#armed;
  }

  restart(): void {
    clearTimeout(this.#timer);
    this.#pressedWhileArmed = false;
    this.#set(false);
    this.#timer = setTimeout(() => {
      this.#set(document.hasFocus() && document.visibilityState === "visible");
    }, ARMING_MS);
  }

  readonly #press = (): void => {
    if (this.#armed) this.#pressedWhileArmed = true;
    else this.restart();
  };

  readonly #key = (event: KeyboardEvent): void => {
    const activates =
      ["Enter", " "].includes(event.key) && event.target instanceof HTMLButtonElement;
    const meantForUs = activates || event.key === "Escape" || NAVIGATION_KEYS.test(event.key);
    if (this.#armed && meantForUs && !(activates && event.repeat)) return;
    // Space clicks on its release, which may come after the window has armed.
    if (activates && event.target instanceof Element && event.target.closest("#choices")) {
      event.preventDefault();
    }
    this.restart();
  };

  #set(armed: boolean): void {
    this.#armed = armed;
    this.onChange(armed);
  }
}
