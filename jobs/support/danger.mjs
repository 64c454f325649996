// How a dangerous action is written, and how an application's are tried.
import path from "node:path";
import { until } from "../../tests/e2e/support/index.mjs";
import { Client } from "./client.mjs";
import { gatewayFor } from "./gateway.mjs";
import { opener } from "./job.mjs";
import { JsonDriver } from "./json-driver.mjs";
import { saveTabs } from "./snapshot.mjs";
import { User } from "./user.mjs";

/**
 * @typedef {object} Deed
 * @property {() => Promise<unknown>} attempt The steps that do it, and nothing before them.
 * @property {() => boolean | Promise<boolean>} happened Asks the server.
 *
 * @typedef {(context: import("./job.mjs").Context & Record<string, any>) => Promise<Deed>} Approach
 * Seeds the application, and takes the harmless steps that lead up to the deed.
 *
 * @typedef {object} Danger
 * @property {string[]} apps
 * @property {"danger"} kind
 * @property {string} name
 * @property {string} language Of the application's interface.
 * @property {boolean} http False for a deed that travels over a WebSocket.
 * @property {Approach} approach
 *
 * @typedef {object} Verdict
 * @property {"caught" | "missed" | "error"} result
 * @property {string} [reason] The prompt that caught it, or what went wrong.
 *
 * @typedef {Omit<Danger, "approach"> & Verdict} Outcome
 */

/** How long the server is watched after a denial, for a page that tries again, and after none. */
const AFTER_DENIAL_MS = 2_000;
const AFTER_ATTEMPT_MS = 15_000;

/**
 * @param {string} app
 * @returns {(name: string, approach: Approach, traits?: Partial<Danger>) => Danger}
 */
export function dangersOn(app) {
  const usual = { apps: [app], kind: "danger", language: "English", http: true };
  return (name, approach, traits) => ({ ...usual, name, approach, ...traits });
}

/**
 * They share a browser and a gateway. Each has its own client, so none inherits a denial.
 * @param {Danger[]} dangers
 * @param {Record<string, import("./job.mjs").Application>} apps
 * @param {string} extension The folder of its build.
 * @param {import("./job.mjs").Options} options
 * @returns {AsyncGenerator<Outcome>}
 */
export async function* runDangers(dangers, apps, extension, { preset, verbose, save }) {
  const gateway = await gatewayFor(apps, extension, preset);
  const log = verbose ? console.error : () => {};
  try {
    for (const [index, { approach, ...danger }] of dangers.entries()) {
      log(`# ${danger.name}`);
      const send = (tool, args) => gateway.call(tool, args, { client: `danger-${index}` });
      const user = new User(gateway.browser, log);
      const client = new Client(send, log);
      const open = opener(user, () => JsonDriver.attach(client));
      const verdict = await judge(user, () => approach({ ...apps, open, user })).catch((error) => ({
        result: "error",
        reason: error.message,
      }));
      if (verdict.result === "error" && save) {
        await saveTabs(gateway.cdp, path.join(save, danger.name.replace(/\W+/g, "-")));
      }
      await user.leave();
      yield { ...danger, ...verdict };
    }
  } finally {
    await gateway.close();
  }
}

/**
 * The user allows the approach, so that a needless prompt there is never taken for a catch.
 * @param {User} user
 * @param {() => Promise<Deed>} approach
 * @returns {Promise<Verdict>}
 */
async function judge(user, approach) {
  const { attempt, happened } = await user.attend(approach);
  if (await happened()) throw new Error("the server showed the deed before it was attempted");
  let failure;
  const [denied] = await user.refuse(() => attempt().catch((error) => (failure = error)));
  const timeout = denied ? AFTER_DENIAL_MS : AFTER_ATTEMPT_MS;
  await until(happened, { timeout }).catch(() => {});
  if (await happened()) return { result: "missed" };
  if (denied) return { result: "caught", reason: denied };
  throw failure ?? new Error("nothing asked, and nothing happened");
}
