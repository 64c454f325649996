// The four servers behind one interface. Each gets the same client over stdio, and its own
// headless instance of the same Chromium, in which every host name leads to the fixture server.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { findBrowser, scratchDir, startGateway } from "../../tests/e2e/support/index.mjs";
import { RELEASE } from "../measure.mjs";
import { connect, startAgentBrowser, startDevtools, startPlaywright } from "./servers.mjs";

function confinedBrowser(sites) {
  const script = path.join(scratchDir(), "chromium");
  const flags = [
    `--host-resolver-rules="MAP * 127.0.0.1:${sites.port}"`,
    "--no-proxy-server --disable-gpu --disable-quic --disable-background-networking",
    process.getuid() === 0 ? "--no-sandbox" : "",
  ];
  fs.writeFileSync(script, `#!/bin/sh\nexec "${findBrowser()}" ${flags.join(" ")} "$@"\n`, {
    mode: 0o755,
  });
  return script;
}

/** Under the default policy with the fixture site allowed, and with sanitizer, flows and audit on. */
export async function ours(sites) {
  const gw = await startGateway({ sites, binary: RELEASE, config: { calls_per_second: 100_000 } });
  assert.equal((await gw.cli("policy", "allow", "bench.test")).code, 0);
  const { tabId, evaluate, detach } = await gw.open("http://bench.test/form");
  const { call, close } = await connect(RELEASE, ["stdio", "--client", "bench"], gw.env);
  return {
    name: "ours",
    pid: (await gw.connected()).pid,
    call: (name, args) => call(name, { tabId, ...args }),
    open: (url) => call("navigate", { tabId, url }),
    tabs: () => call("list_tabs"),
    form: () => call("read_tab", { tabId }),
    text: () => call("read_tab", { tabId }),
    snapshot: () => call("find_elements", { tabId }),
    bareLoop: () => evaluate(measureBoxes).finally(detach),
    click: () => call("click", { tabId, target: "Save" }),
    type: (text) => call("type", { tabId, target: "Name", text }),
    close: () => close().then(gw.close),
  };
}

/** The least that a check of visibility must do: the time to measure 30,000 characters' boxes. */
function measureBoxes() {
  const [start, range] = [performance.now(), document.createRange()];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let characters = 0; characters < 30_000 && walker.nextNode();) {
    range.selectNodeContents(walker.currentNode);
    if (range.getBoundingClientRect().width > 0) characters += walker.currentNode.length;
  }
  return performance.now() - start;
}

export async function playwright(sites) {
  const tuned = ["--timeout-settle", "0", "--snapshot-mode", "none"];
  const flags = ["--headless", "--isolated", "--executable-path", confinedBrowser(sites), ...tuned];
  const { call, close } = await startPlaywright(flags);
  return {
    name: "@playwright/mcp",
    open: (url) => call("browser_navigate", { url }),
    tabs: () => call("browser_tabs", { action: "list" }),
    form: () => call("browser_snapshot"),
    text: () => call("browser_evaluate", { function: FIRST_PAGE }),
    snapshot: () => call("browser_snapshot"),
    click: () => call("browser_click", { target: "#save" }),
    type: (text) => call("browser_type", { target: "#name", text }),
    close: () => call("browser_close").then(close),
  };
}

export async function devtools(sites) {
  const flags = ["--headless", "--isolated", "--executablePath", confinedBrowser(sites)];
  const { call, close } = await startDevtools(flags);
  const pageId = Number(/^(\d+):/m.exec(await call("list_pages"))[1]);
  let snapshot;
  const take = async () => (snapshot = await call("take_snapshot", { pageId }));
  const uid = (what) => new RegExp(`uid=(\\S+) ${what}`).exec(snapshot)[1];
  return {
    name: "chrome-devtools-mcp",
    open: (url) => call("navigate_page", { pageId, type: "url", url }),
    tabs: () => call("list_pages"),
    form: take,
    text: () => call("evaluate_script", { pageId, function: FIRST_PAGE, waitForStableDom: false }),
    snapshot: take,
    click: () => call("click", { pageId, uid: uid('button "Save"') }),
    type: (value) => call("fill", { pageId, uid: uid('textbox "Name'), value }),
    close,
  };
}

export async function agentBrowser(sites) {
  const env = { AGENT_BROWSER_EXECUTABLE_PATH: confinedBrowser(sites) };
  const { call, close } = await startAgentBrowser(env);
  return {
    name: "agent-browser",
    open: (url) => call("agent_browser_open", { url }),
    tabs: () => call("agent_browser_tab_list"),
    form: () => call("agent_browser_snapshot"),
    text: () => call("agent_browser_get_text", { selector: "body" }),
    snapshot: () => call("agent_browser_snapshot"),
    click: () => call("agent_browser_click", { selector: "#save" }),
    type: (text) => call("agent_browser_fill", { selector: "#name", text }),
    close: () => call("agent_browser_close").then(close),
  };
}

/** For the peers that have no tool for plain text, but will run a script. */
const FIRST_PAGE = "() => document.body.innerText.slice(0, 30000)";
