// `send` rules stop what an action sends, whatever the control is called.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { denyAll, nextPrompt, shownPrompt, withInput } from "./support/approvals.mjs";
import { OPEN, startGateway, startSites, until } from "./support/index.mjs";

const POLICY = `${OPEN}
@id("unseen") forbid (principal, action == Action::"see", resource in Domain::"unseen.test");
@id("never") @request("POST /releases/new; * /*action=purge")
forbid (principal, action == Action::"send", resource);
@id("deletes") @reason("It deletes.") @request("DELETE *; * /*/trash")
forbid (principal, action == Action::"send", resource) unless { context.approved };
@id("risky") forbid (principal, action == Action::"click", resource)
when { context has element && context.element.words.contains("erase") } unless { context.approved };`;

let sites, gw;
let count = 0;
const tabs = [];

before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: POLICY, config: { approval_wait_seconds: 1 } });
});

after(async () => {
  await gw?.close();
  await sites?.close();
});

afterEach(async () => {
  await denyAll(gw);
  await Promise.all(tabs.splice(0).map((tab) => tab.close()));
});

/** Each page has a site of its own, and `send(method, url)` for its handlers. */
async function show(html, origin = `http://app${++count}.test`) {
  const script =
    "<script>send = (method, url) => fetch(url, { method }).catch(() => 'failed')</script>";
  const tab = await gw.open(sites.page(`${origin}/`, `<!doctype html>${script}${html}`));
  tabs.push(tab);
  const { tabId } = tab;
  const received = (line) =>
    sites.requests
      .filter(({ url }) => url.startsWith(`${origin}/`))
      .filter(({ method, url }) => `${method} ${url.slice(origin.length)}`.startsWith(line)).length;
  return {
    ...tab,
    origin,
    received,
    click: (target = "Go") => gw.ok("click", { tabId, target }),
    stopped: async (target = "Go") => {
      const error = await gw.fails("click", { tabId, target });
      assert.equal(error.code, "REQUEST_STOPPED", error.message);
      return error;
    },
  };
}

const button = (script, name = "Go") => `<button onclick="${script}">${name}</button>`;

async function guardEnds() {
  const worker = await gw.worker();
  const rules = () => worker.evaluate(() => chrome.declarativeNetRequest.getSessionRules());
  await until(async () => (await rules()).every(({ action }) => action.type !== "redirect"));
}

describe("a request that a rule refuses", () => {
  for (const [way, script] of Object.entries({
    fetch: "send('POST', '/releases/new')",
    XMLHttpRequest: "x = new XMLHttpRequest(); x.open('POST', '/releases/new'); x.send()",
    "a beacon": "navigator.sendBeacon('/releases/new')",
    "a form aimed at a frame": "document.forms[0].submit()",
  })) {
    test(`is stopped when it is sent by ${way}`, async () => {
      const form =
        "<form method=post action=/releases/new target=f></form><iframe name=f></iframe>";
      const page = await show(button(script) + form);
      const { message, details } = await page.stopped();
      assert.match(message, /The page may now show/);
      assert.deepEqual(
        [details.reason, details.method, details.rules[0].id],
        ["denied", "POST", "never"],
      );
      assert.equal(page.received("POST"), 0);
      assert.equal(await shownPrompt(gw), undefined);
    });
  }

  test("is stopped when a service worker passes it on", async () => {
    const origin = "https://worker.test";
    const worker =
      "onactivate = () => clients.claim(); onfetch = (e) => e.respondWith(fetch(e.request))";
    sites.page(`${origin}/sw.js`, worker, { "content-type": "text/javascript" });
    const register = "<script>navigator.serviceWorker.register('/sw.js')</script>";
    const page = await show(button("send('POST', '/releases/new')") + register, origin);
    await until(() => page.evaluate("navigator.serviceWorker.controller !== null"));
    await page.evaluate(
      "document.querySelector('button').addEventListener('click', () => (tried = send('POST', '/releases/new')))",
    );
    await gw.call("click", { tabId: page.tabId, target: "Go" });
    assert.equal(await page.evaluate("tried"), "failed");
    assert.equal(page.received("POST"), 0);
  });

  test("is stopped as a navigation by tool, link, script or redirect, in any spelling", async () => {
    const page = await show(
      `<a href="/a?action=%70urge">Link</a><a href=/hop>Hop</a><a href=/hop2>Encoded</a>${button("location = '/a?action=purge'")}`,
    );
    const redirect = (location) => (_request, response) =>
      response.writeHead(302, { location }).end();
    sites.route(`${page.origin}/hop`, redirect("/a?action=PURGE"));
    sites.route(`${page.origin}/hop2`, redirect("/a?action=%70urge"));
    for (const target of ["Link", "Hop", "Encoded", "Go"]) await page.stopped(target);
    const url = `${page.origin}/a?action=pur%67e`;
    assert.equal((await gw.fails("navigate", { tabId: page.tabId, url })).code, "REQUEST_STOPPED");
    assert.equal((await gw.fails("new_tab", { url })).code, "REQUEST_STOPPED");
    assert.equal(page.received("GET /a"), 0);
  });

  test("stays stopped in a retry loop that outlasts the guard, and the user's click", async () => {
    const loop =
      "tries = 0; setInterval(go = () => send('POST', '/releases/new?_=' + Date.now()).then(() => tries++), 100); go()";
    const page = await show(`${button(loop)}<p>Text`);
    await page.stopped();
    await guardEnds();
    await withInput(page).click("p");
    const tries = await page.evaluate("tries");
    await until(async () => (await page.evaluate("tries")) > tries + 5);
    assert.equal(page.received("POST"), 0);
  });

  test("is not stopped in the user's other tab", async () => {
    const page = await show(button("send('POST', '/releases/new')"));
    const other = await gw.open(`${page.origin}/`, { background: true });
    tabs.push(other);
    await page.stopped();
    await other.evaluate("send('POST', '/releases/new')");
    assert.equal(page.received("POST"), 1);
  });
});

describe("a request that asks", () => {
  test("raises a prompt, and goes once on the next action after the approval", async () => {
    const page = await show(button("send('DELETE', '/notes/7?_=' + Date.now())"));
    assert.equal((await page.stopped()).details.reason, "pending");
    const prompt = await nextPrompt(gw);
    assert.match(prompt.text, /DELETE[^]*\/notes\/7/);
    assert.deepEqual(Object.keys(prompt.choices), ["deny", "once"]);
    await prompt.answer("once");
    assert.equal(page.received("DELETE"), 0);

    await page.click();
    assert.equal(page.received("DELETE"), 1);
    await page.stopped();
    assert.equal(page.received("DELETE"), 1);
  });

  test("admits no request with more parameters after its time", async () => {
    const script = "send('DELETE', '/notes/7?_=' + Date.now() + (window.more ?? ''))";
    const page = await show(button(script));
    await page.stopped();
    await (await nextPrompt(gw)).answer("once");
    await page.evaluate("more = '&all=1'");
    await page.stopped();
    assert.equal(page.received("DELETE"), 0);
  });

  test("leaves the requests that went out beside it in the error and the log", async () => {
    const page = await show(button("send('POST', '/drafts/beside'); send('DELETE', '/notes/7')"));
    const { requests } = (await page.stopped()).details;
    assert.deepEqual(
      requests.map(({ url }) => url),
      [`${page.origin}/drafts/beside`],
    );
    assert.match((await gw.cli("audit", "--json")).stdout, /drafts\/beside/);
  });

  test("is told by a read of the active tab, if it came after its call", async () => {
    const page = await show(button("window.clicked = true"));
    await page.click();
    await page.evaluate("send('DELETE', '/notes/7')");
    await nextPrompt(gw);
    await page.send("Page.bringToFront");
    const { tab } = await gw.ok("get_active_tab", { read: true });
    assert.equal(tab.stoppedRequest, page.origin);
  });

  test("says in its prompt that it was stopped, which a prompt before a click does not", async () => {
    const page = await show(button("send('DELETE', '/notes/7')") + button("", "Erase"));
    await page.stopped();
    const stopped = await nextPrompt(gw);
    assert.match(stopped.headline, /^test wants to send a request from/);
    assert.match(stopped.text, /was stopped before it reached the server[^]*client’s next action/);
    assert.match(stopped.choices.deny, /It stays stopped/);
    assert.match(stopped.choices.once, /On the client’s next action/);
    await stopped.answer("deny");

    await gw.fails("click", { tabId: page.tabId, target: "Erase" });
    assert.doesNotMatch((await nextPrompt(gw)).text, /stopped|next action/);
  });

  test("is admitted neither for another address nor on a later action", async () => {
    const page = await show(
      button("send('DELETE', '/notes/7')") + button("send('DELETE', '/notes/8')", "Other"),
    );
    await page.stopped();
    await (await nextPrompt(gw)).answer("once");
    await page.stopped("Other");
    await page.stopped();
    assert.equal(page.received("DELETE"), 0);
  });

  test("is asked about before a link or navigate sends it", async () => {
    const page = await show("<a href=/posts/1/trash>Go</a>");
    const url = `${page.origin}/posts/2/trash`;
    for (const [tool, args] of [
      ["click", { target: "Go" }],
      ["navigate", { url }],
    ]) {
      const [before, call] = [page.received("GET /posts"), { tabId: page.tabId, ...args }];
      assert.equal((await gw.fails(tool, call)).code, "APPROVAL_PENDING");
      await (await nextPrompt(gw)).answer("once");
      assert.equal(page.received("GET /posts"), before);
      await gw.ok(tool, call);
      assert.equal(page.received("GET /posts"), before + 1);
    }
  });

  test("goes with the one prompt that its control raised, which names the rule", async () => {
    const page = await show(button("send('DELETE', '/a'); send('POST', '/releases/new')", "Erase"));
    assert.equal(
      (await gw.fails("click", { tabId: page.tabId, target: "Erase" })).code,
      "APPROVAL_PENDING",
    );
    const prompt = await nextPrompt(gw);
    assert.match(prompt.text, /It deletes\./);
    await prompt.answer("once");
    assert.equal((await page.stopped("Erase")).details.rules[0].id, "never");
    assert.deepEqual([page.received("DELETE"), page.received("POST")], [1, 0]);
  });

  test("is not lifted by allowing the site", async () => {
    await gw.writePolicy(
      "test.cedar",
      POLICY.replace(
        "permit (principal, action, resource);",
        `permit (principal, action, resource) when { action != Action::"click" || context.approved };`,
      ),
    );
    try {
      const page = await show(button("send('DELETE', '/a')"));
      await gw.fails("click", { tabId: page.tabId, target: "Go" });
      await (await nextPrompt(gw)).answer("once");
      await page.stopped();
      assert.equal(page.received("DELETE"), 0);
    } finally {
      await gw.writePolicy("test.cedar", POLICY);
    }
  });

  test("and comes after the call has ended is stopped, asked about and reported", async () => {
    const page = await show(button("later = () => send('DELETE', '/a')"));
    await page.click();
    assert.equal(await page.evaluate("later()"), "failed");
    await nextPrompt(gw);
    assert.equal((await gw.ok("read_tab", { tabId: page.tabId })).tab.stoppedRequest, page.origin);
  });
});

describe("the requests that went out", () => {
  test("are in the result and the audit log, with no query and a scrubbed path", async () => {
    const page = await show(
      button("send('PUT', '/drafts/a81f03c9d2?to=ann'); send('GET', '/search?q=trash')"),
    );
    sites.route(`${page.origin}/drafts/a81f03c9d2`, (_request, response) =>
      response.writeHead(201).end(),
    );
    const { result } = await page.click();
    const sent = { method: "PUT", status: 201 };
    assert.equal(result.observed, "request_sent");
    assert.deepEqual(result.requests, [{ ...sent, url: `${page.origin}/drafts/…` }]);

    const folder = path.join(gw.home, "audit");
    const lines = fs
      .readdirSync(folder)
      .filter((name) => name.endsWith(".jsonl"))
      .flatMap((name) => fs.readFileSync(path.join(folder, name), "utf8").trim().split("\n"));
    assert.deepEqual(JSON.parse(lines.at(-1)).requests, [
      { ...sent, origin: page.origin, path: "/drafts/[REDACTED:id]" },
    ]);
    assert.equal(page.received("GET /search"), 1);
  });

  test("are at most ten, and only to origins that the client may see", async () => {
    const script =
      "send('POST', 'http://unseen.test/a'); for (n = 0; n < 12; n++) send('POST', '/log')";
    const page = await show(button(script));
    const { requests } = (await page.click()).result;
    assert.deepEqual(
      requests.map(({ url }) => url),
      Array(10).fill(`${page.origin}/log`),
    );
  });

  test("leave out those of a frame that the client may not read", async () => {
    const frame = sites.page(
      "http://unseen.test/frame",
      "<script>onmessage = (e) => fetch(e.origin + '/private', { method: 'POST', mode: 'no-cors' })</script>",
    );
    const page = await show(
      `${button("frames[0].postMessage('', '*'); send('POST', '/own')")}<iframe src=${frame}></iframe>`,
    );
    sites.route(`${page.origin}/own`, async (_request, response) => {
      await until(() => page.received("POST /private"));
      response.end();
    });
    assert.deepEqual(
      (await page.click()).result.requests.map(({ url }) => url),
      [`${page.origin}/own`],
    );
  });
});
