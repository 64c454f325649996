// Runs the gateway beside its peers, interleaved, and prints the tables of docs/performance.md.
// Usage: scripts/bench.sh [--alone]
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { startSites, until } from "../../tests/e2e/support/index.mjs";
import { cpuMs, median, residentMiB, timed } from "../measure.mjs";
import { agentBrowser, devtools, ours, playwright } from "./contenders.mjs";
import { RESULT, serveFixtures, SITE } from "./pages.mjs";

const ROUNDS = { small: 31, text: 7, snapshot: 3 };

const sites = await startSites();
serveFixtures(sites);
const peers = process.argv.includes("--alone") ? [] : [playwright, devtools, agentBrowser];
const contenders = [];
try {
  for (const start of [ours, ...peers]) contenders.push(await start(sites));
  await run(contenders[0]);
} finally {
  await Promise.allSettled(contenders.map((contender) => contender.close()));
  await sites.close();
}

async function run(us) {
  for (const contender of contenders) await load(contender, `${SITE}/form`);
  await us.form();
  const idle = residentMiB(us.pid);

  console.log(
    `| Work (ms) | ${contenders.map(({ name }) => name).join(" | ")} | Fastest peer / ours |`,
  );
  console.log(`|---|${"--:|".repeat(contenders.length + 1)}`);
  await race("List tabs", ROUNDS.small, (c) => c.tabs(), /bench\.test/);
  await race("Read a small form", ROUNDS.small, (c) => c.form(), /Delivery address/);
  await race(
    "Click",
    ROUNDS.small,
    (c) => c.click(),
    () => "clicked",
  );
  await race(
    "Type",
    ROUNDS.small,
    (c, round) => c.type(`Ada ${round}`),
    (round) => `Ada ${round}`,
  );

  const before = cpuMs(us.pid);
  for (let call = 0; call < 500; call++) await us.form();
  const share = (cpuMs(us.pid) - before) / 500;

  for (const [name, url, words] of [
    ["`Result` page", RESULT, /is_ok/],
    ["5,000-row table", `${SITE}/table/5000`, /Open 20\b/],
  ]) {
    await race(`${name}: text`, ROUNDS.text, (c) => c.text(), words, url);
    await race(`${name}: elements`, ROUNDS.snapshot, (c) => c.snapshot(), /link/, url);
  }
  const afterTable = residentMiB(us.pid);

  const floor = await besideBareLoop(us);
  const first = await scale(us, 5_000, us.text);
  const whole = await scale(us, 2_000, () => readAll(us));
  console.log(`
| Ours alone | |
|---|---|
| Gateway's CPU time for a small read | ${share.toFixed(2)} ms |
| Gateway's memory, idle; after the table | ${idle.toFixed(0)} MiB; ${afterTable.toFixed(0)} MiB |
| Text of the \`Result\` page; the bare loop; ratio | ${floor} |
| First page of 5,000 rows; of 50,000; ratio | ${first} |
| All pages of 2,000 rows; of 20,000; ratio | ${whole} |`);
}

/** `proof` is a pattern that the answer must match, or gives what the page must report having seen. */
async function race(label, rounds, work, proof, freshUrl) {
  const samples = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const offset of contenders.keys()) {
      const index = (round + offset) % contenders.length;
      const contender = contenders[index];
      if (freshUrl) await load(contender, freshUrl);
      sites.requests.length = 0;
      const { ms, value } = await timed(() => work(contender, round));
      samples[index].push(ms);
      if (proof instanceof RegExp) assert.match(value, proof, `${contender.name}: ${label}`);
      else await until(() => sites.requests.some(({ body }) => body === proof(round)));
      // Lets one browser finish its work before another is timed.
      await sleep(freshUrl ? 0 : 30);
    }
  }
  const [own, ...others] = samples.map(median);
  const ratio = others.length ? `${(Math.min(...others) / own).toFixed(1)}x` : "";
  console.log(
    `| ${label} | ${[own, ...others].map((ms) => ms.toFixed(ms < 100 ? 1 : 0)).join(" | ")} | ${ratio} |`,
  );
}

/** Returns once the page has loaded and painted, so that no one is timed on the browser's layout. */
async function load(contender, url) {
  sites.requests.length = 0;
  await contender.open(`${url}?${crypto.randomUUID().slice(0, 8)}`);
  await until(() => sites.requests.some(({ body }) => body === "painted"), { timeout: 120_000 });
  await sleep(300);
}

async function besideBareLoop(us) {
  const [reads, loops] = [[], []];
  for (let round = 0; round < ROUNDS.text; round++) {
    await load(us, RESULT);
    reads.push((await timed(us.text)).ms);
    await load(us, RESULT);
    loops.push(await us.bareLoop());
  }
  const [read, loop] = [reads, loops].map(median);
  return `${read.toFixed(0)} ms; ${loop.toFixed(0)} ms; ${(read / loop).toFixed(1)}x`;
}

/** Times the work on a table, and on one ten times as long. */
async function scale(us, rows, work) {
  const times = [];
  for (const size of [rows, 10 * rows]) {
    const samples = [];
    for (let round = 0; round < 3; round++) {
      await load(us, `${SITE}/table/${size}`);
      samples.push((await timed(work)).ms);
    }
    times.push(median(samples));
  }
  const [small, large] = times;
  return `${small.toFixed(0)} ms; ${large.toFixed(0)} ms; ${(large / small).toFixed(1)}x`;
}

async function readAll(us) {
  for (let offset = 0, truncated = true; truncated;) {
    const { page } = JSON.parse(await us.call("read_tab", { offset }));
    [offset, truncated] = [offset + page.returnedCharacters, page.truncated];
  }
}
