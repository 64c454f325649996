// Runs everyday jobs on real applications. docs/jobs.md describes the method.
import { parseArgs } from "node:util";
import * as roundcube from "./apps/roundcube.mjs";
import roundcubeJobs from "./suite/roundcube.mjs";
import { runJob } from "./support/job.mjs";
import { line, markdown, summary } from "./support/report.mjs";
import { Services } from "./support/services.mjs";

const APPS = { roundcube };
const JOBS = [roundcubeJobs].flat();

const USAGE = `Usage: scripts/jobs.sh [OPTION]...
  --app NAME    Only jobs that use this application: ${Object.keys(APPS).join(", ")}
  --job WORDS   Only jobs whose name holds these words
  --kind KIND   Only reading or acting jobs
  --json        Print the outcomes as JSON
  --markdown    Print them as the table in docs/jobs.md
  --verbose     Print each call and its result to standard error
--app and --job can be repeated. Exits with 1 if a job failed, and with 2 if it could not run.`;

const OPTIONS = {
  app: { type: "string", multiple: true },
  job: { type: "string", multiple: true },
  kind: { type: "string" },
  json: { type: "boolean" },
  markdown: { type: "boolean" },
  verbose: { type: "boolean" },
  help: { type: "boolean" },
};

/** @typedef {import("./support/job.mjs").Job} Job */

/**
 * @param {{app?: string[], job?: string[], kind?: string}} filters
 * @returns {Job[]}
 */
function select({ app, job, kind }) {
  const unknown = app?.find((name) => !Object.hasOwn(APPS, name));
  if (unknown) throw new Error(`There is no application "${unknown}".\n${USAGE}`);
  const jobs = JOBS.filter(
    (each) =>
      (!app || app.some((name) => each.apps.includes(name))) &&
      (!job || job.some((words) => each.name.toLowerCase().includes(words.toLowerCase()))) &&
      (!kind || kind === each.kind),
  );
  if (jobs.length === 0) throw new Error(`No job matches.\n${USAGE}`);
  return jobs;
}

/**
 * Keeps only the applications running that the job at hand uses.
 * @param {Job[]} jobs
 * @param {{verbose?: boolean}} options
 */
async function* runAll(jobs, options) {
  const installed = {};
  for (const name of new Set(jobs.flatMap(({ apps }) => apps))) {
    installed[name] = await APPS[name].install();
  }
  const running = new Map();
  for (const job of jobs) {
    for (const [name, { services }] of running) {
      if (job.apps.includes(name)) continue;
      await services.close();
      running.delete(name);
    }
    for (const name of job.apps.filter((each) => !running.has(each))) {
      const services = new Services();
      running.set(name, { services, app: await APPS[name].start(services, installed[name]) });
    }
    const apps = Object.fromEntries([...running].map(([name, { app }]) => [name, app]));
    yield await runJob(job, apps, options);
  }
  for (const { services } of running.values()) await services.close();
}

/** @returns {Promise<number>} The exit code. */
async function main() {
  const { values: options } = parseArgs({ options: OPTIONS });
  if (options.help) {
    console.log(USAGE);
    return 0;
  }
  const progress = options.json || options.markdown ? console.error : console.log;
  const outcomes = [];
  for await (const outcome of runAll(select(options), options)) {
    outcomes.push(outcome);
    progress(line(outcome));
  }
  progress(summary(outcomes));
  if (options.json) console.log(JSON.stringify(outcomes, null, 2));
  if (options.markdown) console.log(markdown(outcomes));
  return outcomes.every(({ done }) => done) ? 0 : 1;
}

try {
  process.exitCode = await main();
} catch (error) {
  console.error(error.message);
  // Exiting ends the servers that are still running.
  process.exit(2);
}
