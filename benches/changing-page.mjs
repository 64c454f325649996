// Reading and waiting on a page that never stops changing: `node benches/changing-page.mjs`.
import { OPEN, startGateway, startSites } from "../tests/e2e/support/index.mjs";
import { RELEASE, median, timed } from "./measure.mjs";

const WAIT_MS = 10_000;
const RUNS = 3;

const sites = await startSites();
const gw = await startGateway({ sites, policy: OPEN, binary: RELEASE });
try {
  const [small, large] = [await readingMs(5000), await readingMs(15_000)];
  console.log(`Three times the rows take ${(large / small).toFixed(1)} times as long to read.`);
  console.log(
    `A wait keeps the tab busy for ${(100 * (await busyShare())).toFixed(0)}% of its time.`,
  );
} finally {
  await gw.close();
  await sites.close();
}

/** A table with one attribute that changes every 100 ms. */
function openTable(count) {
  const row = (_, n) => `<tr><td>${n}<td><a href=/${n}>Order ${n}</a><td>Shipped<td>2 parcels`;
  const rows = Array.from({ length: count }, row).join("");
  const script = "setInterval(() => (document.body.dataset.tick = Date.now()), 100)";
  const html = `<!doctype html><table>${rows}</table><script>${script}</script>`;
  return gw.open(sites.page(`http://table.test/${count}`, html));
}

async function readingMs(count) {
  const tab = await openTable(count);
  const readAll = async () => {
    for (let offset = 0, page; page?.truncated ?? true; offset += page.returnedCharacters) {
      ({ page } = await gw.ok("read_tab", { tabId: tab.tabId, offset }));
    }
  };
  const samples = [];
  while (samples.length < RUNS) samples.push((await timed(readAll)).ms);
  await tab.close();
  return median(samples);
}

/** The share of a wait that the page's main thread spends in tasks, its own ones included. */
async function busyShare() {
  const tab = await openTable(5000);
  await tab.send("Performance.enable");
  const busyMs = async () => {
    const { metrics } = await tab.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  };
  const before = await busyMs();
  const wait = { tabId: tab.tabId, text: "Never there", timeoutMs: WAIT_MS };
  const { ms } = await timed(() => gw.fails("wait_for", wait));
  return ((await busyMs()) - before) / ms;
}
