// Text that CSS draws is read like any other, and under the same visibility checks.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { ROOT } from "./support/paths.mjs";
import { readingFixture } from "./support/reading.mjs";

const page = readingFixture();
const FILLER = "<div></div>".repeat(300);

describe("generated text", () => {
  page.reads({
    "a diff's signs and line numbers": [
      `<style>[data-mark]::before{content:attr(data-mark)}</style><table>
      <tr><td data-mark=7><td data-mark=" "><td>size: 1<tr><td data-mark=8><td data-mark=-><td>rate: 5
      <tr><td data-mark=8><td data-mark=+><td>rate: 6</table>`,
      "| 7 | | size: 1 |\n| 8 | - | rate: 5 |\n| 8 | + | rate: 6 |",
    ],
    "text before and after, joined as it is drawn": [
      `<style>.a::before{content:"$"}.a::after{content:"net";margin-left:6px}
      .b::before{content:"Note";display:block}.c{display:flex;gap:8px}.c::after{content:"new"}</style>
      <p>Pay <span class=a><b>5</b></span> now<p class=b>Mind it<p class=c><span>Inbox</span>`,
      "Pay $5 net now\nNote\nMind it\nInbox new",
    ],
    "escapes, but not the alternative for screen readers": [
      `<style>p::before{content:"a \\"b\\" \\\\ / " / "LOST"}</style><p>c`,
      'a "b" \\ / c',
    ],
    "a positioned badge and sign": [
      `<style>p{position:relative;padding-left:20px}p::before{content:"+";position:absolute;left:0}
      p::after{content:"3";position:absolute;right:0;top:0;transform:translateY(-10%);background:#c00;color:#fff}</style><p>Mail`,
      "+ Mail 3",
    ],
    "nested counters, which skip what is not rendered": [
      `<style>ol{list-style:none;counter-reset:n}li::before{counter-increment:n;content:counters(n,".") " "}</style>
      <ol><li>a<ol><li>b<li hidden>x<li>c</ol><li>d<ol><li>e</ol></ol>`,
      "- 1 a\n  - 1.1 b\n  - 1.2 c\n- 2 d\n  - 2.1 e",
    ],
    "counters that a sibling resets": [
      `<style>body{counter-reset:a 3}.a{counter-increment:a;counter-reset:b}.b{counter-increment:b}
      .a::before{content:counter(a,upper-roman) ". "}.b::before{content:counter(a) counter(b,lower-alpha) ") "}</style>
      <p class=a>A<p class=b>B<p class=b>C<p class=a>D<p class=b>E`,
      "IV. A\n4a) B\n4b) C\nV. D\n5a) E",
    ],
    "list markers": [
      `<style>.m li::marker{content:"Step " counter(list-item) ": "}</style><ol type=a start=2><li>x</ol>
      <ol type=I reversed><li>y<li>z</ol><ol class=m start=5><li>w</ol><ul style='list-style:"✓ "'><li>v</ul>`,
      "b. x\nII. y\nI. z\n- Step 5: w\n- ✓ v",
    ],
    quotes: [
      `<q>a <q>b</q></q> <q lang=de>c</q> <q style='quotes:"<" ">"'>d</q>`,
      "“a ‘b’” „c“ <d>",
    ],
    "no icon glyphs": [
      `<style>i::before{content:"\\f1f8"}u::before{content:"home";font-family:"Some Icons"}</style>
      <i></i><u></u><span>\ue001</span><span style="font-family:'Some Symbols Round'">arrow_back</span>Back`,
      "Back",
    ],
    "no mark that the page wrote": [
      `<style>p::before{content:"a\\fdd7 \\fdd0"}</style><p>b\ufde0\ufdd1c <input value="d\ufde6">`,
      "abc [d]",
    ],
    "a redaction for a secret that is partly generated": [
      `<style>p::before{content:"4111 1111 "}</style><p>1111 1111`,
      "[REDACTED:card]",
    ],
    "nothing of what a rule hides": [
      `<style>p::before,b::after{content:"LOST"}</style><p class=private><b>x</b>`,
      "[REDACTED:custom]",
    ],
  });

  const sheets = {
    "a plain rule": '<style>.x::after{content:"b"}</style><p class=x>a',
    "a rule with no subject": '<style>.x > ::after{content:"b"}</style><div class=x><p>a</div>',
    "a layer": '<style>@layer l{@media screen{.x:after{content:"b"}}}</style><p class=x>a',
    "a nested rule": '<style>.x{&::after{content:"b"}}</style><p class=x>a',
    "a variable": "<style>.x::after{content:var(--t)}</style><p class=x style='--t:\"b\"'>a",
    "a shadow tree":
      '<p><template shadowrootmode=closed><style>:host::before{content:"a"}i::after{content:"b"}</style><i></i></template>',
    "another origin's sheet": "<link rel=stylesheet href=http://cdn.test/x.css><p class=x>a",
  };
  for (const [name, html] of Object.entries(sheets)) {
    test(`on a large page, text from ${name} is found`, async () => {
      const css = { "content-type": "text/css" };
      page.sites.page("http://cdn.test/x.css", '.x::after{content:"b"}', css);
      assert.equal(await page.text(FILLER + html), "ab");
    });
  }

  test("a ligature is known by its width, whatever its font is called", async () => {
    const file =
      "node_modules/@fontsource/material-icons/files/material-icons-latin-400-normal.woff2";
    const font = readFileSync(`${ROOT}/${file}`).toString("base64");
    const tab =
      await page.open(`<style>@font-face{font-family:Brand;src:url(data:font/woff2;base64,${font})}
      i{font:24px Brand}</style><i>delete</i> <b>fill</b>`);
    await tab.evaluate(() => document.fonts.ready.then(() => true));
    assert.equal((await page.call("read_tab")).page.text, "fill");
  });

  test("a wait sees it", async () => {
    await page.open('<style>p::after{content:" saved"}</style><p>Draft');
    await page.call("wait_for", { text: "Draft saved" });
  });

  test("a counter style that is not known gets digits and a note", async () => {
    const result = await page.read('<ol style="list-style:hebrew"><li>a</ol>');
    assert.equal(result.page.text, "1. a");
    assert.match(JSON.stringify(result), /text that CSS draws/);
  });
});

describe("hidden generated text", () => {
  const block = "display:inline-block;";
  const own = [
    "display:none",
    "visibility:hidden",
    "opacity:0",
    "filter:opacity(0)",
    "color:#fff",
    "color:transparent",
    "color:#000;background:#000",
    "font-size:0",
    "font-size:2px",
    "zoom:.1",
    "letter-spacing:-1em",
    "position:absolute;left:-9999px",
    "position:absolute;top:-9999px",
    "position:absolute;left:20000px",
    "position:fixed;top:200vh",
    "position:relative;left:-9999px",
    "margin-left:-9999px",
    "position:absolute;clip:rect(0 0 0 0)",
    "position:absolute;width:1px;height:1px;overflow:hidden",
    "clip-path:inset(50%)",
    `${block}width:0;overflow:hidden`,
    `${block}width:12px;overflow:hidden;white-space:nowrap`,
    "display:block;height:0;overflow:hidden",
    "display:block;text-indent:-9999px",
    "display:block;content-visibility:hidden",
    `${block}transform:scale(.1)`,
    `${block}transform:scaleX(0)`,
    `${block}scale:0`,
    `${block}rotate:y 90deg`,
    `${block}transform:translateX(-9999px)`,
    `${block}translate:0 -9999px`,
    "-webkit-text-security:disc",
  ];
  const host = [
    "display:none",
    "visibility:hidden",
    "opacity:0",
    "color:#fff",
    "transform:scale(.1)",
    "height:0;overflow:hidden",
    "width:20px;overflow:hidden;white-space:nowrap",
    "text-indent:-9999px",
    "text-indent:100%;white-space:nowrap;overflow:hidden",
    "height:20px;padding-top:20px;box-sizing:border-box;overflow:hidden",
    "position:absolute;width:1px;height:1px;overflow:hidden",
    "content-visibility:hidden;height:20px",
  ];
  for (const pseudo of ["before", "after"]) {
    test(`::${pseudo} is dropped by every means that hides an element`, async () => {
      const rule = (index, style) =>
        `#p${index}::${pseudo}{content:"LOST${index} in here";${style}}`;
      const rules = [
        ...own.map((style, index) => rule(index, style)),
        ...host.map(
          (style, index) => `#p${own.length + index}{${style}}` + rule(own.length + index, ""),
        ),
      ];
      const hosts = rules.map((_, index) => `<div><p id=p${index}>x</p></div>`);
      const text = await page.text(
        `<style>${rules.join("")}#seen::${pseudo}{content:"SEEN"}</style><p id=seen></p>${hosts.join("")}`,
      );
      const leaked = [...text.matchAll(/LOST(\d+)/g)].map(([, index]) => [...own, ...host][index]);
      assert.deepEqual(leaked, []);
      assert.match(text, /SEEN/);
    });
  }

  page.reads({
    "no marker that cannot be seen": [
      '<style>li::marker{content:"LOST";color:#fff}</style><ul><li>a</ul>',
      "- a",
    ],
    "no text after the lines that a box shows": [
      '<style>div::after{content:"LOST"}</style><div style="height:20px;overflow:hidden">a<br><br><br></div>',
      "a",
    ],
  });
});
