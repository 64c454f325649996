// Formulas, scripts and struck-out text keep their meaning.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import katex from "katex";
import { until } from "./support/index.mjs";
import { ROOT } from "./support/paths.mjs";
import { readingFixture } from "./support/reading.mjs";

const page = readingFixture();
const packaged = (file) => readFileSync(`${ROOT}/node_modules/${file}`, "utf8");

const FORMULAS = [
  ["2^{10}", "2^10"],
  ["\\frac{3}{4}", "3/4"],
  ["1\\frac{1}{2}", "1 1/2"],
  ["\\frac{a+b}{2c}", "(a+b)/(2c)"],
  ["x_i^{n+1}", "x_i^(n+1)"],
  ["x^2y", "x^2 y"],
  ["\\sqrt{x-1}", "√(x−1)"],
  ["\\sqrt[3]{8}", "(8)^(1/3)"],
  ["\\displaystyle\\sum_{k=1}^{9}k", "∑_(k=1)^9 k"],
  ["\\sin x", "sin x"],
  ["\\begin{matrix}1&2\\\\3&4\\end{matrix}", "1, 2; 3, 4"],
];
const lines = (render) => FORMULAS.map(([tex]) => `<p>is ${render(tex)} so</p>`).join("");
const expected = (wrap = (text) => text) => FORMULAS.map(([, text]) => `is ${wrap(text)} so`);
const KATEX_CSS = `<style>${packaged("katex/dist/katex.min.css")}</style>`;

describe("typeset formulas", () => {
  for (const output of ["htmlAndMathml", "mathml"]) {
    test(`KaTeX's ${output} output is read once, in order`, async () => {
      const text = await page.text(
        KATEX_CSS + lines((tex) => katex.renderToString(tex, { output })),
      );
      assert.deepEqual(text.split("\n"), expected());
    });
  }

  for (const [output, wrap] of [["chtml"], ["svg", (text) => `[label: ${text}]`]]) {
    test(`MathJax's ${output} output is read once, in order`, async () => {
      const script = page.sites.page(
        `http://site.test/mathjax/tex-${output}.js`,
        packaged(`mathjax/tex-${output}.js`),
        { "content-type": "text/javascript; charset=utf-8" },
      );
      const tab =
        await page.open(`<script>MathJax = { loader: { paths: { fonts: "/fonts" } } }</script>
        <script src=${script}></script>${lines((tex) => `\\(${tex}\\)`)}`);
      await until(() =>
        tab.evaluate(
          `document.querySelectorAll("p > mjx-container").length === ${FORMULAS.length}`,
        ),
      );
      assert.deepEqual((await page.call("read_tab")).page.text.split("\n"), expected(wrap));
    });
  }

  test("MathML for screen readers cannot say more than the drawing does", async () => {
    const html = katex.renderToString("2^{10}").replace("<mn>10</mn>", "<mtext>LOST</mtext>");
    assert.doesNotMatch(await page.text(KATEX_CSS + html), /LOST/);
  });

  test("a hidden formula is not read", async () => {
    const hidden = ["color:#fff", "opacity:0", "font-size:1px", "position:absolute;left:-999px"];
    const drawn =
      "<svg width=40 height=20><g data-mml-node=math><g data-mml-node=mi><rect data-c=37 width=9 height=9 fill=currentColor /></g></g></svg>";
    const formulas = `${katex.renderToString("7^7")}<math><mfrac><mn>7</mn><mn>7</mn></mfrac></math>`;
    const html = hidden.map(
      (style) => `<p style="${style}">${formulas}${style.includes("font") ? "" : drawn}</p>`,
    );
    assert.equal(await page.text(`${KATEX_CSS}shown${html.join("")}`), "shown");
  });
});

describe("scripts and strokes", () => {
  page.reads({
    "MathML's powers": ["<math><msup><mn>10</mn><mn>3</mn></msup></math>", "10^3"],
    "an accent on its letter": ["<math><mover><mi>x</mi><mo>^</mo></mover></math>", "x\u0302"],
    "only the visible parts of MathML": [
      `<math><semantics><mrow><mi>a</mi><mphantom><mi>LOST</mi></mphantom><mtext style="color:#fff">LOST</mtext>
      <mi class=private>LOST</mi></mrow><annotation>LOST</annotation></semantics></math>`,
      "a[REDACTED:custom]",
    ],
    "superscripts and subscripts, by tag or by style": [
      'H<sub>2</sub>O<sup>a b</sup> 2<span style="vertical-align:super">8</span>',
      "H_2O^(a b) 2^8",
    ],
    "cents that only their place raises": [
      '<span style="font-size:30px">19</span><span style="position:relative;top:-12px;font-size:13px"><b>9</b><b>5</b></span> each',
      "19^95 each",
    ],
    "a price that is struck out": ["<del>$80</del> $60", "~~$80~~ $60"],
    "a stroke by style, without the box that it does not reach": [
      '<span style="text-decoration:line-through">9 <b>EUR</b> <i style="display:inline-block">7</i></span> <s></s><s style="text-decoration:none">5</s>',
      "~~9 EUR~~ 7 5",
    ],
    "one struck item among many alike": [
      `<style>p:last-child{text-decoration:line-through}</style><div>${"<p></p>".repeat(300)}<p>a<p>b</div>`,
      "a\n~~b~~",
    ],
    "a redaction for a secret with marks in it": [
      "4111 <del>1111</del> 11<sub>11</sub> 1111",
      "~~[REDACTED:card]~~",
    ],
    "the lines of an SVG label apart": [
      "<svg width=90 height=50><text y=15><tspan x=0>10</tspan><tspan x=0 dy=20>20</tspan></text></svg>",
      "10 20",
    ],
  });
});
