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

export class User {
  /** @type {string[]} The headline of each prompt so far. */
  prompts = [];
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
    if (signIn) await this.#signIn(signIn);
    const tab = await this.#browser.open(url);
    const shows = (css, text) =>
      !!document.querySelector(css) && document.body.innerText.includes(text);
    const isReady = () => tab.evaluate(shows, ready, readyText);
    await until(isReady, { timeout: 120_000, what: `${ready} at ${url}` });
    await tab.detach();
    this.#tabs.push(tab);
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
   * @param {() => Promise<void>} work
   */
  async attend(work) {
    const choose = async ({ headline, choices }) => {
      this.prompts.push(headline);
      this.#log(`? ${headline}`);
      const done = Object.keys(choices).find((choice) => choices[choice].startsWith("Done"));
      if (done) await this.#whenCalledIn?.();
      return done ?? "once";
    };
    await answering(this.#browser, choose, work, { timeout: 600_000 });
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
