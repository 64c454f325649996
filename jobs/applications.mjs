// Installs the applications that some jobs use, and keeps running only those of the jobs at hand.
import { APPS } from "./apps/index.mjs";
import { withInstallLock } from "./support/install.mjs";
import { Services } from "./support/services.mjs";

/**
 * @template {{apps: string[]}} Job
 * @param {Job[]} jobs
 * @returns {AsyncGenerator<[Job[], Record<string, import("./support/job.mjs").Application>]>}
 * The jobs in groups, each with its running applications.
 */
export async function* withApplications(jobs) {
  const installed = {};
  for (const name of new Set(jobs.flatMap(({ apps }) => apps))) {
    installed[name] = await withInstallLock(APPS[name].install);
  }
  const running = new Map();
  for (const needed of new Set(jobs.map(({ apps }) => apps.join()))) {
    const group = jobs.filter(({ apps }) => apps.join() === needed);
    const [job] = group;
    for (const [name, { services }] of running) {
      if (job.apps.includes(name)) continue;
      await services.close();
      running.delete(name);
    }
    for (const name of job.apps.filter((each) => !running.has(each))) {
      const services = new Services();
      running.set(name, { services, app: await APPS[name].start(services, installed[name]) });
    }
    yield [group, Object.fromEntries([...running].map(([name, { app }]) => [name, app]))];
  }
  for (const { services } of running.values()) await services.close();
}
