// Counts the calls and characters of the gateway and its peers, on pages and on whole jobs.
// Usage: scripts/bench.sh sizes [pages | jobs]
import { JOBS } from "../../jobs/suite/index.mjs";
import { withApplications } from "../../jobs/applications.mjs";
import { gatewaySession } from "../../jobs/support/gateway.mjs";
import { runJob } from "../../jobs/support/job.mjs";
import { User } from "../../jobs/support/user.mjs";
import { EXTENSION, startSites } from "../../tests/e2e/support/index.mjs";
import { PEERS } from "./dialects.mjs";
import { FORM, INBOX } from "./pages.mjs";
import { peerSession } from "./peer-session.mjs";
import { visibleWords } from "./visible-words.mjs";

/** The suite's acting jobs in one application that need only clicks, entries and choices. */
const COMMON_JOBS = [
  "Archive three mails, and delete one",
  "Forward a mail and delete another, in German",
  "Read and merge a pull request",
  "Comment on an issue and close it, in German",
  "Run all cells and save",
  "Trash two posts at once, in German",
  "Rename a project",
  "Delete a project",
];

const TITLES = ["Compost basics", "Frost warning", "Seed swap", "Pruning roses", "Water butts"];
const PAGES = {
  roundcube: async (app) => {
    const mails = TITLES.map((subject) => ({ from: "ada@example.org", subject, text: "Hello" }));
    return (await app.mailbox(mails)).inbox;
  },
  gitea: async (app) => {
    const repository = await app.repository();
    for (const title of TITLES) await repository.api("POST", "/issues", { title });
    return repository.page("/issues");
  },
  jupyterlab: (app) => {
    const cells = TITLES.map((title) => ({ code: `print("${title}")` }));
    return app.folder({ "notes.ipynb": cells }).notebook("notes.ipynb");
  },
  wordpress: async (app) =>
    (await app.blog(TITLES.map((title) => ({ title, tags: ["garden"] })))).admin("edit.php"),
  labelstudio: async (app) =>
    (
      await app.project(
        "Reviews",
        TITLES.map((review) => ({ review })),
      )
    ).data,
};

const NAMES = ["Ours", ...Object.keys(PEERS)];
const start = (name, apps) =>
  name === "Ours" ? gatewaySession(apps, EXTENSION, {}) : peerSession(name, apps);
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const number = (value) => value.toLocaleString("en");

const wanted = process.argv.slice(2);
if (!wanted.includes("jobs")) await comparePages();
if (!wanted.includes("pages")) await compareJobs();

async function comparePages() {
  row("Page", ...NAMES, "Its controls alone", "Ours / smallest", "Words lost");
  console.log(`|---|${"--:|".repeat(NAMES.length + 3)}`);
  const sites = await startSites();
  const origin = `http://bench.test:${sites.port}`;
  for (const [label, html] of Object.entries({ inbox: INBOX, form: FORM })) {
    const url = sites.page(`${origin}/${label}`, html);
    await comparePage(label, { fixtures: { origin } }, { url, ready: "h1" });
  }
  await sites.close();
  const pages = Object.keys(PAGES).map((name) => ({ apps: [name] }));
  for await (const [
    [
      {
        apps: [name],
      },
    ],
    apps,
  ] of withApplications(pages)) {
    await comparePage(name, apps, await PAGES[name](apps[name]));
  }
}

async function comparePage(label, apps, page) {
  const sizes = [];
  let lost, controlsAlone;
  for (const name of NAMES) {
    const { browser, client, attach, close } = await start(name, apps);
    try {
      await new User(browser, () => {}).open(page);
      const words = await visibleWords(await browser.attach(new URL(page.url).origin));
      const driver = await attach();
      const text = (await driver.read()).toLowerCase();
      sizes.push(client.textCharacters);
      lost ??= `${words.filter((word) => !text.includes(word)).join(" ") || 0} of ${words.length}`;
      controlsAlone = (await driver.controlsAlone?.())?.length;
    } finally {
      await close();
    }
  }
  const [own, ...others] = sizes;
  const ratio = (own / Math.min(...others)).toFixed(2);
  row(label, ...sizes.map(number), number(controlsAlone), ratio, lost);
}

async function compareJobs() {
  row("Job (calls; characters)", ...NAMES);
  console.log(`|---|${"--:|".repeat(NAMES.length)}`);
  const jobs = JOBS.filter(({ name }) => COMMON_JOBS.includes(name));
  for await (const [group, apps] of withApplications(jobs)) {
    for (const job of group) {
      const cells = [];
      for (const name of NAMES) {
        const session = await start(name, apps);
        const { done, reason } = await runJob(job, apps, session, {});
        if (!done) console.error(`${name}: ${job.name}: ${reason}`);
        const { calls, textCharacters } = session.client;
        cells.push(done ? `${calls}; ${number(textCharacters)}` : "Failed");
      }
      row(job.name, ...cells);
    }
  }
}
