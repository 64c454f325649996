// Uses every released tool and argument, checks what each one did, and provokes every error code.
// record.mjs runs this on a release, and tools.test.mjs on the current build.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { nextPrompt, openPopup } from "../e2e/support/approvals.mjs";
import { LAYOUTS, serveChatGpt } from "../e2e/support/chatgpt.mjs";
import { OPEN, startGateway, startSites, until } from "../e2e/support/index.mjs";
import { discard } from "../e2e/support/worker.mjs";
import { fieldsOf } from "./releases.mjs";

const POLICY = `${OPEN}
@id("blocked") @reason("Not there.") forbid (principal, action, resource in Domain::"blocked.test");
@id("unseen") forbid (principal, action == Action::"see", resource in Domain::"unseen.test");
@id("asks") @reason("Ask first.") forbid (principal, action == Action::"open", resource in Domain::"ask.test")
unless { context.approved };`;

const ARTICLE = `<html lang=en><title>Article</title><meta name=description content=About>
  <h1>Heading</h1><a href=/more>More</a><p>Card 4111 1111 1111 1111, zero\u200bwidth
  <p style="color: #fff">Unseen</p><iframe src="http://blocked.test/frame"></iframe>
  ${"<p>Some line of ordinary text.".repeat(100)}`;

const FORM = `<title>Form</title><body style="height: 5000px">
  <input aria-label=Note required><input aria-label=Fixed readonly value=x>
  <input aria-label=Password type=password><input aria-label=Tick type=checkbox>
  <select aria-label=Size><option>Small<option>Large</select>
  <button onclick="this.after('Clicked')" onmouseover="window.hovered = true">Go</button>
  <button disabled>Off</button><button aria-expanded=false>Menu</button>
  <button onclick="location = 'http://blocked.test/'">Leave</button>
  <a href=/next target=_blank>Next</a><a href=/file download>File</a>
  <ul><li>Apples <button>Edit</button><li>Pears <button>Edit</button></ul>
  <div role=tablist><div role=tab aria-selected=true>First</div></div>
  <div style="position: relative"><button>Under</button>
    <button style="position: absolute; inset: 0; width: 100%">Over</button></div>
  <div id=box style="height: 50px; overflow: auto"><button style="height: 500px">Tall</button></div>
  <iframe src="http://widget.test/"></iframe>`;

/**
 * @param {string} [binary] The build to install, if not the current one.
 * @returns {Promise<{tools: object[], used: Set<string>, results: Record<string, string[]>}>}
 *   The tool list, each `tool` and `tool.argument` that was used, and each step's result fields.
 */
export async function useTools(binary) {
  const sites = await startSites();
  const config = { approval_wait_seconds: 0 };
  const gw = await startGateway({ binary, sites, config, policy: POLICY, extension: "installed" });
  const [used, results] = [new Set(), {}];

  /** Records the result's fields under the tool's name. */
  async function use(tool, args = {}) {
    const result = await gw.ok(tool, args);
    used.add(tool);
    for (const field of fieldsOf(args)) used.add(tool + field.split(":")[0]);
    return note(tool, result);
  }
  function note(step, result) {
    results[step] = [...new Set([...(results[step] ?? []), ...fieldsOf(result)])].sort();
    return result;
  }
  async function provoke(code, tool, args) {
    const error = await gw.fails(tool, args);
    assert.equal(error.code, code, error.message);
    note(code, error);
  }

  try {
    const { tools } = await (await gw.client()).listTools();
    for (const part of [read, act, navigate, runChildAgents, refuse, breakDown]) {
      await part({ gw, sites, use, provoke, note });
    }
    return { tools, used, results };
  } finally {
    await gw.close();
    await sites.close();
  }
}

async function read({ gw, sites, use, provoke }) {
  assert.equal((await use("browser_status")).connected, true);
  const { tabId } = await gw.open(sites.page("http://news.test/", ARTICLE));
  const { tab } = await use("get_active_tab");
  assert.equal(tab.tabId, tabId);
  assert.equal((await use("list_tabs", { windowId: tab.windowId })).count, 1);
  assert.equal((await gw.ok("list_tabs", { windowId: tab.windowId + 1 })).count, 0);

  const { page } = await use("read_tab", { tabId, maxCharacters: 1000, includeLinks: true });
  assert.match(page.text, /\[REDACTED:card\]/);
  assert.deepEqual([page.truncated, page.links[0].href], [true, "http://news.test/more"]);
  const rest = await use("read_tab", { tabId, offset: 1000, includeLinks: false });
  assert.deepEqual([rest.page.offset, rest.page.links], [1000, []]);
  const both = { tabIds: [tabId, 1], maxCharactersPerTab: 1000, includeLinks: true };
  const [first, second] = (await use("read_tabs", both)).results;
  assert.deepEqual([first.ok, second.ok], [true, false]);
  assert.match(JSON.stringify(first), /news\.test\/more.*"truncated":true/);

  const url = sites.page("http://news.test/asleep", "<title>Asleep</title>Awake");
  const asleep = await gw.open(url, { background: true });
  assert.equal((await use("search_tabs", { query: "news", maxResults: 1 })).tabs.length, 1);
  await discard(gw, asleep, url);
  await provoke("TAB_UNAVAILABLE", "read_tab", { tabId: asleep.tabId });
  assert.match((await use("read_tab", { tabId: asleep.tabId, wake: true })).page.text, /Awake/);
  const other = await gw.open(sites.page(`${url}2`, "Awake too"), { background: true });
  await discard(gw, other, `${url}2`);
  const woken = await use("read_tabs", { tabIds: [other.tabId], wake: true });
  assert.match(JSON.stringify(woken), /Awake too/);

  const links = Array.from({ length: 201 }, (_, index) => `<a href=/${index}>Link</a> `);
  const index = await gw.open(sites.page("http://index.test/", links.join("")));
  assert.equal((await use("read_tab", { tabId: index.tabId })).page.linksLeftOut, 1);
  const drawing = await gw.open(sites.page("http://draw.test/", "<canvas width=1200 height=700>"));
  assert.ok((await use("read_tab", { tabId: drawing.tabId })).page.note);

  await use("wait_for", { tabId, text: "Heading", timeoutMs: 5000 });
  await use("wait_for", { tabId, target: "More" });
  await use("wait_for", { tabId: asleep.tabId, textGone: "Loading" });
  await provoke("TIMEOUT", "wait_for", { tabId, text: "Never", timeoutMs: 100 });

  assert.equal((await use("activate_tab", { tabId: asleep.tabId })).tab.active, true);
  await use("screenshot", { tabId: asleep.tabId });
}

async function act({ gw, sites, use, provoke }) {
  sites.page("http://widget.test/", "<button>Framed</button>");
  const tab = await gw.open(sites.page("http://shop.test/", FORM));
  const { tabId } = tab;
  const value = (label) => tab.evaluate(`document.querySelector("[aria-label=${label}]").value`);

  await use("type", { tabId, target: "Note", text: "ab" });
  await use("press_key", { tabId, target: "Note", key: "c" });
  assert.equal(await value("Note"), "abc");
  const { elements } = await use("find_elements", { tabId });
  const [second] = (await use("find_elements", { tabId, offset: 1, maxResults: 1 })).elements;
  assert.equal(second.name, elements[1].name);
  const [go] = (await use("find_elements", { tabId, query: "Go" })).elements;

  await use("hover", { tabId, target: go.ref });
  assert.equal(await tab.evaluate("window.hovered"), true);
  assert.equal((await use("click", { tabId, target: go.ref })).result.observed, "page_changed");
  await use("select_option", { tabId, target: "Size", value: "Large" });
  assert.equal(await value("Size"), "Large");
  const fields = [
    { target: "Note", value: "filled", kind: "text" },
    { target: "Size", value: "Small", kind: "select" },
    { target: "Tick", value: "true", kind: "check" },
  ];
  assert.equal((await use("fill_form", { tabId, fields })).results[2].checked, true);
  assert.deepEqual([await value("Note"), await value("Size")], ["filled", "Small"]);
  await use("scroll", { tabId, deltaY: 100, target: "Tall" });
  assert.ok((await tab.evaluate("box.scrollTop")) > 0);

  await provoke("TARGET_NOT_FOUND", "click", { tabId, target: "Nothing" });
  const readOnly = { target: "Fixed", value: "y" };
  await provoke("TARGET_NOT_ACTIONABLE", "fill_form", { tabId, fields: [fields[0], readOnly] });
  await provoke("TARGET_AMBIGUOUS", "click", { tabId, target: "Edit" });
  await provoke("TARGET_NOT_ACTIONABLE", "click", { tabId, target: "Under" });
  await provoke("RESTRICTED_PAGE", "click", { tabId, target: "File" });
  await provoke("NAVIGATION_STOPPED", "click", { tabId, target: "Leave" });
  assert.equal((await use("click", { tabId, target: "Next" })).result.observed, "opened_tab");
  await use("navigate", { tabId, url: "http://shop.test/?again" });
  await provoke("TARGET_CHANGED", "click", { tabId, target: go.ref });

  await use("hover", { tabId, target: "Go" });
  await tab.evaluate(() => void (location = "http://blocked.test/late"));
  await until(async () => (await use("wait_for", { tabId, text: "Go" })).tab.stoppedNavigation);
}

async function navigate({ sites, use }) {
  const [one, two] = [1, 2].map((page) => sites.page(`http://book.test/${page}`, `Page ${page}`));
  const { tab } = await use("new_tab", { url: one, active: false, profile: "default" });
  assert.deepEqual([tab.url, tab.active], [one, false]);
  const { tabId } = tab;
  assert.equal((await use("navigate", { tabId, url: two })).tab.url, two);
  for (const [to, url] of Object.entries({ back: one, forward: two, reload: two })) {
    assert.equal((await use("navigate_history", { tabId, to })).tab.url, url);
  }
  const broken = sites.route("http://book.test/broken", (request) => request.socket.destroy());
  assert.ok((await use("navigate", { tabId, url: broken })).loadError);
  const endless = sites.route("http://book.test/endless", (_request, response) =>
    response.writeHead(200, { "content-type": "text/html" }).write("<p>More".repeat(300)),
  );
  assert.equal((await use("navigate", { tabId, url: endless })).loading, true);
  assert.equal((await use("close_tab", { tabId })).closed, true);
  const unseen = { url: sites.page("http://unseen.test/", "Unseen"), active: false };
  assert.deepEqual((await use("new_tab", unseen)).tab, { withheld: true });
}

async function runChildAgents({ sites, use, provoke }) {
  const site = await serveChatGpt(sites);
  site.showPage(`<button data-testid=login-button>Log in</button>`);
  await provoke("AGENT_UNAVAILABLE", "spawn_chatgpt_agent", { prompt: "Hello" });
  site.show(LAYOUTS.newer);
  const { tabId, active } = await use("spawn_chatgpt_agent", { prompt: "Hello", active: true });
  const chat = await until(() => site.chats[0]);
  assert.deepEqual([chat.prompt, active], ["Hello", true]);
  chat.response.end("Fine.");
  const { state, answer } = await use("read_chatgpt_agent", { tabId, waitSeconds: 30 });
  assert.deepEqual([state, answer], ["done", "Fine."]);
}

async function refuse({ gw, provoke }) {
  await provoke("INVALID_ARGUMENT", "read_tab", {});
  await provoke("TAB_NOT_FOUND", "read_tab", { tabId: 1 });
  await provoke("POLICY_DENIED", "new_tab", { url: "http://blocked.test/" });

  const ask = (page) => ["new_tab", { url: `http://ask.test/${page}` }];
  await provoke("APPROVAL_PENDING", ...ask("declined"));
  await (await nextPrompt(gw)).answer("deny");
  await provoke("APPROVAL_DECLINED", ...ask("declined"));

  await (await openPopup(gw)).click("#pause");
  await until(async () => !(await gw.ok("browser_status")).writeEnabled);
  await provoke("PAUSED", "list_tabs");
  await (await openPopup(gw)).click("#pause");
  await until(async () => (await gw.ok("browser_status")).writeEnabled);

  let page = 0;
  await until(async () => (await gw.fails(...ask(++page))).code === "BUSY");
  await provoke("BUSY", ...ask(page));
}

async function breakDown({ gw, provoke, note }) {
  await gw.writePolicy("broken.cedar", "permit (");
  await provoke("POLICY_INVALID", "list_tabs");
  await gw.writePolicy("broken.cedar", null);

  const audit = path.join(gw.home, "audit");
  fs.rmSync(audit, { recursive: true });
  fs.writeFileSync(audit, "");
  await provoke("AUDIT_FAILED", "list_tabs");
  fs.rmSync(audit);

  const file = path.join(gw.home, "extension/manifest.json");
  const manifest = JSON.parse(fs.readFileSync(file, "utf8"));
  fs.writeFileSync(file, JSON.stringify({ ...manifest, version: "0.0.1" }));
  await (await gw.worker()).evaluate(() => void setTimeout(() => chrome.runtime.reload()));
  const failsWith = async (code) => {
    const failure = async () => {
      const { error } = JSON.parse((await gw.cli("call", "list_tabs")).stdout);
      return error?.code === code && error;
    };
    note(code, await until(failure, { what: code }));
  };
  await failsWith("VERSION_MISMATCH");
  await gw.browser.quit();
  await failsWith("BROWSER_DISCONNECTED");
}
