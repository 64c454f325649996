// What the text of a PDF holds: all that a person sees, in an order that keeps its meaning.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { pdf, picture, text } from "./fixtures/pdf.mjs";
import { OPEN, startGateway, startSites } from "./support/index.mjs";

let sites, gw;
let serial = 0;

before(async () => {
  sites = await startSites();
  gw = await startGateway({ sites, policy: OPEN });
});

after(() => Promise.all([gw?.close(), sites?.close()]));

async function read(file) {
  const headers = { "content-type": "application/pdf" };
  const tab = await gw.open(sites.page(`http://files.test/${++serial}`, file, headers));
  const { page } = await gw.ok("read_tab", { tabId: tab.tabId });
  await tab.close();
  return page;
}

async function print(html) {
  const tab = await gw.open(sites.page(`http://files.test/${++serial}`, html));
  const { data } = await tab.send("Page.printToPDF", { printBackground: true });
  await tab.close();
  return Buffer.from(data, "base64");
}

/** One test for each case, over one file that has a page for each. */
function eachPage(cases, write) {
  let pages;
  before(async () => {
    const file = await write(Object.values(cases).map(([source]) => source));
    pages = (await read(file)).text.split(/\n*\[page \d+ of \d+[^\]]*\]\n?/).slice(1);
  });
  Object.entries(cases).forEach(([name, [, expected]], index) => {
    test(name, () => assert.equal(pages[index], expected));
  });
}

describe("a page that Chromium printed", () => {
  const lines = (side) => [1, 2, 3, 4].map((n) => `Line ${n} of the ${side} column of the story`);
  const row = (...cells) => `<tr>${cells.map((cell) => `<td>${cell}`).join("")}`;
  const cases = {
    "words, lines and paragraphs": [
      "<p>The <b>off</b>ice’s first floor<br>Größe: 5 €<p>Next",
      "The office’s first floor\nGröße: 5 €\n\nNext",
    ],
    "an amount stays in its column": [
      `<table width=500>${row("Item", "Debit", "Credit")}${row("Rent due", "900.00", "")}${row("Refund", "", "35.50")}</table>`,
      "| Item | Debit | Credit |\n| Rent due | 900.00 | |\n| Refund | | 35.50 |",
    ],
    "amounts at the right stay under headings at the left": [
      `<table width=600>${row("Item", "Debit", "Credit")}<tr><td>Rent<td align=right>9<td><tr><td>Refund<td><td align=right>3</table>`,
      "| Item | Debit | Credit |\n| Rent | 9 | |\n| Refund | | 3 |",
    ],
    "cells that nearly touch": [
      `<p>Seats by row</p><table>${row("10", "20")}${row("30", "40")}</table>`,
      "Seats by row\n\n| 10 | 20 |\n| 30 | 40 |",
    ],
    "two columns of prose": [
      `<div style="columns:2">${[...lines("left"), ...lines("right")].join("<br>")}</div>`,
      `${lines("left").join("\n")}\n\n${lines("right").join("\n")}`,
    ],
    "superscripts, subscripts and struck-out text": [
      "2<sup>10</sup> of H<sub>2</sub>O for <s>80</s> 60",
      "2^10 of H_2O for ~~80~~ 60",
    ],
    "a numbered list": ["<ol><li>One<li>Two</ol>", "1. One\n2. Two"],
    "text from right to left": ["<p dir=rtl>שלום עולם</p>", "שלום עולם"],
    "white text on a gradient": [
      `<p style="color:white;background:linear-gradient(navy,black)">Banner</p><p style="color:white">unseen`,
      "Banner",
    ],
  };
  eachPage(cases, (pages) =>
    print(pages.map((html) => `<section style="break-after:page">${html}</section>`).join("")),
  );
});

describe("text that a person sees is kept", () => {
  const BOX = "40 690 300 30 re f ";
  const cases = {
    "white on a dark box": [BOX + text("seen", { state: "1 g" }), "seen"],
    "white on a dark picture": [picture("Black") + text("seen", { state: "1 g" }), "seen"],
    "under a highlighter": [`${text("seen")}/Multiply gs 1 1 0 rg ${BOX}`, "seen"],
    "drawn twice, once": [text("seen") + text("seen", { x: 50.3 }), "seen"],
    "with gaps for spaces": ["BT /F 12 Tf 50 700 Td [(t)20(wo)-280(words)] TJ ET", "two words"],
    "drawn word by word": [text("two") + text("words", { x: 72 }), "two words"],
    "drawn from the bottom up": [text("second", { y: 686 }) + text("first"), "first\nsecond"],
    "on a turned page": [
      { content: text("one") + text("two", { y: 686 }), entries: "/Rotate 90" },
      "one\ntwo",
    ],
  };
  eachPage(cases, pdf);
});

describe("text that no person sees is dropped", () => {
  const unseen = (options) => text("unseen", options);
  const cases = {
    "the invisible render mode": unseen({ state: "3 Tr" }),
    transparent: unseen({ state: "/Clear gs" }),
    "masked out": unseen({ state: "/Masked gs" }),
    "white on white": unseen({ state: "0.98 g" }),
    "black on a black box": `40 690 300 30 re f ${unseen()}`,
    "white on a white picture": picture("White") + unseen({ state: "1 g" }),
    tiny: unseen({ size: 1 }),
    "squeezed flat": unseen({ state: "1 Tz" }),
    "off the page": unseen({ x: 900 }),
    clipped: unseen({ state: "0 0 10 10 re W n" }),
    "covered by a box": `${unseen()}40 690 300 30 re f `,
    "covered by a thick line": `${unseen()}20 w 40 704 m 300 704 l S `,
    "covered by a picture": unseen() + picture("White"),
    "in a hidden layer": `/OC /Off BDC ${unseen()} EMC `,
    "invisible over a picture that is no scan": picture("White") + unseen({ state: "3 Tr" }),
  };
  const beside = ([name, content]) => [name, [content + text("seen", { y: 100 }), "seen"]];
  eachPage(Object.fromEntries(Object.entries(cases).map(beside)), pdf);

  test("a glyph stands for neither a sentence nor a mark", async () => {
    const page = await read(pdf(["BT /Wordy 12 Tf 50 700 Td (ABC) Tj ET"]));
    assert.equal(page.text, "[page 1 of 1]\n\uFFFD\uFFFD\uFFFD");
    assert.match(page.note, /which characters/);
  });
});

describe("a scan", () => {
  const layer = text("recognized words", { state: "3 Tr" });

  test("gives its text layer, named as such, without what is blacked out", async () => {
    const blackedOut = `${text("name", { y: 500, state: "3 Tr" })}40 490 300 30 re f`;
    const page = await read(pdf([picture("Scan") + layer + blackedOut]));
    assert.equal(page.text, "[page 1 of 1: a scan's text layer]\nrecognized words");
    assert.match(page.note, /text layer/);
  });

  test("is not a page of text on a picture", async () => {
    const page = await read(
      pdf([picture("Scan") + layer + text("A letter on headed paper", { y: 600 })]),
    );
    assert.doesNotMatch(page.text, /recognized/);
  });

  test("with no text says so", async () => {
    const page = await read(pdf([picture("Scan")]));
    assert.equal(page.text, "[page 1 of 1: a picture]");
    assert.match(page.note, /no text.*screenshot/);
  });
});
