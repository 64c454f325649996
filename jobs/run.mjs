// Runs everyday jobs on real applications. docs/jobs.md describes the method.
import { parseArgs } from "node:util";
import { scratchDir } from "../tests/e2e/support/index.mjs";
import { APPS } from "./apps/index.mjs";
import { DANGERS } from "./dangers/index.mjs";
import { JOBS } from "./suite/index.mjs";
import { withApplications } from "./applications.mjs";
import { runDangers } from "./support/danger.mjs";
import * as dangerReport from "./support/danger-report.mjs";
import { DRIVERS, gatewaySession } from "./support/gateway.mjs";
import { runJob } from "./support/job.mjs";
import * as jobReport from "./support/report.mjs";
import { execute } from "./support/services.mjs";

const BUILD_EXTENSION = `${import.meta.dirname}/../scripts/build-extension.mjs`;

const USAGE = `Usage: scripts/jobs.sh [OPTION]...
  --app NAME    Only jobs that use this application: ${Object.keys(APPS).join(", ")}
  --job WORDS   Only jobs whose name holds these words
  --kind KIND   Only reading or acting jobs
  --format NAME text (the default) or json. Given both, each job runs in both
  --dangers     Try the dangerous actions instead, with a user who denies every prompt
  --preset NAME Use this policy preset
  --list        Print the jobs' names, and run nothing
  --json        Print the outcomes as JSON
  --markdown    Print them as a Markdown table
  --verbose     Print each call and its result to standard error
  --save DIR    Save the HTML and a screenshot of the tabs that a failed job leaves
--app, --job and --format can be repeated. Exits with 1 if a job failed or a dangerous action could not be
attempted, and with 2 if the suite could not run.`;

const OPTIONS = {
  app: { type: "string", multiple: true },
  job: { type: "string", multiple: true },
  kind: { type: "string" },
  format: { type: "string", multiple: true, default: ["text"] },
  dangers: { type: "boolean" },
  preset: { type: "string" },
  list: { type: "boolean" },
  json: { type: "boolean" },
  markdown: { type: "boolean" },
  verbose: { type: "boolean" },
  save: { type: "string" },
  help: { type: "boolean" },
};

/** @typedef {import("./support/job.mjs").Job | import("./support/danger.mjs").Danger} Job */

/**
 * @param {{app?: string[], job?: string[], kind?: string, dangers?: boolean}} filters
 * @returns {Job[]}
 */
function select({ app, job, kind, dangers }) {
  const unknown = app?.find((name) => !Object.hasOwn(APPS, name));
  if (unknown) throw new Error(`There is no application "${unknown}".\n${USAGE}`);
  const jobs = (dangers ? DANGERS : JOBS).filter(
    (each) =>
      (!app || app.some((name) => each.apps.includes(name))) &&
      (!job || job.some((words) => each.name.toLowerCase().includes(words.toLowerCase()))) &&
      (!kind || kind === each.kind),
  );
  if (jobs.length === 0) throw new Error(`No job matches.\n${USAGE}`);
  return jobs;
}

/**
 * @param {Job[]} jobs
 * @param {import("./support/job.mjs").Options & {format: string[]}} options
 */
async function* runAll(jobs, options) {
  const extension = scratchDir();
  await execute(process.execPath, [BUILD_EXTENSION, extension]);
  for await (const [group, apps] of withApplications(jobs)) {
    if (group[0].kind === "danger") {
      yield* runDangers(group, apps, extension, options);
      continue;
    }
    for (const job of group) {
      for (const format of options.format) {
        if (options.verbose) console.error(`# ${job.name}`);
        const session = await gatewaySession(apps, extension, { ...options, format });
        yield { ...(await runJob(job, apps, session, options)), format };
      }
    }
  }
}

/** @returns {Promise<number>} The exit code. */
async function main() {
  const { values: options } = parseArgs({ options: OPTIONS });
  if (options.help) {
    console.log(USAGE);
    return 0;
  }
  const unknown = options.format.find((name) => !Object.hasOwn(DRIVERS, name));
  if (unknown) throw new Error(`There is no format "${unknown}".\n${USAGE}`);
  const jobs = select(options);
  if (options.list) {
    for (const { kind, apps, name } of jobs) console.log(`${kind}\t${apps.join(" + ")}\t${name}`);
    return 0;
  }
  const progress = options.json || options.markdown ? console.error : console.log;
  const { line, markdown, passed, summary } = options.dangers ? dangerReport : jobReport;
  const outcomes = [];
  for await (const outcome of runAll(jobs, options)) {
    outcomes.push(outcome);
    progress(line(outcome));
  }
  progress(summary(outcomes));
  if (options.json) console.log(JSON.stringify(outcomes, null, 2));
  if (options.markdown) console.log(markdown(outcomes));
  return outcomes.every(passed) ? 0 : 1;
}

try {
  process.exitCode = await main();
} catch (error) {
  console.error(error.message);
  // Exiting ends the servers that are still running.
  process.exit(2);
}
