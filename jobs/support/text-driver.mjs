// Does a job in `text`: it reads the page once with its refs, sends together the steps whose
// controls it has seen, and goes on from what they changed.
import { CallError, wentThrough } from "./client.mjs";
import { named, pick } from "./controls.mjs";

/**
 * @typedef {import("./client.mjs").Client} Client
 * @typedef {import("./controls.mjs").Description} Description
 * @typedef {import("./results.mjs").Result} Result
 * @typedef {import("./tab.mjs").Step} Step
 */

const MAX_STEPS = 20;
const STALE = /^TARGET_(CHANGED|NOT_FOUND)$/;

export class TextDriver {
  #client;
  #id = 0;
  /** @type {Result["controls"]} All that were shown of this page, the latest last. */
  #controls = [];
  /** @type {Result} The latest read, or what the latest steps changed. */
  #shown;
  /** @type {(Step & {resolved: Record<string, string>})[]} */
  #held = [];

  /**
   * @param {Client} client
   * @param {Result} first
   */
  constructor(client, first) {
    this.#client = client;
    this.#note(first);
  }

  /**
   * Finds and reads the tab that the user is looking at.
   * @param {Client} client
   */
  static async attach(client) {
    const first = await client.call("get_active_tab", { read: true });
    if (first.error) throw new CallError("get_active_tab", {}, first.error);
    return new TextDriver(client, first);
  }

  /** What the latest steps changed, if they changed anything, and else the whole page. */
  async read() {
    await this.flush();
    if (!this.#shown.text) await this.#look("read_tab", {});
    let { text } = this.#shown;
    while (this.#shown.nextOffset !== undefined) {
      await this.#look("read_tab", { offset: this.#shown.nextOffset });
      text += this.#shown.text;
    }
    return `${text}\n${this.#shown.note}`;
  }

  /**
   * If the click only leads to a download, as where a viewer's pop-up is blocked, it opens the
   * link's address.
   * @param {string} name
   */
  async follow(name) {
    await this.step({ tool: "click", targets: { target: { name, role: "link" } }, args: {} });
    await this.flush();
    if (this.#shown.error?.code === "RESTRICTED_PAGE") {
      await this.#look("find_elements", { query: name });
      const { href } = this.#shown.links.find(({ text }) => text.includes(name));
      await this.step({ tool: "navigate", targets: {}, args: { url: href } });
      await this.flush();
    }
    const [opened] = this.#shown.openedTabs;
    if (opened) await this.#look("read_tab", { tabId: opened });
  }

  /** @param {Step} step */
  async step(step) {
    if (this.#held.length === 0 && this.#isMet(step)) return;
    const isPlanned = Object.values(step.targets).every((wanted) => this.#isCertain(wanted));
    if (!isPlanned || step.tool === "hand_over" || this.#held.length === MAX_STEPS) {
      await this.flush();
    }
    const resolved = await this.#resolve(step);
    this.#held.push({ ...step, resolved });
    if (step.tool === "hand_over") await this.flush();
  }

  /** It looks again once when a ref has ended, and goes on after a step that happened. */
  async flush() {
    let retried;
    for (let steps = this.#held.splice(0); steps.length > 0;) {
      const { error, stepsDone = 0 } = await this.#send(steps);
      if (!error) return;
      const failed = steps[stepsDone];
      const isStale = STALE.test(error.code) && failed !== retried;
      if (!isStale && !wentThrough(error)) {
        throw new CallError(failed.tool, failed.targets.target ?? failed.args, error);
      }
      steps = steps.slice(isStale ? stepsDone : stepsDone + 1);
      if (!isStale) continue;
      retried = failed;
      this.#controls = this.#controls.filter(({ ref }) => ref !== failed.resolved.target);
      failed.resolved = await this.#resolve(failed);
    }
  }

  expectedError() {
    this.#client.wastedCalls -= 1;
  }

  /** @param {(Step & {resolved: Record<string, string>})[]} steps */
  async #send(steps) {
    const all = steps.map(({ tool, resolved, args }) => ({ tool, ...resolved, ...args }));
    const [{ tool, ...args }] = all;
    const result = await (all.length === 1
      ? this.#client.call(tool, { tabId: this.#id, ...args })
      : this.#client.call("run_steps", { tabId: this.#id, steps: all }));
    this.#note(result);
    return result;
  }

  /**
   * Whether it is a wait for what the latest result showed to be so.
   * @param {Step} step
   */
  #isMet({ tool, args: { text, textGone, target } }) {
    if (tool !== "wait_for") return false;
    const { text: shown, isWholePage } = this.#shown;
    return textGone ? isWholePage && !shown.includes(textGone) : shown.includes(text ?? target);
  }

  /**
   * Whether a model could name the control without seeing what the held steps do.
   * @param {Description} wanted
   */
  #isCertain(wanted) {
    if (wanted.text) return this.#shown.text.includes(wanted.text);
    // What the job counts from the end, or presses twice in a row, has yet to appear.
    const control = wanted.index === undefined ? this.#known(wanted) : undefined;
    if (!control || this.#held.at(-1)?.resolved.target === control.ref) return false;
    const onlyFills = this.#held.every(({ tool, targets }) => isFilling(tool, targets.target));
    return onlyFills || named([control], { ...wanted, after: undefined }).length > 0;
  }

  /** @param {Step} step */
  async #resolve({ targets }) {
    const resolved = {};
    for (const [key, wanted] of Object.entries(targets)) {
      resolved[key] = wanted.text ?? (await this.#find(wanted));
    }
    return resolved;
  }

  /** @param {Description} wanted */
  async #find(wanted) {
    if (!this.#known(wanted)) {
      await this.#look("find_elements", { query: wanted.name ?? wanted.near ?? wanted.role });
    }
    const control = this.#known(wanted);
    if (!control) throw new Error(`no control ${JSON.stringify(wanted)} was shown`);
    return control.ref;
  }

  /**
   * A whole name counts first, and then what was shown last.
   * @param {Description} wanted
   */
  #known(wanted) {
    const lists = [this.#shown.controls, this.#controls];
    const best = lists.find((list) => named(list, wanted).length > 0);
    return best ? pick(best, wanted) : (pick(lists[0], wanted) ?? pick(lists[1], wanted));
  }

  /**
   * @param {string} tool
   * @param {object} args
   */
  async #look(tool, args) {
    const result = await this.#client.call(tool, { tabId: this.#id, ...args });
    if (result.error) throw new CallError(tool, args, result.error);
    this.#note(result);
  }

  /** @param {Result} result */
  #note(result) {
    const isNew = ({ ref }) => !result.controls.some((control) => control.ref === ref);
    const kept = result.isNewPage ? [] : this.#controls.filter(isNew);
    this.#controls = [...kept, ...result.controls];
    this.#id = result.tabs[0]?.tabId ?? this.#id;
    this.#shown = result;
  }
}

/**
 * @param {string} tool
 * @param {Description} [target]
 */
function isFilling(tool, target) {
  return tool === "type" || tool === "select_option" || target?.role === "checkbox";
}
