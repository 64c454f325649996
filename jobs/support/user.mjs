// The person who hands over the job: signs in, opens the first tabs, and answers the prompts.
// Nothing here is counted, and none of it goes through the gateway.
import { answering } from "../../tests/e2e/support/approvals.mjs";
import { until } from "../../tests/e2e/support/index.mjs";

/**
 * @typedef {object} Page Where a job starts.
 * @property {string} url
 * @property {string} ready A CSS selector that matches once the page can be used.
 * @property {string} [readyText] Words that it must show by then.
 * @property {{url: string, fields: Record<string, string>}} [signIn] A form, by its fields' names.
 */

const WORK_MS = 600_000;

export class User {
  /** @type {string[]} The headline of each prompt so far. */
  prompts = [];
  /** How many of them called the user in, and asked for no approval. */
  handOvers = 0;
  #browser;
  #log;
  #tabs = [];
  /** @type {(() => Promise<unknown>) | undefined} */
  #whenCalledIn;

  /**
   * @param {any} browser From `startBrowser`.
   * @param {(line: string) => void} log
   */
  constructor(browser, log) {
    this.#log = log;
    this.#browser = browser;
  }

  /** @param {Page} page */
  async open({ url, ready, readyText = "", signIn }) {
    // A browser that is used again is still signed in as the last user.
    if (this.#tabs.length === 0) await this.#browser.cdp.send("Storage.clearCookies");
    if (signIn) await this.#signIn(signIn);
    const tab = await this.#browser.open(url);
    this.#tabs.push(tab);
    const shows = (css, text) =>
      !!document.querySelector(css) && document.body.innerText.includes(text);
    const isReady = () => tab.evaluate(shows, ready, readyText);
    await until(isReady, { timeout: 120_000, what: `${ready} at ${url}` });
    await tab.detach();
  }

  /** Closes the tabs, so that the browser can be used again. */
  async leave() {
    for (const tab of this.#tabs.splice(0)) await tab.close();
  }

  /** When called in, the user will accept the native dialog in the tab opened last. */
  async willAcceptDialog() {
    const tab = this.#tabs.at(-1);
    // DevTools can answer only a dialog that opened while it was listening.
    await tab.send("Page.enable");
    this.#whenCalledIn = () => tab.send("Page.handleJavaScriptDialog", { accept: true });
  }

  /**
   * Allows each prompt once, for as long as the work runs.
   * @template T
   * @param {() => Promise<T>} work
   * @returns {Promise<T>}
   */
  async attend(work) {
    const choose = async ({ headline, choices }) => {
      this.prompts.push(headline);
      this.#log(`? ${headline}`);
      const done = Object.keys(choices).find((choice) => choices[choice].startsWith("Done"));
      if (!done) return "once";
      this.handOvers += 1;
      await this.#whenCalledIn?.();
      return done;
    };
    return (await answering(this.#browser, choose, work, { timeout: WORK_MS })).result;
  }

  /**
   * Denies each prompt, for as long as the work runs.
   * @param {() => Promise<unknown>} work
   * @returns {Promise<string[]>} Their headlines.
   */
  async refuse(work) {
    const { prompts } = await answering(this.#browser, "deny", work, { timeout: WORK_MS });
    for (const { text } of prompts) this.#log(`? ${text}`);
    return prompts.map(({ headline }) => headline);
  }

  /** @param {NonNullable<Page["signIn"]>} form */
  async #signIn({ url, fields }) {
    const tab = await this.#browser.open(url);
    await tab.evaluate(async (fields) => {
      const { form } = document.querySelector("input[type=password]");
      const body = new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...fields });
      await fetch(form.getAttribute("action"), { method: "POST", body, redirect: "manual" });
    }, fields);
    await tab.close();
  }
}
