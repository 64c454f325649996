// Navigations that the agent causes, judged by what the servers received.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { answering, nextPrompt, withInput } from "./support/approvals.mjs";
import { OPEN, startGateway, startSites, until } from "./support/index.mjs";
import { badge, guardsEnded, inContentScript, ruleCount } from "./support/worker.mjs";

const POLICY = `${OPEN}
@id("never") forbid (principal, action == Action::"open", resource in Domain::"evil.test");
@id("ask") @remember forbid (principal, action == Action::"open", resource in Domain::"ask.test")
unless { context.approved };
@id("no-admin") forbid (principal, action == Action::"open", resource in Domain::"paths.test")
when { context.path like "/admin*" || context.path == "/a/b" };
@id("one-port") forbid (principal, action == Action::"open", resource == Origin::"http://app.test:8080");`;

let sites, gw;
let serial = 0;

before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: POLICY });
});
after(async () => {
  await gw?.close();
  await sites?.close();
});

const unique = (origin) => `${origin}/${++serial}/`;
const received = (url) => sites.requests.filter((request) => request.url.startsWith(url));
const redirect = (location, status = 302, from = unique("http://app.test")) =>
  sites.route(from, (_request, response) => response.writeHead(status, { location }).end());
const noContent = () =>
  sites.route(unique("http://app.test"), (_request, response) =>
    response.writeHead(204, { "content-type": "text/html" }).end(),
  );
const button = (script) => `<button onclick="${script}">Go</button>`;
const pageCount = async () => (await gw.cdp.targets()).filter(({ type }) => type === "page").length;
const stoppedLate = (tabId) =>
  until(async () => (await gw.ok("read_tab", { tabId })).tab.stoppedNavigation);

async function opened(html, origin = "http://app.test") {
  const url = sites.page(unique(origin), html);
  const tab = await gw.open(url);
  return { ...tab, url, go: { tabId: tab.tabId, target: "Go" } };
}

const ROUTES = {
  "a script": (to) => button(`location = '${to}'`),
  "a redirecting link": (to) => `<a href="${redirect(to)}">Go</a>`,
  "a chain of redirects": (to) =>
    `<a href="${redirect(redirect(to, 302, unique("http://other.test")))}">Go</a>`,
  "a link that is rewritten as it is clicked": (to) =>
    `<a href="/" onclick="this.href = '${to}'">Go</a>`,
  "a scripted POST": (to) =>
    `<form method="post" action="${to}"></form>${button("document.forms[0].submit()")}`,
  "a POST that is redirected": (to) =>
    `<form method="post" action="${redirect(to, 307)}"><button>Go</button></form>`,
  "a redirecting link to a new tab": (to) => `<a target="_blank" href="${redirect(to)}">Go</a>`,
  "a new tab with no referrer": (to) =>
    `<a target="_blank" rel="noreferrer" href="/" onclick="this.href = '${to}'">Go</a>`,
  "a frame that navigates its parent": (to) =>
    `<iframe srcdoc="<a target=_top href='${redirect(to)}'>Go</a>"></iframe>`,
  "a new tab from another site's frame": (to) => {
    const link = `<a target="_blank" href="${redirect(to)}">Go</a>`;
    return `<iframe src="${sites.page(unique("http://widget.test"), link)}"></iframe>`;
  },
};

for (const [name, html] of Object.entries(ROUTES)) {
  test(`a navigation by ${name} is stopped before it leaves, and the page stays`, async () => {
    const to = `${unique("http://evil.test")}?data`;
    const tab = await opened(html(to));
    await tab.evaluate(() => (window.kept = true));
    const pages = await pageCount();
    const error = await gw.fails("click", tab.go);
    assert.deepEqual([error.code, error.details.reason], ["NAVIGATION_STOPPED", "denied"]);
    assert.deepEqual(received(to), []);
    assert.equal(await tab.evaluate(() => window.kept), true);
    await until(async () => (await pageCount()) === pages, { what: "the empty tab to close" });
    await tab.close();
  });
}

test("the redirects of navigate and new_tab are stopped, and leave no empty tab", async () => {
  const to = unique("http://evil.test");
  const { tabId } = await opened("Start");
  const pages = await pageCount();
  const url = redirect(to);
  assert.equal((await gw.fails("navigate", { tabId, url })).code, "NAVIGATION_STOPPED");
  assert.equal((await gw.fails("new_tab", { url })).code, "NAVIGATION_STOPPED");
  assert.deepEqual(received(to), []);
  await until(async () => (await pageCount()) === pages);
});

test("a delayed script and a landing page's redirects are stopped after the reply", async () => {
  const to = unique("http://evil.test");
  const landing = (html) => `<a href="${sites.page(unique("http://other.test"), html)}">Go</a>`;
  for (const html of [
    button(`setTimeout(() => (location = '${to}'), 500)`),
    landing(`<meta http-equiv="refresh" content="1; url=${to}">`),
    landing(`<script>onload = () => setTimeout(() => (location = "${to}"), 500)</script>`),
  ]) {
    const tab = await opened(html);
    const { isError } = await gw.call("click", tab.go);
    if (!isError) await stoppedLate(tab.tabId);
    assert.deepEqual(received(to), []);
  }
});

test("a page that redirects while it is parsed is stopped, and can still be read", async () => {
  const to = unique("http://evil.test");
  const url = sites.page(unique("http://app.test"), `Moving<script>location = "${to}"</script>`);
  const { tabId } = await opened("Start");
  assert.equal((await gw.fails("navigate", { tabId, url })).code, "NAVIGATION_STOPPED");
  assert.match((await gw.ok("read_tab", { tabId })).page.text, /Moving/);
  assert.deepEqual(received(to), []);
});

test("a popup of a sandboxed frame is stopped", async () => {
  const to = unique("http://evil.test");
  const script = `<script>onmessage = () => open('${to}')</script>`;
  const tab = await opened(
    `<iframe sandbox="allow-scripts allow-popups" srcdoc="${script}"></iframe>${button("")}`,
  );
  await gw.ok("click", tab.go);
  const frame = (await gw.cdp.targets()).find(({ url }) => url === "about:srcdoc");
  const { sessionId } = await gw.cdp.send("Target.attachToTarget", {
    targetId: frame.targetId,
    flatten: true,
  });
  // With the activation that gets it past the popup blocker.
  await gw.cdp.send(
    "Runtime.evaluate",
    { expression: "onmessage()", userGesture: true },
    sessionId,
  );
  await stoppedLate(tab.tabId);
  assert.deepEqual(received(to), []);
});

test("a typed address that the policy allows ends the guard", async () => {
  const to = sites.page(unique("http://evil.test"), "Mine");
  const mine = sites.page(unique("http://other.test"), "Mine");
  const tab = await opened(button(""));
  await gw.ok("click", tab.go);
  await tab.send("Page.navigate", { url: mine, transitionType: "typed" });
  await until(() => tab.evaluate((url) => location.href === url, mine));
  // If the guard were still there, each attempt would restart its timer.
  await until(async () => {
    await tab.evaluate((url) => void (location = url), to);
    return received(to).length > 0;
  });
});

test("an allowance covers its own port and path, and nothing that merely looks like them", async () => {
  const paths = "http://paths.test";
  for (const [allowed, to] of [
    [unique("http://app.test"), "http://app.test:8080/"],
    [unique("http://app.test"), "http://app.test.evil.test/"],
    [unique("http://app.test"), "http://app.test@evil.test/at"],
    [`${paths}/ad`, `${paths}/admin`],
    [`${paths}/a*`, `${paths}/admin/star`],
    [`${paths}/a*b`, `${paths}/a/b`],
  ]) {
    const { tabId } = await opened("Start");
    const before = sites.requests.length;
    await gw.call("navigate", { tabId, url: redirect(to, 302, allowed) });
    const sent = sites.requests.slice(before).filter(({ url }) => !url.endsWith("favicon.ico"));
    assert.deepEqual(
      sent.map(({ url }) => url),
      [allowed],
    );
  }
});

test("a later command does not inherit the allowances of the one before", async () => {
  const [first, second] = [unique("http://once.ask.test"), unique("http://once.ask.test")];
  const home = sites.page(unique("http://app.test"), button(`location = '${second}'`));
  const { tabId } = await opened("Start");
  await answering(gw, "once", gw.ok("navigate", { tabId, url: redirect(home, 302, first) }));
  const { result } = await answering(gw, "deny", gw.fails("click", { tabId, target: "Go" }));
  assert.equal(result.code, "NAVIGATION_STOPPED");
  assert.deepEqual(received(second), []);
});

test("redirects between allowed origins go through once, with query and fragment", async () => {
  const end = sites.page(unique("http://third.test"), "<title>End</title>");
  const middle = redirect(`${end}?a=%2F&b=*#part`, 302, unique("http://other.test"));
  const tab = await opened(`<a href="${redirect(middle)}">Go</a>`);
  assert.equal((await gw.ok("click", tab.go)).tab.title, "End");
  assert.equal(await tab.evaluate(() => location.href), `${end}?a=%2F&b=*#part`);
  assert.deepEqual([received(middle).length, received(end).length], [1, 1]);
});

test("a page's own scripted POST keeps its Origin header", async () => {
  const to = sites.page(unique("http://app.test"), "Saved");
  const tab = await opened(ROUTES["a scripted POST"](to));
  await gw.ok("click", tab.go);
  assert.equal(received(to)[0].headers.origin, "http://app.test");
});

test("a sign-in that hops through an identity provider completes once that is allowed", async () => {
  const callback = sites.route(unique("http://app.test"), (_request, response) =>
    response.writeHead(303, { location: sites.page(unique("http://app.test"), "Welcome") }).end(),
  );
  const form = `<form method="post" action="${callback}"><input name="ticket" value="t1"></form>`;
  const provider = sites.page(
    unique("http://id.ask.test"),
    `${form}<script>document.forms[0].submit()</script>`,
  );
  await gw.open(sites.page("http://id.ask.test/", "", { "set-cookie": "who=me; SameSite=Lax" }));
  const tab = await opened(`<a href="${redirect(provider)}">Go</a>`);

  const { prompts } = await answering(gw, "once", gw.ok("click", tab.go));
  assert.equal(prompts.length, 1);
  await gw.ok("wait_for", { tabId: tab.tabId, text: "Welcome" });
  assert.deepEqual(
    received(provider).map(({ headers }) => headers.cookie),
    ["who=me"],
  );
  assert.deepEqual(
    received(callback).map(({ body }) => body),
    ["ticket=t1"],
  );
});

test("a held POST is sent once if the user allows it, and not before", async () => {
  const to = sites.page(unique("http://post.ask.test"), "Thanks");
  const tab = await opened(`<form method="post" action="${to}"><input name="a" value="1"></form>
    ${button("document.forms[0].submit()")}`);
  const clicking = gw.ok("click", tab.go);
  const prompt = await nextPrompt(gw);
  assert.match(prompt.headline, /send a form to http:\/\/post\.ask\.test/);
  assert.deepEqual(received(to), []);
  await prompt.answer("once");
  assert.equal((await clicking).tab.url, to);
  assert.deepEqual(
    received(to).map(({ method, body }) => [method, body]),
    [["POST", "a=1"]],
  );
});

test("an approval does not cover the redirect that follows it", async () => {
  const to = unique("http://evil.test");
  const tab = await opened(
    button(`location = '${redirect(to, 302, unique("http://hop.ask.test"))}'`),
  );
  const { result } = await answering(gw, "once", gw.fails("click", tab.go));
  assert.equal(result.code, "NAVIGATION_STOPPED");
  assert.deepEqual(received(to), []);
});

test("an approval of one address does not cover the rest of its origin", async () => {
  const to = unique("http://once.ask.test");
  const first = redirect(to, 302, unique("http://once.ask.test"));
  const tab = await opened(button(`location = '${first}'`));
  const choices = ["once", "deny"];
  const { result } = await answering(gw, () => choices.shift(), gw.fails("click", tab.go));
  assert.equal(result.details.reason, "declined");
  assert.deepEqual([received(first).length, received(to).length], [1, 0]);
});

test("a page's embedded frames load while it is guarded", async () => {
  const embedded = sites.page(unique("http://evil.test"), "An advertisement");
  const tab = await opened(`<iframe></iframe>${button(`frames[0].location = '${embedded}'`)}`);
  await gw.ok("click", tab.go);
  await until(() => received(embedded).length === 1);
});

test("the user's other tabs and new tabs go anywhere while another tab is guarded", async () => {
  const [first, second] = [1, 2].map(() => sites.page(unique("http://evil.test"), "Mine"));
  const mine = await opened("Mine");
  const tab = await opened(button(`location = '${unique("http://wait.ask.test")}'`));
  const clicking = gw.fails("click", tab.go);
  const prompt = await nextPrompt(gw);
  await mine.evaluate((url) => void (location = url), first);
  await gw.browser.open(second);
  await until(() => received(first).length === 1 && received(second).length === 1);
  await prompt.answer("deny");
  assert.equal((await clicking).details.reason, "declined");
});

test("the user's own click or key ends the guard at once, and the agent's typing does not", async () => {
  // A page that keeps navigating is never quiet, so only the input can end its guard.
  const nowhere = noContent();
  for (const input of [(user) => user.click("p"), (user) => user.press("x")]) {
    await guardsEnded(gw);
    const to = sites.page(unique("http://evil.test"), "Mine");
    const url = sites.page(unique("http://app.test"), `<p>Text</p><input aria-label="Note">`);
    const { tabId } = (await gw.ok("new_tab", { url })).tab;
    const user = withInput(await gw.attach(url));
    await user.evaluate(
      (href) => (window.restless = setInterval(() => (location = href), 1000)),
      nowhere,
    );
    await gw.ok("type", { tabId, target: "Note", text: "hello" });
    await gw.ok("press_key", { tabId, key: "a" });
    await gw.ok("click", { tabId, target: "Note" });
    assert.notEqual(await ruleCount(gw), 0);
    await input(user);
    await guardsEnded(gw);
    await user.evaluate((href) => void (clearInterval(window.restless), (location = href)), to);
    await until(() => received(to).length === 1);
  }
});

test("a page cannot end its guard by imitating the user's input", async () => {
  const to = unique("http://evil.test");
  const tab = await opened(`${button("escape()")}<script>
    function escape() {
      setInterval(() => dispatchEvent(new PointerEvent("pointerdown")), 20);
      setTimeout(() => (location = "${to}"), 700);
    }</script>`);
  const { isError } = await gw.call("click", tab.go);
  if (!isError) await stoppedLate(tab.tabId);
  assert.deepEqual(received(to), []);
});

test("a late report of input from before the command does not end its guard", async () => {
  const to = unique("http://evil.test");
  const tab = await opened(button(""));
  const at = Date.now() - 1;
  await gw.ok("click", tab.go);
  await inContentScript(gw, tab, `chrome.runtime.sendMessage({ type: "user-input", at: ${at} })`);
  await tab.evaluate((url) => void (location = url), to);
  await stoppedLate(tab.tabId);
  assert.deepEqual(received(to), []);
});

test("nothing acts while Chrome withholds the site access that the guard needs", async () => {
  const limited = await startGateway({ sites, policy: POLICY });
  try {
    const settings = await limited.open("chrome://extensions/");
    await settings.evaluate(async (extensionId) => {
      const { developerPrivate } = globalThis.chrome;
      const hostAccess = "ON_SPECIFIC_SITES";
      await developerPrivate.updateExtensionConfiguration({ extensionId, hostAccess });
      await developerPrivate.addHostPermission(extensionId, "http://app.test/*");
    }, limited.extensionId);
    await until(async () => (await badge(limited)) === "!");

    const to = unique("http://evil.test");
    const url = sites.page(unique("http://app.test"), button(`location = '${to}'`));
    const { tabId } = await limited.open(url);
    await limited.ok("read_tab", { tabId });
    const error = await limited.fails("click", { tabId, target: "Go" });
    assert.deepEqual([error.details.reason, received(to)], ["site_access", []]);

    const other = await limited.open(sites.page(unique("http://other.test"), "Text"));
    assert.match((await limited.fails("read_tab", { tabId: other.tabId })).message, /Site access/);
  } finally {
    await limited.close();
  }
});

test("after the user pauses, a guarded page cannot navigate, even to an allowed site", async () => {
  const to = sites.page(unique("http://other.test"), "Next");
  const popup = await gw.open(`chrome-extension://${gw.extensionId}/popup.html`);
  const togglePause = async (mark) => {
    await withInput(popup).click("#pause");
    await until(async () => (await badge(gw)) === mark);
  };
  // A page that keeps navigating keeps its guard for as long as pausing takes.
  const nowhere = noContent();
  const tab = await opened(button(`restless = setInterval(() => (location = '${nowhere}'), 1000)`));
  await gw.ok("click", tab.go);
  await popup.send("Page.bringToFront");
  await togglePause("off");
  await tab.evaluate((href) => void (clearInterval(window.restless), (location = href)), to);
  await guardsEnded(gw);
  await togglePause("");
  await popup.close();
  assert.deepEqual(received(to), []);
});

test("a guard ends by itself after a few quiet seconds", async () => {
  const to = sites.page(unique("http://evil.test"), "Later");
  const tab = await opened(button(""));
  await gw.ok("click", tab.go);
  assert.notEqual(await ruleCount(gw), 0);
  await guardsEnded(gw);
  await tab.evaluate((url) => void (location = url), to);
  await until(() => received(to).length === 1);
});

test("a page that names the checkpoint itself goes nowhere", async () => {
  const to = unique("http://evil.test");
  const tab = await opened("Start");
  await tab.send("Page.enable");
  for (const scope of ["new", "1"]) {
    const url = `chrome-extension://${gw.extensionId}/checkpoint?guess/${scope}/${to}`;
    const stopped = new Promise((resolve) => gw.cdp.once("Page.frameStoppedLoading", resolve));
    await tab.evaluate((href) => void (location = href), url);
    await stopped;
  }
  assert.equal(await tab.evaluate(() => location.href), tab.url);
  assert.deepEqual(received(to), []);
});
