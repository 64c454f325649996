// The labels of visible pictures are read, marked as labels, and bounded.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PICTURE, readingFixture } from "./support/reading.mjs";

const page = readingFixture();
const img = (alt, style = "") => `<img src="${PICTURE}" alt="${alt}" style="${style}">`;
const labelsIn = (text) => [...text.matchAll(/\[label: ([^\]]*)\]/g)].map(([, label]) => label);
const BOX = "display:inline-block;width:16px;height:16px;";

describe("labels", () => {
  page.reads({
    "an emoji picture as its emoji": [`I say ${img("👎")} to that`, "I say 👎 to that"],
    "a picture's label where it stands": [
      `<p>Build ${img("failed")} today<p>${img("Logo")} Shop<p>${img("Map")}<p>End`,
      "Build [label: failed] today\n[label: Logo] Shop\n[label: Map]\nEnd",
    ],
    "the labels of icons, however they are drawn": [
      `<style>.dot::before{content:"●"}.glyph::before{content:"\\e001"}</style><table><tr>
      <td><span class=dot title=New></span> Eva<td><i class=glyph title=Flagged></i><td><i style="${BOX}background:red" aria-label=Late></i>
      <td><button aria-label=Remove><svg width=9 height=9><circle r=9 /></svg></button></table>`,
      "| ● [label: New] Eva | [label: Flagged] | [label: Late] | [label: Remove] |",
    ],
    "no label for words, or for an icon that repeats them": [
      `<p title=LOST>Plain</p><button>${img("Drop")} Drop</button>`,
      "Plain\nDrop",
    ],
    "a chart's marks": [
      `<svg width=90 height=60 aria-label=Rain><rect aria-label="June: 12" width=20 height=12 /><rect x=30 width=20 height=30><title>July: 30</title></rect></svg>`,
      "[label: Rain] [label: June: 12] [label: July: 30]",
    ],
    "a canvas's fallback content": [
      "<canvas><table><tr><td>June<td>12<tr hidden><td>LOST<tr><td>July<td class=private>LOST</table><textarea>LOST</textarea></canvas>",
      "[label: June | 12] [label: July | [REDACTED:custom]]",
    ],
    "the bare fallback text of a canvas that is drawn on": [
      '<canvas id=c>Rain fell</canvas><script>c.getContext("2d").fillRect(0,0,50,50)</script>',
      "[label: Rain fell]",
    ],
    "a redaction for a secret that a picture stands in": [
      `4111 1111 ${img("x")} 1111 1111`,
      "[REDACTED:card]",
    ],
  });

  test("a picture between a password and its name does not hide it", async () => {
    const text = await page.text(
      `<p>Password: ${img("key")} Xk29fLq0zz7<p>Password:<p>${img("key")} Yk29fLq0zz7<p>Password:<p>${img("key")}<p>Zk29fLq0zz7`,
    );
    assert.doesNotMatch(text, /k29f/);
  });

  test("a secret is redacted even where its label is cut", async () => {
    const text = await page.text(img(`${"word ".repeat(17)}4111 1111 1111 1111`));
    assert.match(text, /word/);
    assert.doesNotMatch(text, /4111/);
  });

  test("what nobody can see has no label", async () => {
    const hidden = [
      "display:none",
      "visibility:hidden",
      "opacity:0",
      "width:4px",
      "transform:scale(.1)",
      "position:absolute;left:-99px",
      "clip-path:inset(50%)",
    ];
    const html = [
      ...hidden.flatMap((style) => [img("LOST", style), img("👎", style)]),
      ...hidden.map((style) => `<canvas width=16 height=16 style="${style}"><p>LOST</p></canvas>`),
      `<i style="${BOX}" title=LOST></i><i style="${BOX}background:#fff" role=img aria-label=LOST></i>`,
      `<i style="color:#fff" title=LOST>●</i><b class=private>${img("LOST")}</b>`,
      `<svg width=40 height=20 aria-label=LOST><rect width=9 height=9 fill=none aria-label=LOST /><rect x=90 width=9 height=9 aria-label=LOST /></svg>`,
      `<svg width=20 height=20><rect width=2 height=9 aria-label=LOST /><rect width=9 height=9><title class=private>LOST</title></rect></svg>`,
    ];
    assert.equal(await page.text(html.join("")), "[REDACTED:custom]");
  });

  test("each label and their total are bounded, with a note", async () => {
    const many = Array.from({ length: 200 }, (_, index) => img(`${index} ${"word ".repeat(40)}`));
    const result = await page.read(many.join(""));
    const labels = labelsIn(result.page.text);
    assert.deepEqual([labels.length, ...new Set(labels.map(({ length }) => length))], [40, 100]);
    assert.match(JSON.stringify(result), /labels of pictures and icons are cut/);
  });

  test("repeats of a label are bounded too", async () => {
    assert.equal(labelsIn(await page.text(img("x ".repeat(49) + "xy").repeat(300))).length, 200);
  });

  test("a search finds a control by an icon in its row", async () => {
    const row = (icon, name) => `<tr><td>${icon}<td>Eva<td><a href=/${name}>${name}</a>`;
    const icon = `<i style="${BOX}background:red" title=Unread></i>`;
    await page.open(`<table>${row(icon, "Rent")}${row("", "Keys")}</table>`);
    const { elements } = await page.call("find_elements", { query: "unread" });
    assert.deepEqual(
      elements.map(({ name, nearby }) => [name, nearby]),
      [["Rent", "[label: Unread] Eva Rent"]],
    );
  });
});

describe("what is visible and left out gets a note", () => {
  const noteOn = async (html) =>
    JSON.stringify(await page.read(`<p>${"text ".repeat(50)}</p>${html}`));

  test("a large picture without a label, unless it is decoration", async () => {
    assert.match(await noteOn(`<img src="${PICTURE}" width=200>`), /picture or chart/);
    assert.doesNotMatch(
      await noteOn(`<img src="${PICTURE}" width=200 alt="">`),
      /picture or chart/,
    );
  });

  test("a box that only a script scrolls", async () => {
    const box = (overflow) =>
      `<div style="height:80px;overflow:${overflow}">${"<p>line".repeat(20)}</div>`;
    assert.match(await noteOn(box("hidden")), /holds more than it shows/);
    assert.doesNotMatch(await noteOn(box("auto")), /holds more than it shows/);
  });
});
