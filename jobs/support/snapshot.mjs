// Keeps what a failed job's tabs held, to compare with what the tools returned.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { target } from "../../tests/e2e/support/cdp.mjs";

/**
 * @param {any} cdp The browser's DevTools connection.
 * @param {string} prefix Each file's path starts with it.
 */
export async function saveTabs(cdp, prefix) {
  fs.mkdirSync(path.dirname(prefix), { recursive: true });
  const isSite = ({ type, url }) => type === "page" && /^(http|blob):/.test(url);
  for (const [index, { targetId }] of (await cdp.targets()).filter(isSite).entries()) {
    const save = async () => {
      const tab = target(cdp, targetId);
      const html = await tab.evaluate(() => document.documentElement.outerHTML);
      fs.writeFileSync(`${prefix}-${index}.html`, html);
      await tab.send("Page.bringToFront");
      const { data } = await tab.send("Page.captureScreenshot");
      fs.writeFileSync(`${prefix}-${index}.png`, data, "base64");
    };
    // A tab that shows a native dialog never answers.
    await Promise.race([save(), sleep(15_000, undefined, { ref: false })]);
  }
}
