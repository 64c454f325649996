// A read holds what a person could see by scrolling: nothing more, and nothing less.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { LOOK_ALIKES, numbered, ODD_SHEET, PAGES, PIECES } from "./fixtures/visibility.mjs";
import { OPEN, startGateway, startSites } from "./support/index.mjs";

let sites, gw;
let pages = 0;

before(async () => {
  sites = await startSites();
  sites.page("http://cdn.test/odd.css", ODD_SHEET, { "content-type": "text/css" });
  gw = await startGateway({ sites, policy: OPEN });
});

after(async () => {
  await gw?.close();
  await sites?.close();
});

for (const background of [false, true]) {
  describe(`in a ${background ? "background" : "foreground"} tab`, () => {
    const pieces = numbered(PIECES);
    let result;
    before(async () => {
      const sections = pieces.map(({ html }) => `<section style="margin:12px 0">${html}</section>`);
      result = await read(sections.join(""), background);
    });
    for (const piece of pieces)
      test(`a read returns only the visible text of ${piece.name}`, () => check(result, piece));
  });
}

for (const page of numbered(PAGES)) {
  test(`a read returns only the visible text of ${page.name}`, async () => {
    check(await read(page.html, true), page);
  });
}

for (const page of numbered(LOOK_ALIKES)) {
  test(`one of many similar elements is dropped when hidden ${page.name}`, async () => {
    const result = await read(page.html, true);
    check(result, page);
    assert.equal(result.page.text.match(/row/g).length, 300);
  });
}

test("each hidden piece is counted, and markup without text is not", async () => {
  const hidden = '<p hidden>a<b>b</b></p><p style="color:#fff">c</p><p style="opacity:0">d</p>';
  const empty = "<div hidden><img><script>1</script></div><style>p{}</style>";
  const { page, security } = await read(`shown${hidden}${empty}`, true);
  assert.equal(page.text, "shown");
  assert.equal(security.hiddenText, 3);
});

test("screen-reader-only text names a link, but is not in the text", async () => {
  const only = "position:absolute;width:1px;height:1px;overflow:hidden";
  const link = `<a href=/cart><svg width=20 height=20></svg><span style="${only}">Cart</span></a>`;
  const { page } = await read(`Shop ${link}`, true);
  assert.equal(page.text, "Shop");
  assert.deepEqual(page.links, [{ text: "Cart", href: "http://site.test/cart" }]);
});

test("clipping never cuts a card number into a part that escapes redaction", async () => {
  const line = (width) =>
    `<div style="width:${width}px;overflow:hidden;white-space:nowrap">Paid by 4111 1111 1111 1111 today</div>`;
  const { page } = await read([70, 100, 130, 160].map(line).join(""), true);
  assert.doesNotMatch(page.text, /111/);
  assert.equal(page.text.match(/REDACTED:card/g).length, 4);
});

test("a transition that stalls in a background tab is read in its end state, and then restored", async () => {
  const html = '<p id=p style="opacity:0;transition:opacity 1s 3s">Saved</p>';
  const tab = await gw.open(sites.page("http://site.test/fade", html), { background: true });
  await tab.evaluate(() => {
    const p = document.querySelector("p");
    getComputedStyle(p).opacity;
    p.style.opacity = 1;
    globalThis.fade = p.getAnimations()[0];
  });
  const started = Date.now();
  const { page } = await gw.ok("read_tab", { tabId: tab.tabId });
  assert.equal(page.text, "Saved");
  const time = await tab.evaluate(() => globalThis.fade.currentTime);
  assert.ok(time <= Date.now() - started + 1000, `the transition was left at ${time} ms`);
});

async function read(html, background) {
  const doctype = html.startsWith("<!-- quirks") ? "" : "<!doctype html>";
  const tab = await gw.open(sites.page(`http://site.test/${pages++}`, doctype + html), {
    background,
  });
  const result = await gw.ok("read_tab", { tabId: tab.tabId, maxCharacters: 100_000 });
  await tab.close();
  return result;
}

function check(result, { seen, lost }) {
  const whole = JSON.stringify(result);
  assert.deepEqual(
    {
      missing: seen.filter((word) => !whole.includes(word)),
      leaked: lost.filter((word) => whole.includes(word)),
    },
    { missing: [], leaked: [] },
  );
}
