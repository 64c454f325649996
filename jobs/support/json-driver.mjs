// Does a job with the arguments of 0.3.0, in `json`: it looks for a control, then acts on its ref.
import { CallError, wentThrough } from "./client.mjs";
import { pick } from "./controls.mjs";

/**
 * @typedef {import("./client.mjs").Client} Client
 * @typedef {import("./results.mjs").Result} Result
 */

/** The controls that were listed are still there after these. */
const FILLING = new Set(["type", "select_option"]);

export class JsonDriver {
  #client;
  #id;
  /** @type {Result["controls"]} Those listed since the page was last expected to change. */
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

  /**
   * Finds the tab that the user is looking at.
   * @param {Client} client
   */
  static async attach(client) {
    const { tabs } = await client.call("get_active_tab", {});
    return new JsonDriver(client, tabs[0].tabId);
  }

  async read() {
    let text = "";
    for (let offset = 0; offset !== undefined;) {
      const result = await this.#call("read_tab", offset ? { offset } : {});
      text += result.text + (result.note ? `\n${result.note}` : "");
      offset = result.nextOffset;
    }
    return text;
  }

  async listControls() {
    await this.#call("find_elements", { maxResults: 200 });
  }

  /** @param {string} text */
  async follow(text) {
    const link = this.#links.findLast((each) => each.text.includes(text));
    if (!link) throw new Error(`no link "${text}" was shown`);
    await this.step({ tool: "navigate", targets: {}, args: { url: link.href } });
  }

  /**
   * As a model would, this looks again once when a ref has ended, and goes on after an error that
   * says the action happened. Both count as wasted calls.
   * @param {import("./tab.mjs").Step} step
   */
  async step({ tool, targets, args }) {
    const attempt = async () => {
      const resolved = {};
      for (const [key, target] of Object.entries(targets)) resolved[key] = await this.#find(target);
      return this.#client.call(tool, { tabId: this.#id, ...resolved, ...args });
    };
    let { error } = await attempt();
    if (error?.code === "TARGET_CHANGED") {
      this.#controls = [];
      ({ error } = await attempt());
    }
    if (!FILLING.has(tool)) this.#controls = [];
    if (error && !wentThrough(error)) throw new CallError(tool, targets.target ?? args, error);
  }

  expectedError() {
    this.#client.wastedCalls -= 1;
  }

  /**
   * @param {import("./controls.mjs").Description} wanted
   * @returns {Promise<string>} A ref, or words of the page.
   */
  async #find(wanted) {
    if (wanted.text) return wanted.text;
    if (!pick(this.#controls, wanted)) {
      await this.#call("find_elements", { query: wanted.name ?? wanted.near ?? wanted.role });
    }
    const control = pick(this.#controls, wanted);
    if (!control) throw new Error(`no control ${JSON.stringify(wanted)} is listed`);
    return control.ref;
  }

  /**
   * @param {string} tool
   * @param {object} args
   * @returns {Promise<Result>}
   */
  async #call(tool, args) {
    const result = await this.#client.call(tool, { tabId: this.#id, ...args });
    if (result.error) throw new CallError(tool, args, result.error);
    if (result.controls.length > 0) this.#controls = result.controls;
    this.#links.push(...result.links);
    return result;
  }
}
