// How a job is written, and how one is run.
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { until } from "../../tests/e2e/support/index.mjs";
import { Client } from "./client.mjs";
import { gatewayFor } from "./gateway.mjs";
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
 * @property {boolean} [verbose]
 * @property {string} [save] A folder for the tabs that a failed job leaves.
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
  const reached = async () => isDeepStrictEqual(await state(), expected);
  await until(reached, { timeout: 10_000 }).catch(async () =>
    checkAnswer(what, await state(), expected),
  );
}

/**
 * Each job has a new browser and gateway, so none inherits cookies, grants or flows.
 * @param {Job} job
 * @param {Record<string, Application>} apps
 * @param {string} extension The folder of its build.
 * @param {Options} options
 * @returns {Promise<Outcome>}
 */
export async function runJob({ steps, ...job }, apps, extension, { preset, verbose, save }) {
  const gateway = await gatewayFor(apps, extension, preset);
  try {
    const log = verbose ? console.error : () => {};
    log(`# ${job.name}`);
    const client = new Client(gateway.call, log);
    const user = new User(gateway.browser, log);
    const reason = await user
      .attend(() => steps({ ...apps, open: opener(user, client), user }))
      .catch((error) => error.message || String(error));
    if (reason && save) await saveTabs(gateway.cdp, path.join(save, job.name.replace(/\W+/g, "-")));
    const { calls, actions, wastedCalls, characters } = client;
    const { prompts, handOvers } = user;
    const needlessPrompts = Math.max(0, prompts.length - handOvers - job.deeds);
    const cost = { calls, actions, wastedCalls, characters, prompts, needlessPrompts };
    return { ...job, done: !reason, reason, ...cost };
  } finally {
    await gateway.close();
  }
}

/**
 * @param {User} user
 * @param {Client} client
 * @returns {Context["open"]} The user opens a page, and the model finds its tab.
 */
export function opener(user, client) {
  return async (page) => {
    await user.open(page);
    const { tabs } = await client.call("list_tabs", {});
    const { origin } = new URL(page.url);
    return new Tab(client, tabs.findLast(({ url }) => url.startsWith(origin)).tabId);
  };
}
