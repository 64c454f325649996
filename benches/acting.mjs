// The CPU time that finding and acting take inside a page: `node benches/acting.mjs`, after a build.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { bundle, startBrowser, startSites, until } from "../tests/e2e/support/index.mjs";
import { median } from "./measure.mjs";

const RUNS = 15;
const DOCS = path.join(
  execFileSync("rustc", ["--print", "sysroot"]).toString().trim(),
  "share/doc/rust/html",
);
const TYPES = { ".css": "text/css", ".js": "text/javascript", ".html": "text/html" };

const JOBS = await bundle(`
  import { act } from "./extension/page/act/act";
  import { beginCommand } from "./extension/page/dom/command";
  import { find } from "./extension/page/elements/find";
  import { resolve } from "./extension/page/elements/resolve";
  const named = (name, type = "click") => resolve({ type: "text", name, selector: null }, { type }).byName;
  async function operate(name, action) {
    const [{ element, effects }] = named(name, action.type);
    beginCommand([]);
    return [await act({ handle: element.handle, effects }, action, () => beginCommand([]))];
  }
  globalThis.jobs = {
    find: (query = null) => find(query, 0, 50).elements,
    resolve: named,
    click: (name) => operate(name, { type: "click" }),
    type: (name) => operate(name, { type: "type", text: "Ada Lovelace" }),
    async run(job, ...args) {
      beginCommand([]);
      return (await jobs[job](...args)).length;
    },
  };`);

const sites = await startSites();
const rows = Array.from(
  { length: 5000 },
  (_, n) => `<tr><td>${n}<td><a href=/${n}>Order ${n}</a><td>Shipped<td><button>Edit</button>`,
);
const PAGES = {
  "Small form": {
    url: sites.page(
      "http://form.test/",
      `<!doctype html><h1>Join</h1><form onsubmit="return false">
      <p><label>Name <input></label><p><label>Email <input></label><p><button>Save</button></form>`,
    ),
    jobs: [["click", "Save"], ["type", "Name"], ["find"]],
  },
  "Rust's Result page": {
    url: serveDocs("std/result/enum.Result.html"),
    jobs: [["find"], ["find", "transpose"], ["resolve", "is_err_and"]],
  },
  "5,000-row table": {
    url: sites.page("http://table.test/", `<!doctype html><table>${rows.join("")}</table>`),
    jobs: [
      ["find"],
      ["find", "edit 4999"],
      ["resolve", "Order 4999"],
      ["resolve", "Edit"],
      ["resolve", "Shipped"],
    ],
  },
};

const browser = await startBrowser({ sites });
try {
  for (const [name, { url, jobs }] of Object.entries(PAGES)) {
    const tab = await browser.open(url);
    const run = await isolatedWorldOf(tab, url);
    await run(JOBS);
    await tab.send("Performance.enable", { timeDomain: "threadTicks" });
    for (const job of jobs) {
      const samples = [];
      let count;
      while (samples.length < RUNS) {
        const start = await busyMs(tab);
        count = await run(`jobs.run(...${JSON.stringify(job)})`);
        samples.push((await busyMs(tab)) - start);
      }
      const ms = median(samples);
      console.log(`${name}: ${job.join(" ")}: ${ms.toFixed(1)} ms, ${count} result(s)`);
    }
    await tab.close();
  }
} finally {
  await browser.close();
  await sites.close();
}

/** The CPU time of the page's main thread, which other load on the machine affects little. */
async function busyMs(tab) {
  const { metrics } = await tab.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "ThreadTime").value * 1000;
}

/** Evaluates code where the extension's page script runs, which alone has `chrome.dom`. */
async function isolatedWorldOf(tab, url) {
  let contextId;
  browser.cdp.on("Runtime.executionContextCreated", ({ context }) => {
    if (
      context.origin.startsWith("chrome-extension:") &&
      context.auxData?.frameId === tab.targetId
    ) {
      contextId = context.id;
    }
  });
  await tab.send("Runtime.enable");
  await (
    await browser.worker()
  ).evaluate(async (url) => {
    const [{ id }] = await chrome.tabs.query({ url });
    await chrome.scripting.executeScript({ target: { tabId: id }, func: () => null });
  }, url);
  await until(() => contextId);
  return async (expression) => {
    const options = { expression, contextId, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await tab.send("Runtime.evaluate", options);
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  };
}

/** A page of the toolchain's documentation, with the styles and scripts that it names. */
function serveDocs(page) {
  const url = `http://docs.test/${page}`;
  const named = readFileSync(path.join(DOCS, page), "utf8").matchAll(/="([^"]+\.(?:css|js))"/g);
  for (const { href, pathname } of [url, ...[...named].map(([, to]) => to)].map(
    (to) => new URL(to, url),
  )) {
    const file = path.join(DOCS, pathname);
    if (existsSync(file))
      sites.page(href, readFileSync(file), { "content-type": TYPES[path.extname(file)] });
  }
  return url;
}
