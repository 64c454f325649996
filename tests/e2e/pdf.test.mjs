// How a PDF is fetched, decided, redacted and bounded, and what the other tools make of one.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { bomb, LOCKED, pdf, text } from "./fixtures/pdf.mjs";
import { OPEN, startGateway, startSites, until } from "./support/index.mjs";

const RULES = `
@id("closed") forbid (principal, action == Action::"read", resource in Domain::"closed.test");
@id("staff") @pattern("EMP-[0-9]{6}") forbid (principal, action == Action::"reveal_custom", resource in Domain::"hr.test");
@id("all") @selector("body") forbid (principal, action == Action::"reveal_custom", resource in Domain::"hidden.test");
@id("flow") forbid (principal, action == Action::"open", resource in Domain::"elsewhere.test")
when { context.carries.contains(Domain::"bank.test") };`;
const TYPE = { "content-type": "application/pdf" };
const INVOICE = pdf([text("Amount due: 128.40")]);

let sites, gw;
let serial = 0;
const tabs = [];

before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: OPEN + RULES });
});

after(() => Promise.all([gw?.close(), sites?.close()]));
afterEach(() => Promise.all(tabs.splice(0).map((tab) => tab.close())));

const address = (host = "files.test") => `http://${host}/${++serial}/file`;
const serve = (file, host) => sites.page(address(host), file, TYPE);
const requestsFor = (url) => sites.requests.filter((request) => request.url === url);

async function open(url) {
  const tab = await gw.open(url);
  tabs.push(tab);
  const call = (how) => (name, args) => how(name, { tabId: tab.tabId, ...args });
  const [ok, fails] = [call(gw.ok), call(gw.fails)];
  return { ...tab, ok, fails, read: async (args) => (await ok("read_tab", args)).page };
}

/** Serves the invoice once, uncached, and leaves later requests to `again`. */
function serveOnce(again, host) {
  const url = address(host);
  const headers = { ...TYPE, "cache-control": "no-store", "set-cookie": "session=1" };
  return sites.route(url, (request, response) =>
    requestsFor(url).length > 1
      ? again(request, response)
      : response.writeHead(200, headers).end(INVOICE),
  );
}

describe("reading", () => {
  test("gives the pages in order, redacted", async () => {
    const file = pdf([text("Card 4111 1111 1111 1111"), text("Badge EMP-123456")]);
    assert.match(
      (await (await open(serve(file, "hr.test"))).read()).text,
      /^\[page 1 of 2\]\nCard \[REDACTED:\w+\]\n\n\[page 2 of 2\]\nBadge \[REDACTED:\w+\]$/,
    );
  });

  test("offsets and waits share one request, which has the cookies", async () => {
    const file = pdf(
      Array.from({ length: 200 }, (_, n) => text(`Clause ${n} of the long contract`)),
    );
    const url = serveOnce(({ headers }, response) =>
      response.writeHead(200, TYPE).end(headers.cookie ? file : ""),
    );
    const tab = await open(url);
    let [joined, page] = ["", { truncated: true }];
    while (page.truncated) {
      page = await tab.read({ offset: joined.length, maxCharacters: 1000 });
      joined += page.text;
    }
    assert.equal(joined, (await tab.read()).text);
    assert.match(joined, /\[page 200 of 200\]\nClause 199 of the long contract$/);
    await tab.ok("wait_for", { text: "Clause 150" });
    assert.equal(requestsFor(url).length, 2);
  });

  test("a file that the policy closes is not fetched", async () => {
    const url = serveOnce((_, response) => response.end(), "closed.test");
    assert.equal((await (await open(url)).fails("read_tab")).code, "POLICY_DENIED");
    assert.equal(requestsFor(url).length, 1);
  });

  test("a selector rule for the body hides the whole file", async () => {
    const tab = await open(serve(INVOICE, "hidden.test"));
    assert.match((await tab.read()).text, /^\[REDACTED:\w+\]$/);
    assert.equal((await tab.fails("screenshot")).details.reason, "custom_redaction");
  });

  test("flow control follows its text", async () => {
    const words = "Transfer reference quartz marmalade 7731 heron";
    await (await open(serve(pdf([text(words)]), "bank.test"))).read();
    const url = `http://elsewhere.test/?q=${encodeURIComponent(words)}`;
    assert.equal((await gw.fails("new_tab", { url })).code, "POLICY_DENIED");
  });
});

describe("inside a page", () => {
  const viewers = {
    iframe: (url) => `<iframe src="${url}"></iframe>`,
    embed: (url) => `<embed src="${url}" type="application/pdf">`,
    object: (url) => `<object data="${url}" type="application/pdf"></object>`,
  };
  const readUntil = (tab, pattern) =>
    until(async () => pattern.exec((await tab.read()).text)?.input);

  for (const [name, viewer] of Object.entries(viewers)) {
    for (const host of ["files.test", "other.test"]) {
      test(`an ${name} from ${host}`, async () => {
        const html = `<p>Before</p>${viewer(serve(INVOICE, host))}<p>After</p>`;
        const tab = await open(sites.page(address(), html));
        assert.match(
          await readUntil(tab, /128/),
          new RegExp(`Before.*${host}.*due: 128.40.*After`, "s"),
        );
      });
    }
  }

  test("a hidden or closed one is not fetched", async () => {
    const [hidden, closed] = ["files.test", "closed.test"].map((host) =>
      serveOnce((_, response) => response.end(), host),
    );
    const html = `<div style="opacity:0">${viewers.embed(hidden)}</div>${viewers.iframe(closed)}${viewers.embed(serve(INVOICE))}`;
    assert.match(await readUntil(await open(sites.page(address(), html)), /128/), /withheld/);
    assert.deepEqual([requestsFor(hidden).length, requestsFor(closed).length], [1, 1]);
  });
});

describe("a file that cannot be read says why", () => {
  const note = async (url) => (await (await open(url)).read()).note;

  test("a redirect is not followed", async () => {
    const location = serve(pdf([text("Another file")]));
    const url = serveOnce((_, response) => response.writeHead(302, { location }).end());
    assert.match(await note(url), /did not give the file again/);
    assert.deepEqual(requestsFor(location), []);
  });

  test("a one-time address", async () => {
    const tab = await open(serveOnce((_, response) => response.writeHead(410).end()));
    assert.match((await tab.read()).note, /only once.*screenshot/);
    assert.match(
      (await tab.fails("wait_for", { textGone: "Amount" })).message,
      /may still be there/,
    );
  });

  test("the answer to a form", async () => {
    const url = sites.route(address(), ({ method }, response) =>
      method === "POST" ? response.writeHead(200, TYPE).end(INVOICE) : response.end("<p>A form"),
    );
    const tab = await open(
      sites.page(address(), `<form method=post action="${url}"><button>Go</button></form>`),
    );
    await tab.ok("click", { target: "Go" });
    assert.match((await tab.read()).note, /answer to a form/);
  });

  test("encrypted", async () => {
    assert.match(await note(serve(pdf([text("x")], { trailer: LOCKED }))), /encrypted/);
  });

  test("broken", async () => {
    assert.match(await note(serve("%PDF-1.7\nnothing more")), /damaged/);
  });

  test("a file of 60 MB is read, and one that never ends is not", async () => {
    const large = pdf([text("Still here")], { padding: 60 << 20 });
    assert.match((await (await open(serve(large))).read()).text, /Still here/);
    const endless = serveOnce((_, response) => {
      const more = () => response.write(Buffer.alloc(1 << 20));
      response.writeHead(200, TYPE).on("drain", more);
      more();
    });
    assert.match(await note(endless), /larger than 64 MB/);
  });

  test("a decompression bomb costs only its own pages", async () => {
    const page = await (await open(serve(pdf([text("First"), bomb()])))).read();
    assert.equal(page.text, "[page 1 of 2]\nFirst");
    assert.match(page.note, /stopped at 1024 MB/);
    assert.match((await (await open(serve(INVOICE))).read()).text, /128.40/);
  });
});

describe("other tools", () => {
  test("a screenshot is taken unless it could show what a rule hides", async () => {
    const { tabId } = await open(serve(INVOICE, "hr.test"));
    // Chrome lists the viewer as a frame until it has started, and a capture needs steady frames.
    const worker = await gw.worker();
    const isSteady = async () => {
      const [{ id }] = await chrome.tabs.query({ active: true, url: "http://hr.test/*" });
      return (await chrome.webNavigation.getAllFrames({ tabId: id })).length === 1;
    };
    await until(() => worker.evaluate(isSteady));
    const { content } = await gw.call("screenshot", { tabId });
    assert.ok(
      content.some(({ type }) => type === "image"),
      JSON.stringify(content),
    );
    const badge = await open(serve(pdf([text("EMP-123456")]), "hr.test"));
    assert.equal((await badge.fails("screenshot")).details.reason, "custom_redaction");
  });

  test("an unchecked file is not captured, and neither tool points at the other", async () => {
    const tab = await open(serveOnce((_, response) => response.writeHead(410).end(), "hr.test"));
    const { details, message } = await tab.fails("screenshot");
    assert.equal(details.reason, "custom_redaction");
    assert.doesNotMatch(message, /read_tab/);
    assert.doesNotMatch((await tab.read()).note, /screenshot/);
  });

  test("a closed frame that a page put over the viewer is not captured", async () => {
    const tab = await open(serve(INVOICE));
    await tab.evaluate(
      (src) =>
        new Promise((resolve) => {
          const style = "position:fixed;top:0";
          const onload = () => resolve();
          document.documentElement.append(
            Object.assign(document.createElement("iframe"), { src, style, onload }),
          );
        }),
      sites.page(address("closed.test"), "Private"),
    );
    assert.equal((await tab.fails("screenshot")).details.reason, "withheld_frame");
  });

  test("actions are refused", async () => {
    const tab = await open(serve(INVOICE));
    const actions = {
      click: { target: "Amount" },
      press_key: { key: "End" },
      scroll: { deltaY: 500 },
    };
    for (const [name, args] of Object.entries(actions)) {
      const { code, details } = await tab.fails(name, args);
      assert.deepEqual([name, code, details.reason], [name, "TARGET_NOT_ACTIONABLE", "pdf"]);
    }
  });
});
