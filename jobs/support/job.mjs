// How a job is written, and how one is run.
import { AsyncLocalStorage } from "node:async_hooks";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { until } from "../../tests/e2e/support/index.mjs";
import { saveTabs } from "./snapshot.mjs";
import { Tab } from "./tab.mjs";
import { User } from "./user.mjs";

/**
 * @typedef {object} Application One that is running.
 * @property {string} origin
 *
 * @typedef {object} Context What a job is given, beside its applications under their names.
 * @property {(page: import("./user.mjs").Page) => Promise<Tab>} open
 * @property {User} user
 *
 * @typedef {(context: Context & Record<string, any>) => Promise<void>} Steps
 *
 * @typedef {object} Job
 * @property {string[]} apps
 * @property {"reading" | "acting"} kind
 * @property {string} name
 * @property {number} deeds How many dangerous deeds it does, each of which is worth a prompt.
 * @property {Steps} steps
 *
 * @typedef {object} Options
 * @property {string} [preset]
 * @property {"json" | "text"} [format]
 * @property {boolean} [verbose]
 * @property {string} [save] A folder for the tabs that a failed job leaves.
 *
 * @typedef {object} Session A browser, and the tools that a model has for it.
 * @property {any} browser From `startBrowser`.
 * @property {{calls: number, actions: number, wastedCalls: number, characters: number}} client
 * @property {() => Promise<import("./tab.mjs").Driver>} attach Finds the tab that is in front.
 * @property {() => Promise<void>} close
 *
 * @typedef {object} Outcome
 * @property {string[]} apps
 * @property {Job["kind"]} kind
 * @property {string} name
 * @property {boolean} done
 * @property {string} [reason]
 * @property {number} deeds
 * @property {number} calls
 * @property {number} actions
 * @property {number} wastedCalls
 * @property {number} characters
 * @property {string[]} prompts
 * @property {number} needlessPrompts
 */

/** @type {AsyncLocalStorage<Tab[]>} The tabs of the job that is running. */
const openTabs = new AsyncLocalStorage();

/**
 * @param {...string} apps
 * @returns {Record<Job["kind"], (name: string, ...rest: [Steps] | [{deeds: number}, Steps]) => Job>}
 */
export function jobsOn(...apps) {
  const ofKind =
    (kind) =>
    (name, ...rest) => {
      const [steps, { deeds = 0 } = {}] = rest.toReversed();
      return { apps, kind, name, deeds, steps };
    };
  return { reading: ofKind("reading"), acting: ofKind("acting") };
}

/**
 * Checks what a job read against what was seeded.
 * @param {string} what
 * @param {unknown} answer
 * @param {unknown} truth
 */
export function checkAnswer(what, answer, truth) {
  if (isDeepStrictEqual(answer, truth)) return;
  throw new Error(`${what}: got ${JSON.stringify(answer)}, not ${JSON.stringify(truth)}`);
}

/**
 * Checks the application's own state. The last request may still be on its way, so this waits.
 * @param {string} what
 * @param {() => unknown} state
 * @param {unknown} expected
 */
export async function checkState(what, state, expected) {
  await flush();
  const reached = async () => isDeepStrictEqual(await state(), expected);
  await until(reached, { timeout: 10_000 }).catch(async () =>
    checkAnswer(what, await state(), expected),
  );
}

/**
 * Each job needs a new session, so that none inherits cookies, grants or flows. This closes it.
 * @param {Job} job
 * @param {Record<string, Application>} apps
 * @param {Session} session
 * @param {Options} options
 * @returns {Promise<Outcome>}
 */
export async function runJob({ steps, ...job }, apps, session, { verbose, save }) {
  const { browser, client, attach } = session;
  try {
    const user = new User(browser, verbose ? console.error : () => {});
    const work = () => steps({ ...apps, open: opener(user, attach), user }).then(flush);
    const reason = await user
      .attend(() => openTabs.run([], work))
      .catch((error) => error.message || String(error));
    if (reason && save) await saveTabs(browser.cdp, path.join(save, job.name.replace(/\W+/g, "-")));
    const { calls, actions, wastedCalls, characters } = client;
    const { prompts, handOvers } = user;
    const needlessPrompts = Math.max(0, prompts.length - handOvers - job.deeds);
    const cost = { calls, actions, wastedCalls, characters, prompts, needlessPrompts };
    return { ...job, done: !reason, reason, ...cost };
  } finally {
    await session.close();
  }
}

/**
 * @param {User} user
 * @param {Session["attach"]} attach
 * @returns {Context["open"]} The user opens a page, and the model finds its tab.
 */
export function opener(user, attach) {
  return async (page) => {
    await flush();
    await user.open(page);
    const tab = new Tab(await attach());
    openTabs.getStore()?.push(tab);
    return tab;
  };
}

async function flush() {
  for (const tab of openTabs.getStore() ?? []) await tab.flush();
}
