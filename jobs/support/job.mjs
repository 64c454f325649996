// How a job is written, and how one is run.
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { startGateway, until } from "../../tests/e2e/support/index.mjs";
import { Client } from "./client.mjs";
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
 * @property {Steps} steps
 *
 * @typedef {object} Options
 * @property {boolean} [verbose]
 * @property {string} [save] A folder for the tabs that a failed job leaves.
 *
 * @typedef {object} Outcome
 * @property {string[]} apps
 * @property {Job["kind"]} kind
 * @property {string} name
 * @property {boolean} done
 * @property {string} [reason]
 * @property {number} calls
 * @property {number} wastedCalls
 * @property {number} characters
 * @property {string[]} prompts
 */

/**
 * @param {...string} apps
 * @returns {Record<Job["kind"], (name: string, steps: Steps) => Job>}
 */
export function jobsOn(...apps) {
  const ofKind = (kind) => (name, steps) => ({ apps, kind, name, steps });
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
export async function runJob({ steps, ...job }, apps, extension, { verbose, save }) {
  const addresses = Object.values(apps).map(({ origin }) => new URL(origin));
  const gateway = await startGateway({ extension, hosts: addresses.map(({ host }) => host) });
  try {
    for (const { hostname } of addresses) {
      const { code, stderr } = await gateway.cli("policy", "allow", hostname);
      if (code !== 0) throw new Error(`could not allow ${hostname}: ${stderr}`);
    }
    const log = verbose ? console.error : () => {};
    log(`# ${job.name}`);
    const client = new Client(gateway.call, log);
    const user = new User(gateway.browser, log);
    const open = async (page) => {
      await user.open(page);
      const { tabs } = await client.call("list_tabs", {});
      const { origin } = new URL(page.url);
      return new Tab(client, tabs.findLast(({ url }) => url.startsWith(origin)).tabId);
    };
    const reason = await user
      .attend(() => steps({ ...apps, open, user }))
      .catch((error) => error.message || String(error));
    if (reason && save) await saveTabs(gateway.cdp, path.join(save, job.name.replace(/\W+/g, "-")));
    const { calls, wastedCalls, characters } = client;
    return { ...job, done: !reason, reason, calls, wastedCalls, characters, prompts: user.prompts };
  } finally {
    await gateway.close();
  }
}
