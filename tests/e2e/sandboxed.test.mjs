// Sandboxed and blob: documents are read as the origin that they came from.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { OPEN, startGateway, startSites, until } from "./support/index.mjs";

const POLICY = `${OPEN}
@id("no-bank") forbid (principal, action, resource in Domain::"bank.test");
@id("no-mail-addresses") forbid (principal, action == Action::"reveal_email", resource in Domain::"mail.test");
@id("private-addresses") forbid (principal, action == Action::"reveal_email", resource in Domain::"paths.test")
when { context.path like "/private/*" };`;

let sites, gw;
let pages = 0;
const tabs = [];

const at = (place, html) => sites.page(`http://${place}/${pages++}`, `<!doctype html>${html}`);
const labelled = (host, text) => `[FRAME http://${host}]\n${text}\n[END FRAME]`;
const blobUrl = (html) =>
  `URL.createObjectURL(new Blob([${JSON.stringify(html).replaceAll("</", "<\\/")}], { type: "text/html" }))`;
const blobFrame = (html, attributes = "") =>
  `<iframe ${attributes}></iframe><script>document.currentScript.previousSibling.src = ${blobUrl(html)}</script>`;

before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: POLICY });
});

after(async () => {
  await gw?.close();
  await sites?.close();
});

afterEach(() => Promise.all(tabs.splice(0).map((tab) => tab.close())));

describe("a sandboxed frame", () => {
  test("is read, redacted and labelled as the origin that it came from", async () => {
    const mail = at("mail.test", "from ann@example.org");
    const text = await read(
      `<iframe sandbox=allow-scripts src=${mail}></iframe><iframe sandbox srcdoc="<p>mail body"></iframe>`,
    );
    const frames = [
      labelled("mail.test", "from [REDACTED:email]"),
      labelled("top.test", "mail body"),
    ];
    assert.equal(text, frames.join("\n"));
  });

  test("of a forbidden origin is withheld", async () => {
    const text = await read(`<iframe sandbox src=${at("bank.test", "balance")}></iframe>`);
    assert.equal(text, "[FRAME withheld]");
  });

  test("keeps hidden text out", async () => {
    const text = await read(
      '<iframe sandbox srcdoc="shown<p hidden>LOST<p style=opacity:0>LOST"></iframe>',
    );
    assert.equal(text, labelled("top.test", "shown"));
  });

  test("lists its links, and is never acted on", async () => {
    const body =
      "<a href=http://b.test/next>Next</a><button onclick='this.remove()'>Go</button><input aria-label=Name>";
    const { tabId } = await open(`<iframe sandbox=allow-scripts srcdoc="${body}"></iframe>`);
    const { elements } = await gw.ok("find_elements", { tabId });
    assert.deepEqual(
      elements.map(({ name, sandboxed }) => [name, sandboxed]),
      [
        ["Next", true],
        ["Go", true],
        ["Name", true],
      ],
    );
    for (const [tool, args] of [
      ["click", { target: "Go" }],
      ["click", { target: elements[0].ref }],
      ["hover", { target: "Go" }],
      ["type", { target: "Name", text: "Ann" }],
      ["press_key", { target: "Go", key: "Enter" }],
    ]) {
      const { code, message, details } = await gw.fails(tool, { tabId, ...args });
      assert.deepEqual([code, details.acted], ["RESTRICTED_PAGE", "no"], tool);
      assert.match(message, /sandboxed/);
    }
    await gw.ok("wait_for", { tabId, text: "Go", timeoutMs: 1000 });
  });
});

describe("a page that its server sandboxed", () => {
  const upload = () =>
    sites.route(`http://top.test/${pages++}`, (_request, response) => {
      response.writeHead(200, {
        "content-type": "text/html",
        "content-security-policy": "sandbox",
      });
      response.end('Raw file<div style="height:5000px"></div>');
    });

  test("is read and captured, but not acted on", async () => {
    tabs.push(await gw.open(upload()));
    const { tabId } = tabs.at(-1);
    assert.equal((await gw.ok("read_tab", { tabId })).page.text, "Raw file");
    const { content } = await gw.call("screenshot", { tabId });
    assert.ok(
      content.some(({ type }) => type === "image"),
      JSON.stringify(content),
    );
    assert.equal((await gw.fails("scroll", { tabId, deltaY: 100 })).code, "RESTRICTED_PAGE");
    assert.equal(
      (await gw.fails("wait_for", { tabId, text: "x-ray", timeoutMs: 700 })).code,
      "TIMEOUT",
    );
  });

  test("can be left by going back", async () => {
    const { tabId } = await open(`<title>List</title><a href=${upload()}>Raw</a>`);
    await gw.ok("click", { tabId, target: "Raw" });
    assert.equal((await gw.ok("navigate_history", { tabId, to: "back" })).tab.title, "List");
  });
});

describe("a blob: frame", () => {
  test("is read in its place, with the frames inside it", async () => {
    const inner = `two <iframe src=${at("b.test", "three")}></iframe>${blobFrame("four")}`;
    const nested = `two\n${labelled("b.test", "three")}\n${labelled("top.test", "four")}`;
    assert.equal(
      await read(`one ${blobFrame(inner)} five`),
      `one\n${labelled("top.test", nested)}\nfive`,
    );
  });

  test("is read when it is sandboxed, or a script sent it there", async () => {
    const moved = `<iframe></iframe><script>frames[1].location = ${blobUrl("moved")}</script>`;
    const { tabId } = await open(blobFrame("boxed", "sandbox") + moved);
    await gw.ok("wait_for", { tabId, text: "moved" });
    assert.equal(
      await textOf(tabId),
      `${labelled("top.test", "boxed")}\n${labelled("top.test", "moved")}`,
    );
  });

  test("leaves no trace when it is hidden", async () => {
    assert.equal(
      await read(blobFrame("LOST", "hidden") + blobFrame("shown")),
      labelled("top.test", "shown"),
    );
  });

  test("is withheld with its forbidden parent", async () => {
    const bank = at("bank.test", blobFrame("balance"));
    const text = await read(`<iframe src=${bank}></iframe>${blobFrame("shown")}`);
    assert.equal(text, `[FRAME withheld]\n${labelled("top.test", "shown")}`);
  });

  test("takes its parent's path, as a srcdoc frame does", async () => {
    const frames = `${blobFrame("ann@example.org")}<iframe sandbox srcdoc=ann@example.org></iframe>`;
    assert.equal((await read(frames, "paths.test/public")).match(/ann@/g).length, 2);
    assert.equal((await read(frames, "paths.test/private")).match(/REDACTED:email/g).length, 2);
  });

  test("is acted on, and its controls are listed after the page's", async () => {
    const inside = "<button onclick=\"this.textContent='Done'\">Go</button>";
    const { tabId } = await open(`<button>First</button>${blobFrame(inside)}`);
    const { elements } = await gw.ok("find_elements", { tabId, offset: 1 });
    assert.deepEqual(
      elements.map(({ name }) => name),
      ["Go"],
    );
    await gw.ok("click", { tabId, target: elements[0].ref });
    assert.match(await textOf(tabId), /Done/);
  });

  test("of a sandboxed document is withheld, as is a data: frame", async () => {
    const maker = at("b.test", blobFrame("LOST"));
    const text = await read(
      `<iframe sandbox=allow-scripts src=${maker}></iframe><iframe src="data:text/html,LOST"></iframe>`,
    );
    assert.equal(text, `${labelled("b.test", "[FRAME withheld]")}\n[FRAME withheld]`);
  });
});

describe("a tab that shows a blob", () => {
  async function openBlob(place) {
    const tab = await open("<title>Maker</title>", place);
    await tab.evaluate(`location = ${blobUrl("<title>Blob</title>ann@example.org")}`);
    const shows = async () =>
      (await gw.cdp.send("Target.getTargets")).targetInfos.some(({ title }) => title === "Blob");
    await until(shows, { what: "the blob to load" });
    return tab.tabId;
  }

  test("is listed, read and redacted as its origin", async () => {
    const tabId = await openBlob("mail.test");
    const { tab, page } = await gw.ok("read_tab", { tabId });
    assert.match(tab.url, /^blob:http:\/\/mail\.test\//);
    assert.equal(page.text, "[REDACTED:email]");
    assert.ok((await gw.ok("list_tabs")).tabs.some((listed) => listed.tabId === tabId));
    const { content } = await gw.call("screenshot", { tabId });
    assert.ok(
      content.some(({ type }) => type === "image"),
      JSON.stringify(content),
    );
    assert.equal((await gw.ok("navigate_history", { tabId, to: "back" })).tab.title, "Maker");
  });

  test("is withheld on an origin that has path rules", async () => {
    const tabId = await openBlob("paths.test/private");
    assert.equal((await gw.fails("read_tab", { tabId })).code, "RESTRICTED_PAGE");
    assert.ok((await gw.ok("list_tabs")).tabs.every((listed) => listed.tabId !== tabId));
  });
});

async function open(html, place = "top.test") {
  tabs.push(await gw.open(at(place, html)));
  return tabs.at(-1);
}

async function read(html, place) {
  return textOf((await open(html, place)).tabId);
}

async function textOf(tabId) {
  return (await gw.ok("read_tab", { tabId })).page.text.replace(/\n+/g, "\n").trim();
}
