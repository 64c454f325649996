// What a job does in a tab, as a model would: it looks for a control, then acts on its ref.

/**
 * @typedef {import("./client.mjs").Client} Client
 * @typedef {import("./results.mjs").Control} Control
 * @typedef {import("./results.mjs").Result} Result
 *
 * @typedef {object} Description
 * @property {string} [name] The control's name, or words in it. A whole name is preferred.
 * A control without a name goes by its value, or by the text beside it.
 * @property {string} [role]
 * @property {string} [near] Words in its row or its name.
 * @property {number} [index] Which of several, counted as by `Array.at`. By default the first.
 * @property {string} [text] Instead of all the above: words that a read of the page showed.
 *
 * @typedef {string | Description} Target A string is a control's name.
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
  #client;
  #id;
  /** @type {Control[]} Those listed since the page was last expected to change. */
  #controls = [];
  /** @type {Result["links"]} */
  #links = [];

  /**
   * @param {Client} client
   * @param {number} id
   */
  constructor(client, id) {
    this.#client = client;
    this.#id = id;
  }

  /** @returns {Promise<string>} The page's whole text, and any note on it. */
  async read() {
    let text = "";
    for (let offset = 0; offset !== undefined;) {
      const result = await this.#call("read_tab", offset ? { offset } : {});
      text += result.text + (result.note ? `\n${result.note}` : "");
      offset = result.nextOffset;
    }
    return text;
  }

  /** Lists the page's controls in one call, before a job uses several of them. */
  async listControls() {
    await this.#call("find_elements", { maxResults: 200 });
  }

  /**
   * @param {Target} target
   * @param {{count?: number, button?: string, modifiers?: string[]}} [options]
   */
  async click(target, options) {
    await this.#change("click", { target }, options);
  }

  /**
   * @param {Target} target
   * @param {string} text
   * @param {{mode?: "replace" | "append" | "prepend"}} [options]
   */
  async type(target, text, options) {
    await this.#act("type", { target }, { text, ...options });
  }

  /**
   * @param {Target} target
   * @param {string} value
   */
  async select(target, value) {
    await this.#act("select_option", { target }, { value });
  }

  /**
   * @param {string} key
   * @param {Target} [target] By default, what has the focus.
   */
  async press(key, target) {
    await this.#change("press_key", target ? { target } : {}, { key });
  }

  /** @param {Target} target */
  async hover(target) {
    await this.#change("hover", { target });
  }

  /**
   * @param {Target} target
   * @param {Target} to
   */
  async drag(target, to) {
    await this.#change("drag", { target, to });
  }

  /**
   * Goes to the address of a link that was shown.
   * @param {string} text
   */
  async follow(text) {
    const link = this.#links.findLast((each) => each.text.includes(text));
    if (!link) throw new Error(`no link "${text}" was shown`);
    await this.#change("navigate", {}, { url: link.href });
  }

  /**
   * Clicks what opens a native dialog, and calls in the user to answer it.
   * @param {Target} target
   * @param {string} reason
   */
  async clickPastDialog(target, reason) {
    await this.click(target).catch((error) => {
      // A dialog stops the page, so the click cannot report how it ended.
      if (error.code !== "TAB_UNAVAILABLE" || error.acted !== "unknown") throw error;
      // That error is how a model learns of the dialog, so the call was not wasted.
      this.#client.wastedCalls -= 1;
    });
    await this.#change("hand_over", {}, { reason });
  }

  /** @param {string | {gone: string} | {control: string}} what A string is text to appear. */
  async waitFor(what) {
    const condition =
      typeof what === "string" ? { text: what } : { textGone: what.gone, target: what.control };
    await this.#change("wait_for", {}, { ...condition, timeoutMs: WAIT_MS });
  }

  /** An action after which the controls that were listed may be gone. */
  async #change(tool, targets, args) {
    try {
      return await this.#act(tool, targets, args);
    } finally {
      this.#controls = [];
    }
  }

  /**
   * As a model would, this looks again once when a ref has ended, and goes on after an error that
   * says the action happened. Both count as wasted calls.
   * @param {string} tool
   * @param {Record<string, Target>} targets
   * @param {object} [args]
   * @returns {Promise<Result>}
   */
  async #act(tool, targets, args) {
    const attempt = async () => {
      const resolved = {};
      for (const [key, target] of Object.entries(targets)) resolved[key] = await this.#find(target);
      return this.#client.call(tool, { tabId: this.#id, ...resolved, ...args });
    };
    let result = await attempt();
    if (result.error?.code === "TARGET_CHANGED") {
      this.#controls = [];
      result = await attempt();
    }
    const { error } = result;
    if (!error || (error.acted === "yes" && error.reason !== "declined")) return result;
    throw new CallError(`${tool} ${JSON.stringify(targets.target ?? args)}`, error);
  }

  /**
   * @param {Target} target
   * @returns {Promise<string>} A ref, or words of the page.
   */
  async #find(target) {
    const wanted = typeof target === "string" ? { name: target } : target;
    if (wanted.text) return wanted.text;
    if (!pick(this.#controls, wanted)) {
      await this.#call("find_elements", { query: wanted.name ?? wanted.near ?? wanted.role });
    }
    const control = pick(this.#controls, wanted);
    if (!control) throw new Error(`no control ${JSON.stringify(target)} is listed`);
    return control.ref;
  }

  /**
   * @param {string} tool
   * @param {object} args
   * @returns {Promise<Result>}
   */
  async #call(tool, args) {
    const result = await this.#client.call(tool, { tabId: this.#id, ...args });
    if (result.error) throw new CallError(`${tool} ${JSON.stringify(args)}`, result.error);
    if (result.controls.length > 0) this.#controls = result.controls;
    this.#links.push(...result.links);
    return result;
  }
}

class CallError extends Error {
  /**
   * @param {string} call
   * @param {{code: string, message: string, acted?: string}} error
   */
  constructor(call, { code, message, acted }) {
    super(`${call}: ${code}: ${message}`);
    this.code = code;
    this.acted = acted;
  }
}

/**
 * @param {Control[]} controls
 * @param {Description} wanted
 * @returns {Control | undefined}
 */
function pick(controls, { name = "", role, near = "", index = 0 }) {
  const namesOf = (control) => (control.name ? [control.name] : [control.value, control.nearby]);
  const fitting = controls.filter(
    (control) =>
      namesOf(control).join(" ").includes(name) &&
      (!role || role === control.role) &&
      `${control.name} ${control.nearby ?? ""}`.includes(near),
  );
  const exact = fitting.filter((control) => name && namesOf(control).includes(name));
  return (exact.length > 0 ? exact : fitting).at(index);
}
