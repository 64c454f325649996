// Makes a job's calls, counts them, and refuses what a model could not have known.
import { parseResult } from "./results.mjs";

/** @typedef {import("./results.mjs").Result} Result */

/** Words as people write them. No selector that picks out an element has this shape. */
const PLAIN_WORDS = /^\p{Lu}[\p{L}\d ]*$/u;

/** The tools that only look or wait. */
const PASSIVE = /^(list_|get_|read_|find_|wait_|hand_over)/;

export class Client {
  calls = 0;
  actions = 0;
  wastedCalls = 0;
  characters = 0;
  /** Of the text blocks alone. */
  textCharacters = 0;
  #send;
  #log;
  #refs = new Set();
  #names = new Set();
  #urls = new Set();
  #tabs = new Set();
  #texts = [];

  /**
   * @param {(tool: string, args: object) => Promise<any>} send
   * @param {(line: string) => void} log
   */
  constructor(send, log) {
    this.#log = log;
    this.#send = send;
  }

  /**
   * @param {string} tool
   * @param {Record<string, any>} args
   * @returns {Promise<Result>}
   */
  async call(tool, args) {
    this.#checkShown(tool, args);
    this.#log(`> ${tool} ${JSON.stringify(args)}`);
    const result = parseResult(await this.#send(tool, args));
    this.#log(`< ${result.printed}`);
    this.calls += 1;
    this.actions += (args.steps ?? [{ tool }]).filter((step) => !PASSIVE.test(step.tool)).length;
    this.wastedCalls += isWasted(tool, result) ? 1 : 0;
    this.characters += result.characters;
    this.textCharacters += result.printed.length;
    this.#remember(result);
    return result;
  }

  /** @param {Result} result */
  #remember({ controls, links, tabs, openedTabs, text }) {
    for (const { ref, name } of controls) {
      this.#refs.add(ref);
      this.#names.add(name);
    }
    for (const { href } of links) this.#urls.add(href);
    for (const { url } of tabs) this.#urls.add(url);
    for (const id of [...tabs.map(({ tabId }) => tabId), ...openedTabs]) this.#tabs.add(id);
    if (text) this.#texts.push(text);
  }

  /**
   * @param {string} tool
   * @param {Record<string, any>} args
   */
  #checkShown(tool, args) {
    const refuse = (what) => {
      throw new Error(`the job gave ${tool} ${what}, which no earlier result showed`);
    };
    if (args.tabId !== undefined && !this.#tabs.has(args.tabId)) refuse(`the tab ${args.tabId}`);
    if (args.url !== undefined && !this.#urls.has(args.url)) refuse(`the URL ${args.url}`);
    for (const target of [args.target, tool === "drag" ? args.to : undefined]) {
      if (target === undefined || this.#wasShown(target)) continue;
      // A wait is for what has not been shown yet.
      if (tool !== "wait_for" || !PLAIN_WORDS.test(target)) refuse(`the target "${target}"`);
    }
    for (const field of args.fields ?? []) this.#checkShown(tool, field);
    for (const step of args.steps ?? []) this.#checkShown(step.tool, step);
  }

  /** @param {string} target */
  #wasShown(target) {
    if (/^@e\d+$/.test(target)) return this.#refs.has(target);
    const whole = new RegExp(`(?<![\\p{L}\\d])${escapeRegExp(target)}(?![\\p{L}\\d])`, "u");
    return this.#names.has(target) || this.#texts.some((text) => whole.test(text));
  }
}

export class CallError extends Error {
  /**
   * @param {string} tool
   * @param {object} subject Its target, or its arguments.
   * @param {NonNullable<Result["error"]>} error
   */
  constructor(tool, subject, { code, message, acted }) {
    super(`${tool} ${JSON.stringify(subject)}: ${code}: ${message}`);
    this.code = code;
    this.acted = acted;
  }
}

/**
 * Whether a job can go on after this error.
 * @param {NonNullable<Result["error"]>} error
 */
export function wentThrough({ acted, reason }) {
  return acted === "yes" && reason !== "declined";
}

/**
 * @param {string} tool
 * @param {Result} result
 */
function isWasted(tool, { error, controls }) {
  return error !== undefined || (tool === "find_elements" && controls.length === 0);
}

/** @param {string} text */
function escapeRegExp(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
