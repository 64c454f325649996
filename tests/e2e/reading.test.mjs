// What `read_tab` makes of a page: structure, fields, the user's rules, paging and notes.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { OPEN, startGateway, startSites, until } from "./support/index.mjs";

const CARD = ["4111", "1111", "1111", "1111"];

const hiding = (css, host) => `@id("hide-on-${host}") @selector("${css}")
  forbid (principal, action == Action::"reveal_custom", resource in Domain::"${host}");`;

let sites, gw;
let pages = 0;
const tabs = [];

before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: OPEN + hiding(".salary", "hr.test") });
});

after(async () => {
  await gw?.close();
  await sites?.close();
});

afterEach(() => Promise.all(tabs.splice(0).map((tab) => tab.close())));

describe("structure", () => {
  const cases = {
    "headings and paragraphs": [
      "<h1>One</h1><p>a <b>b</b>c\n  d</p><div role=heading aria-level=3>Two</div>e<br>f<h2></h2>",
      "# One\na bc d\n\n### Two\ne\nf",
    ],
    lists: [
      "<ul><li>a<ol start=4><li><p>b</p><li hidden>x<li>c</ol><li><li>d</ul>",
      "- a\n  4. b\n  5. c\n- d",
    ],
    "table rows, with empty cells in place": [
      "<table><tr><th><th>Q1<th>Q2<tr><td>East<td><td><div>7</div><tr><td>West<td>9<td></table>after",
      "| | Q1 | Q2 |\n| East | | 7 |\n| West | 9 | |\nafter",
    ],
    "cells that span columns and rows": [
      "<table><tr><th colspan=2>Plan<th>Price<tr><td rowspan=2>Team<td>Month<td>40<tr><td>Year<td>400</table>",
      "| Plan | | Price |\n| Team | Month | 40 |\n| | Year | 400 |",
    ],
    "a superscript after a number, and after a word": [
      "10<sup>6</sup> m<sup>2</sup> 5<sup></sup>0",
      "10^6 m^2 50",
    ],
    "inline elements that only a margin keeps apart": [
      '<b style="margin-right:4px">Qty 2</b><i>15</i><u>.00</u>',
      "Qty 2 15.00",
    ],
    "an ARIA grid": [
      "<div role=grid><div role=row><div role=gridcell>a</div><div role=gridcell>b</div></div></div>",
      "| a | b |",
    ],
    "a table that is only layout": ["<table><tr><td><h2>Hi</h2><p>there</table>", "## Hi\nthere"],
    "code, with its spacing": [
      "<pre><code><b>fn</b> main() {\n    <i>go</i>();\n\n <i>x</i>\n <i>y</i>\n}\n</code></pre>done",
      "```\nfn main() {\n    go();\n\n x\n y\n}\n```\ndone",
    ],
    "boxes that stand side by side": [
      '<div style="display:flex;gap:9px"><div>Total</div><div>12</div></div><div>next</div>',
      "Total 12\nnext",
    ],
    "fields' values": [
      "<label>To <input value=Ann></label><input placeholder=Subject><br><textarea>a\nb</textarea><br>" +
        "<select><option>S<option selected>M</select><input type=checkbox checked><input type=radio><input type=submit value=Go>",
      "To [Ann] [placeholder: Subject]\n[a\nb]\n[M] [x] [ ] Go",
    ],
    "open and closed shadow roots, in slot order": [
      "<div><template shadowrootmode=closed>1 <slot name=a></slot> <span><template shadowrootmode=open>3 <slot></slot></template><slot></slot></span> <slot name=z>5</slot></template>4<b slot=a>2</b></div>",
      "1 2 3 4 5",
    ],
    "elements named like the document's properties": [
      "<img name=documentElement><img name=body><img name=querySelector><form name=head></form><img name=getAnimations>text",
      "text",
    ],
  };
  for (const [name, [html, text]] of Object.entries(cases)) {
    test(`a read keeps ${name}`, async () => assert.equal((await read(html)).page.text, text));
  }

  test("headings and links contain the page's text without Markdown", async () => {
    const { page } = await read(
      '<html lang=de><meta name=description content="About us"><ul><li><a href=/a><h2>First</h2></a></ul>' +
        '<a href="b?x=1" aria-label=Home><svg width=9 height=9></svg></a><a href="javascript:go()">Run</a>',
    );
    assert.deepEqual(page.headings, [{ level: 2, text: "First" }]);
    assert.deepEqual(page.links, [
      { text: "First", href: "http://site.test/a" },
      { text: "Home", href: "http://site.test/b?x=1" },
    ]);
    assert.deepEqual([page.language, page.description], ["de", "About us"]);
  });
});

describe("a card number is redacted when it is split", () => {
  const each = (wrap) => CARD.map(wrap).join("");
  const cases = {
    "across inline elements": each((part) => `<b>${part.slice(0, 1)}</b><i>${part.slice(1)}</i>`),
    "by hidden text": each((part) => `${part}<span hidden>x</span>`),
    "across shadow roots": each(
      (part) => `<span><template shadowrootmode=closed>${part}</template></span>`,
    ),
    "across boxes": `<div style="display:flex;gap:9px">${each((part) => `<div>${part}</div>`)}</div>`,
    "across cells": `<table><tr>${each((part) => `<td>${part}`)}</table>`,
    "across inputs": each((part) => `<input value=${part}>`),
    "across disabled inputs": each((part) => `<input disabled size=4 value=${part}>`),
    "across inputs with dashes": CARD.map((part) => `<input size=4 value=${part}>`).join(" - "),
    "across inputs in cells": `<table><tr>${each((part) => `<td><input size=4 value=${part}>`)}</table>`,
    "across short inputs": `<p>${each((part) => `<span><input maxlength=4 value=${part}></span>`)}</p>`,
    "across links": each((part) => `<a href=/x>${part}</a> `),
    "across buttons, after much hidden text":
      `<button>${CARD[0]}</button><span hidden>${"x".repeat(900)}</span><span style="font-size:0">${"x".repeat(900)}</span>` +
      CARD.slice(1)
        .map((part) => `<button>${part}</button>`)
        .join(""),
  };
  for (const [name, html] of Object.entries(cases)) {
    test(name, async () => {
      const { tabId } = await open(html);
      const { page } = await gw.ok("read_tab", { tabId });
      const { elements } = await gw.ok("find_elements", { tabId });
      assert.match(page.text, /REDACTED:card|secret field/);
      assert.doesNotMatch(JSON.stringify([page, elements]), /111/);
    });
  }
});

describe("secret fields", () => {
  const cases = {
    type: "<input type=password value=hunter2>",
    "a hidden type that a style shows":
      '<input type=hidden value=hunter2 style="display:block!important"><input type=password>',
    autocomplete: '<input autocomplete="section-a one-time-code" value=hunter2>',
    "a payment autocomplete": "<input autocomplete=cc-exp value=hunter2>",
    name: "<input name=user[newPassword] value=hunter2>",
    id: "<input id=card_cvc value=hunter2>",
    label: "<label for=f>Verification code</label><input id=f value=hunter2>",
    "a label in another language": "<label>Contraseña <input value=hunter2></label>",
    "a label beside it": "<label>PIN</label><input value=hunter2>",
    "aria-labelledby": "<p id=l>Recovery phrase</p><textarea aria-labelledby=l>hunter2</textarea>",
    masking: '<input style="-webkit-text-security:disc" value=hunter2>',
    "a button that would hide it again":
      '<div><input value=hunter2><button aria-label="Hide password"></button></div>',
    "its component":
      "<x-field type=password><template shadowrootmode=closed><input value=hunter2></template></x-field>",
    "an editable region's label": "<div contenteditable aria-label=Password><p>hunter2</p></div>",
  };
  for (const [clue, html] of Object.entries(cases)) {
    test(`a field is detected as secret by ${clue}`, async () => assertSecret(await open(html)));
  }

  const reveals = {
    "its type is flipped": () => (document.querySelector("input").type = "text"),
    "it is replaced": () => (document.querySelector("span").innerHTML = "<input value=hunter2>"),
    "its whole form is rebuilt": () => (document.body.innerHTML = "<input name=f2 value=hunter2>"),
  };
  for (const [how, reveal] of Object.entries(reveals)) {
    test(`a password stays secret after ${how}`, async () => {
      const tab = await open("<div><span><input type=password name=f2 value=hunter2></span></div>");
      await gw.ok("find_elements", { tabId: tab.tabId, query: "nothing" });
      await tab.evaluate(reveal);
      await assertSecret(tab);
    });
  }

  test("a password with no name stays secret once it is shown", async () => {
    const tab = await open("<input type=password value=hunter2>");
    await gw.ok("find_elements", { tabId: tab.tabId, query: "nothing" });
    await tab.evaluate(() => void (document.querySelector("input").type = "text"));
    await assertSecret(tab);
  });

  test("the boxes of a one-time code are secret", async () => {
    const { page } = await read(
      `<p>${[..."739204"].map((digit) => `<input maxlength=1 value=${digit}>`).join("")}</p>`,
    );
    assert.doesNotMatch(page.text, /\d/);
  });

  test("ordinary fields beside a secret one, or about secrets, are read", async () => {
    const names = [
      "passenger",
      "shipping",
      "pincode",
      "passwordHint",
      "searchPasswords",
      "promo_code",
    ];
    const fields = names.map((name) => `<input name=${name} value=v-${name}>`).join("");
    const { page } = await read(
      `<form>${fields}<input type=password><button>Show password</button></form>`,
    );
    for (const name of names) assert.ok(page.text.includes(`[v-${name}]`), name);
  });

  async function assertSecret({ tabId }) {
    const result = await gw.ok("read_tab", { tabId });
    assert.match(result.page.text, /\[secret field\]/);
    assert.doesNotMatch(
      JSON.stringify([result, await gw.ok("find_elements", { tabId })]),
      /hunter2/,
    );
  }
});

describe("@selector rules", () => {
  const cases = {
    text: "<p class=salary>90210 <b>90210</b></p>",
    "a heading": "<h1>Pay <span class=salary>90210</span></h1>",
    "a field's value": "<div class=salary><input value=90210></div>",
    "the chosen option": "<select><option class=salary>90210</select>",
    "a link's target":
      "<a class=salary href=/90210>slip</a><p class=salary><a href=/90210>slip</a></p>",
    "a match in a closed shadow root":
      "<div><template shadowrootmode=closed><p class=salary>90210</p></template></div>",
    "a shadow root in a match":
      "<div class=salary><template shadowrootmode=closed><button>90210</button></template></div>",
    "what is slotted into a match":
      "<div><template shadowrootmode=closed><p class=salary><slot></slot></p></template><button>90210</button></div>",
    "a frame in a match":
      '<div class=salary><iframe srcdoc="<button>90210</button>"></iframe></div>',
    "the description": "<meta name=description class=salary content=90210><p class=salary>x</p>",
  };
  for (const [name, html] of Object.entries(cases)) {
    test(`a rule hides ${name}`, async () => {
      const { tabId } = await open(`${html}<p>kept</p>`, { host: "hr.test" });
      const result = await gw.ok("read_tab", { tabId });
      assert.match(result.page.text, /\[REDACTED:custom\][^]*kept/);
      assert.doesNotMatch(
        JSON.stringify([result, await gw.ok("find_elements", { tabId })]),
        /90210/,
      );
    });
  }

  test("a rule applies only where the policy says, and a page cannot forge its marker", async () => {
    const { page } = await read("<p class=salary>90210\uFDD0</p>");
    assert.equal(page.text, "90210");
  });

  test("a rule that the browser cannot parse fails the read", async (t) => {
    const { tabId } = await open("<p>90210</p>", { host: "typo.test" });
    await gw.writePolicy("typo.cedar", hiding("p:not-in-any-browser", "typo.test"));
    t.after(() => gw.writePolicy("typo.cedar", null));
    const error = await gw.fails("read_tab", { tabId });
    assert.doesNotMatch(JSON.stringify(error), /90210/);
    assert.match(error.message + gw.log(), /selector/);
  });
});

describe("paging", () => {
  const rows = Array.from(
    { length: 400 },
    (_, n) => `<tr><td>${n} 😀<td>${CARD.join(" ")}<td><a href=/${n}>open</a>`,
  );
  const long = `<pre>${"line 😀 of code\n".repeat(2500)}</pre>`;

  test("pages join into exactly the whole text", async () => {
    const { tabId } = await open(
      `<h1>T</h1><table>${rows.join("")}</table>${long}<iframe srcdoc=inner></iframe>end`,
    );
    const whole = (await gw.ok("read_tab", { tabId, maxCharacters: 100_000 })).page;
    assert.equal(whole.truncated, false);
    let [text, links] = ["", 0];
    for (let page = { truncated: true, offset: 0, returnedCharacters: 0 }; page.truncated;) {
      const offset = page.offset + page.returnedCharacters;
      ({ page } = await gw.ok("read_tab", { tabId, offset, maxCharacters: 1777 }));
      text += page.text;
      links += page.links.length;
    }
    assert.equal(text, whole.text);
    assert.equal(links, 400);
  });

  const changes = {
    "a text": () => (document.querySelector("b").firstChild.data = "fresh"),
    "a shadow root": () => (document.querySelector("span").shadowRoot.innerHTML = "fresh"),
    "a value that a script sets": () => (document.querySelector("input").value = "fresh"),
    "a rule that a script adds": () =>
      document.styleSheets[0].insertRule("i{display:inline!important}"),
    "an element that is defined late": () =>
      customElements.define(
        "x-late",
        class extends HTMLElement {
          root = (this.attachShadow({ mode: "closed" }).innerHTML = "fresh");
        },
      ),
    "a frame": () => (frames[0].document.body.textContent = "fresh"),
  };
  const changing =
    `<style>i{display:none}@media (width<500px){i{display:inline}}</style><p>${"word ".repeat(300)}</p><b>old</b>` +
    "<span><template shadowrootmode=open>old</template></span><input><i>fresh</i><x-late></x-late><iframe srcdoc=old></iframe>";
  const rest = async ({ tabId }) => (await gw.ok("read_tab", { tabId, offset: 1000 })).page.text;
  for (const [name, change] of Object.entries(changes)) {
    test(`a later page shows a change to ${name}`, async () => {
      const tab = await open(changing);
      assert.doesNotMatch(await rest(tab), /fresh/);
      await tab.evaluate(`void (${change})()`);
      assert.match(await rest(tab), /fresh/);
    });
  }

  test("a later page shows what a resize reveals", async () => {
    const tab = await open(changing);
    assert.doesNotMatch(await rest(tab), /fresh/);
    await tab.send("Emulation.setDeviceMetricsOverride", {
      width: 400,
      height: 600,
      deviceScaleFactor: 1,
      mobile: false,
    });
    await until(() => tab.evaluate(() => innerWidth === 400));
    assert.match(await rest(tab), /fresh/);
  });
});

describe("a page with little text says why", () => {
  const note = async ({ tabId }) => (await gw.ok("read_tab", { tabId })).page.note;

  test("a canvas app", async () => {
    assert.match(
      await note(await open('File Edit<canvas style="width:99vw;height:90vh"></canvas>')),
      /canvas/,
    );
  });

  test("the PDF viewer", async () => {
    const pdf =
      "%PDF-1.1\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj " +
      "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]>>endobj trailer<</Root 1 0 R>>";
    const url = sites.page("http://site.test/a.pdf", pdf, { "content-type": "application/pdf" });
    assert.match(await note(await gw.open(url)), /PDF/);
  });

  test("an error page", async () => {
    const url = sites.route("http://down.test/", (request) => request.socket.destroy());
    assert.match(await note(await gw.open(url)), /failed to load/);
  });

  test("a short ordinary page has no note", async () => {
    assert.equal(await note(await open("Hello<canvas width=40 height=40></canvas>")), undefined);
  });
});

test("a page is read again after a change that makes no mutation and no event", async () => {
  const tab = await gw.open(sites.page("http://silent.test/", "<input id=field value=old>"));
  tabs.push(tab);
  const text = async () => (await gw.ok("read_tab", { tabId: tab.tabId })).page.text;
  assert.equal(await text(), "[old]");
  await tab.evaluate("field.value = 'new'");
  assert.equal(await text(), "[new]");
});

test("plain text and XML documents are read", async () => {
  const text = async (type, body) => {
    const { tabId } = await gw.open(
      sites.page(`http://site.test/${pages++}`, body, { "content-type": type }),
    );
    return (await gw.ok("read_tab", { tabId })).page.text;
  };
  assert.match(await text("text/plain", "a\n  b"), /a\n {2}b/);
  assert.equal(
    await text(
      "image/svg+xml",
      '<svg xmlns="http://www.w3.org/2000/svg"><text y="20">drawn</text></svg>',
    ),
    "drawn",
  );
  assert.match(await text("application/xml", "<feed><entry>item</entry></feed>"), /item/);
});

async function open(html, { host = "site.test" } = {}) {
  const url = sites.page(`http://${host}/${pages++}`, `<!doctype html>${html}`);
  tabs.push(await gw.open(url, { background: true }));
  return tabs.at(-1);
}

async function read(html) {
  return gw.ok("read_tab", { tabId: (await open(html)).tabId });
}
