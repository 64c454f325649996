// What a job does in a tab. A driver turns that into the calls that a model would make.

/**
 * @typedef {import("./controls.mjs").Description} Description
 * @typedef {string | Description} Target A string is a control's name.
 *
 * @typedef {object} Step
 * @property {string} tool The gateway's name for it.
 * @property {Record<string, Description>} targets By argument.
 * @property {Record<string, any>} args The other arguments.
 *
 * @typedef {object} Driver
 * @property {() => Promise<string>} read The page's text, and any note on it.
 * @property {(step: Step) => Promise<void>} step It may hold the step back, to send it with others.
 * @property {(text: string) => Promise<void>} follow
 * @property {() => Promise<void>} [listControls]
 * @property {() => Promise<void>} [flush] Sends the steps that it holds.
 * @property {() => void} [expectedError] Tells it that the last error was no wasted call.
 */

/** Long enough for a heavy page on a busy machine. Only a failing job waits for all of it. */
const WAIT_MS = 20_000;

/**
 * @param {string} role
 * @returns {(name?: string, more?: Description) => Description}
 */
const ofRole = (role) => (name, more) => ({ role, name, ...more });

export const button = ofRole("button");
export const checkbox = ofRole("checkbox");
export const combobox = ofRole("combobox");
export const field = ofRole("textbox");
export const link = ofRole("link");
export const menuItem = ofRole("menuitem");

export class Tab {
  #driver;

  /** @param {Driver} driver */
  constructor(driver) {
    this.#driver = driver;
  }

  /** @returns {Promise<string>} */
  read() {
    return this.#driver.read();
  }

  /** Lists the page's controls in one call, before a job uses several of them. */
  async listControls() {
    await this.#driver.listControls?.();
  }

  /**
   * @param {Target} target
   * @param {{count?: number, button?: string, modifiers?: string[]}} [options]
   */
  async click(target, options) {
    await this.#step("click", { target }, options);
  }

  /**
   * @param {Target} target
   * @param {string} text
   * @param {{mode?: "replace" | "append" | "prepend"}} [options]
   */
  async type(target, text, options) {
    await this.#step("type", { target }, { text, ...options });
  }

  /**
   * @param {Target} target
   * @param {string} value
   */
  async select(target, value) {
    await this.#step("select_option", { target }, { value });
  }

  /**
   * @param {string} key
   * @param {Target} [target] By default, what has the focus.
   */
  async press(key, target) {
    await this.#step("press_key", target ? { target } : {}, { key });
  }

  /** @param {Target} target */
  async hover(target) {
    await this.#step("hover", { target });
  }

  /**
   * @param {Target} target
   * @param {Target} to
   */
  async drag(target, to) {
    await this.#step("drag", { target, to });
  }

  /**
   * Goes where a link that was shown leads.
   * @param {string} text
   */
  async follow(text) {
    await this.#driver.follow(text);
  }

  /**
   * Clicks what opens a native dialog, and calls in the user to answer it.
   * @param {Target} target
   * @param {string} reason
   */
  async clickPastDialog(target, reason) {
    const clicked = this.click(target).then(() => this.flush());
    await clicked.catch((error) => {
      // A dialog stops the page, so the click cannot report how it ended.
      if (error.code !== "TAB_UNAVAILABLE" || error.acted !== "unknown") throw error;
      // That error is how a model learns of the dialog, so the call was not wasted.
      this.#driver.expectedError?.();
    });
    await this.#step("hand_over", {}, { reason });
  }

  /** @param {string | {gone: string} | {control: string}} what A string is text to appear. */
  async waitFor(what) {
    const condition =
      typeof what === "string" ? { text: what } : { textGone: what.gone, target: what.control };
    await this.#step("wait_for", {}, { ...condition, timeoutMs: WAIT_MS });
  }

  async flush() {
    await this.#driver.flush?.();
  }

  /**
   * @param {string} tool
   * @param {Record<string, Target>} targets
   * @param {object} [args]
   */
  #step(tool, targets, args = {}) {
    const described = Object.entries(targets).map(([key, target]) => [
      key,
      typeof target === "string" ? { name: target } : target,
    ]);
    return this.#driver.step({ tool, targets: Object.fromEntries(described), args });
  }
}
