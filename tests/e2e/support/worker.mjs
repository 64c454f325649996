// Reaches into the extension's worker through DevTools, so that the product needs no test hooks.
import { until } from "./until.mjs";

/**
 * Holds back the next injection whose arguments contain `marker`, such as `"type":"act"`.
 * `reached` resolves once one is held, and `release` lets it go on to the page.
 */
export async function delayInjection(gw, marker) {
  const worker = await gw.worker();
  await worker.evaluate((text) => {
    const { executeScript } = chrome.scripting;
    const delayed = (globalThis.delayed = { reached: false, ...Promise.withResolvers() });
    chrome.scripting.executeScript = async (injection) => {
      if (injection.args?.some((arg) => String(arg).includes(text))) {
        chrome.scripting.executeScript = executeScript;
        delayed.reached = true;
        await delayed.promise;
      }
      return executeScript(injection);
    };
  }, marker);
  return holding(worker, `${marker} to be sent`);
}

/** As `delayInjection`, for the next answer about where a tab is. It is stale once released. */
export async function delayLocation(gw) {
  const worker = await gw.worker();
  await worker.evaluate(() => {
    const { getAllFrames } = chrome.webNavigation;
    const delayed = (globalThis.delayed = { reached: false, ...Promise.withResolvers() });
    chrome.webNavigation.getAllFrames = async (details) => {
      chrome.webNavigation.getAllFrames = getAllFrames;
      const frames = await getAllFrames(details);
      delayed.reached = true;
      await delayed.promise;
      return frames;
    };
  });
  return holding(worker, "a tab to be located");
}

/** Counts the injections that are aimed at one child frame. `stop` resolves with their number. */
export async function countChildFrameInjections(gw) {
  const worker = await gw.worker();
  await worker.evaluate(() => {
    const { executeScript } = chrome.scripting;
    let count = 0;
    chrome.scripting.executeScript = (injection) => {
      if (injection.target.frameIds?.some((frame) => frame !== 0)) count++;
      return executeScript(injection);
    };
    globalThis.stopCounting = () => {
      chrome.scripting.executeScript = executeScript;
      return count;
    };
  });
  return { stop: () => worker.evaluate("stopCounting()") };
}

function holding(worker, what) {
  return {
    reached: () => until(() => worker.evaluate("delayed.reached"), { what }),
    release: () => worker.evaluate("delayed.resolve()"),
  };
}

/** Has Chrome discard the background tab at this URL. */
export async function discard(gw, tab, url) {
  await tab.detach();
  const drop = async (url) =>
    void (await chrome.tabs.discard((await chrome.tabs.query({ url }))[0].id));
  await (await gw.worker()).evaluate(drop, url);
}

/** The number of navigation rules in force. It is 0 unless a tab is guarded. */
export async function ruleCount(gw) {
  const worker = await gw.worker();
  return worker.evaluate(async () => (await chrome.declarativeNetRequest.getSessionRules()).length);
}

export function guardsEnded(gw) {
  return until(async () => (await ruleCount(gw)) === 0, { what: "the guards to end" });
}

/** Evaluates in the extension's isolated world of the tab at this URL, as a content script. */
export async function inContentScript(gw, tab, code) {
  const worlds = [];
  const session = await tab.sessionId();
  const collect = ({ context }, from) => from === session && worlds.push(context);
  gw.cdp.on("Runtime.executionContextCreated", collect);
  await tab.send("Runtime.enable");
  await tab.send("Runtime.disable");
  gw.cdp.off("Runtime.executionContextCreated", collect);
  const world = worlds.find(({ origin }) => origin === `chrome-extension://${gw.extensionId}`);
  const { result, exceptionDetails } = await tab.send("Runtime.evaluate", {
    expression: code,
    contextId: world.id,
    awaitPromise: true,
    returnByValue: true,
  });
  if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
  return result.value;
}

export async function badge(gw) {
  const text = await (await gw.worker()).evaluate(() => chrome.action.getBadgeText({}));
  // The sign of a client at work outlasts its calls, and shows only when there is nothing else.
  return text.replace(/^(?:here|#\d+|↗)$/, "");
}
