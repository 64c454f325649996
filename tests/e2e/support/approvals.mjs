// Operates the approval window and the toolbar popup as a person does, with real input events.
import { target } from "./cdp.mjs";
import { until } from "./until.mjs";

const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27, " ": 32 };

/**
 * Waits for the approval window to show a prompt, other than those whose ids are in `except`.
 * `browser` is a gateway, or one of its further profiles.
 *
 * Resolves with the window and `{id, text, headline, choices, answer(choice)}`, where `choices`
 * maps "deny", "once" and, if offered, "hour" and "always" to their buttons' text.
 */
export function nextPrompt(browser, { except = [], timeout } = {}) {
  const fresh = async () => {
    const prompt = await shownPrompt(browser);
    return prompt && !except.includes(prompt.id) && prompt;
  };
  return until(fresh, { timeout, what: "a prompt in the approval window" });
}

/** The prompt that shows now, if any. */
export async function shownPrompt(browser) {
  const [page] = await approvalWindows(browser);
  // The window closes when its last prompt goes, which may be while it is being read.
  const shown = await page?.evaluate(readPrompt).catch(() => undefined);
  if (!shown) return undefined;
  return { ...page, ...shown, answer: (choice) => answer(browser, page, shown, choice) };
}

export function approvalWindows(browser) {
  return pagesAt(browser, "approval.html");
}

/**
 * Answers each prompt that appears until `work` settles: with `choose`, or what it returns for
 * the prompt. Resolves with `{result, prompts}`.
 */
export async function answering(browser, choose, work, { timeout = 120_000 } = {}) {
  const prompts = [];
  let settled = false;
  const running = Promise.resolve(typeof work === "function" ? work() : work);
  const done = () => (settled = true);
  running.then(done, done);
  const what = "a prompt, or the end of the work";
  for (;;) {
    const prompt = await until(() => settled || shownPrompt(browser), { timeout, what });
    if (prompt === true) return { result: await running, prompts };
    prompts.push(prompt);
    await prompt.answer(typeof choose === "function" ? await choose(prompt) : choose);
  }
}

/** Denies whatever still waits, so that the next test starts with no window. */
export async function denyAll(browser) {
  for (let prompt; (prompt = await shownPrompt(browser));) await prompt.answer("deny");
}

/** Opens the real toolbar popup over the active tab of the last browser window. */
export async function openPopup(browser) {
  for (const open of await pagesAt(browser, "popup.html")) await open.close();
  const worker = await browser.worker();
  await until(() =>
    worker.evaluate(async () => {
      const { id } = await chrome.windows.getLastFocused({ windowTypes: ["normal"] });
      await chrome.windows.update(id, { focused: true });
      await chrome.action.openPopup({ windowId: id });
      return true;
    }),
  );
  const popup = await until(async () => (await pagesAt(browser, "popup.html"))[0]);
  // Chrome sizes a popup to its content, a moment after the content has come.
  const settled = async () => {
    const before = innerHeight;
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    return document.body.ariaBusy === "false" && innerHeight === before;
  };
  await until(() => popup.evaluate(settled), { what: "the popup to fill" });

  // Rows of clients at work come and go, and may move a control between aiming and clicking.
  async function click(selector) {
    await popup.evaluate(swallowMiss, selector);
    await popup.click(selector);
    // Some controls close the popup.
    if (await popup.evaluate("missed").catch(() => false)) await click(selector);
  }
  return { ...popup, click };
}

/** Sets `missed`, and keeps the next click from doing anything unless it hits the element. */
function swallowMiss(selector) {
  globalThis.missed = true;
  globalThis.watching?.abort();
  globalThis.watching = new AbortController();
  const check = (event) => {
    globalThis.missed = !document.querySelector(selector)?.contains(event.target);
    if (!globalThis.missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("click", check, {
    capture: true,
    once: true,
    signal: globalThis.watching.signal,
  });
}

/** Sends the worker a request from one of the extension's own pages, past that page's controls. */
export function requestFrom(page, request) {
  const send = (request) =>
    new Promise((resolve) => {
      const port = chrome.runtime.connect();
      port.onMessage.addListener(({ answer }) => answer && resolve(answer));
      port.postMessage({ id: 1, request });
    });
  return page.evaluate(send, request);
}

/** Adds a person's mouse and keyboard to any page target. */
export function withInput(page) {
  const text = (selector = "body") =>
    page.evaluate((css) => document.querySelector(css).innerText, selector);
  return {
    ...page,
    text,

    /** Waits until the text of the page, or of one element, matches. */
    shows: (pattern, selector) =>
      until(async () => pattern.test(await text(selector)), { what: `the text ${pattern}` }),

    async click(selector) {
      const point = await until(() => page.evaluate(centreOf, selector), { what: selector });
      await clickAt(page, point);
    },

    async press(key, { autoRepeat = false } = {}) {
      const windowsVirtualKeyCode = KEY_CODES[key] ?? key.toUpperCase().charCodeAt(0);
      const typed = key === "Enter" ? "\r" : key.length === 1 ? key : undefined;
      const event = { key, windowsVirtualKeyCode, autoRepeat };
      await page.send("Input.dispatchKeyEvent", { ...event, type: "keyDown", text: typed });
      await page.send("Input.dispatchKeyEvent", { ...event, type: "keyUp" });
    },
  };
}

const attached = new Map();

async function pagesAt({ cdp, extensionId }, file) {
  const url = `chrome-extension://${extensionId}/${file}`;
  return (await cdp.targets())
    .filter((info) => info.url === url)
    .map(({ targetId }) => {
      if (!attached.has(targetId)) attached.set(targetId, withInput(target(cdp, targetId)));
      return attached.get(targetId);
    });
}

/** Clicks once the button is armed, and again if the window was disturbed at that moment. */
async function answer(browser, page, { id, choices }, choice) {
  if (!(choice in choices)) throw new Error(`"${choice}" is not among ${Object.keys(choices)}`);
  const button = `body:has([data-prompt="${id}"]) [data-choice=${choice}][aria-disabled=false]`;
  const answered = async () => {
    if ((await shownPrompt(browser))?.id !== id) return true;
    if (!(await page.evaluate(() => document.hasFocus()))) await page.send("Page.bringToFront");
    const point = await page.evaluate(centreOf, button);
    if (point) await clickAt(page, point);
    return false;
  };
  await until(answered, { what: `the answer "${choice}" to be taken` });
}

async function clickAt(page, point) {
  const event = { ...point, button: "left", clickCount: 1 };
  await page.send("Input.dispatchMouseEvent", { ...event, type: "mousePressed" });
  await page.send("Input.dispatchMouseEvent", { ...event, type: "mouseReleased" });
}

function centreOf(selector) {
  const element = document.querySelector(selector);
  if (!element?.checkVisibility()) return undefined;
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function readPrompt() {
  const id = document.querySelector("#content")?.dataset.prompt;
  if (!id) return undefined;
  const buttons = [...document.querySelectorAll("[data-choice]")];
  return {
    id,
    headline: document.querySelector("#headline").textContent,
    text: document.body.innerText,
    choices: Object.fromEntries(buttons.map((each) => [each.dataset.choice, each.innerText])),
  };
}
