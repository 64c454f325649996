// Turns a folder of HTML pages into the text files that the `sanitize` benchmark reads.
// Usage: node benches/sanitize-corpus.mjs HTML_DIR TEXT_DIR
import fs from "node:fs";
import path from "node:path";
import { Parser } from "htmlparser2";

const BLOCKS = new Set(
  "br dd div dt h1 h2 h3 h4 h5 h6 li p pre section summary title tr".split(" "),
);

function textOf(html) {
  let [text, unshown, pre] = ["", false, 0];
  /** For each open table row: the text before it, and its cells. */
  const rows = [];
  new Parser({
    onopentag(tag) {
      unshown = tag === "script" || tag === "style";
      if (tag === "pre") pre++;
      if (BLOCKS.has(tag)) text += "\n";
      if (tag !== "tr") return;
      rows.push({ before: text, cells: [] });
      text = "";
    },
    onclosetag(tag) {
      unshown = false;
      if (tag === "pre") pre--;
      if (tag === "td" || tag === "th") {
        rows.at(-1)?.cells.push(text.trim());
        if (rows.length > 0) text = "";
      } else if (tag === "tr") {
        // As a read writes it.
        const { before, cells } = rows.pop();
        text = `${before}| ${cells.join(" | ")} |`;
      }
      if (BLOCKS.has(tag)) text += "\n";
    },
    ontext(data) {
      if (!unshown) text += pre > 0 ? data : data.replace(/[ \t\r\n]+/g, " ");
    },
  }).end(html);
  return text.replace(/ *\n(?: *\n)*/g, "\n");
}

const [source, target] = process.argv.slice(2);
fs.mkdirSync(target, { recursive: true });
const pages = fs.readdirSync(source, { recursive: true }).map((name) => path.join(source, name));
const isPage = (file) =>
  path.basename(file).includes(".html") && fs.statSync(file, { throwIfNoEntry: false })?.isFile();
for (const [number, page] of pages.filter(isPage).sort().entries()) {
  fs.writeFileSync(path.join(target, `${number}.txt`), textOf(fs.readFileSync(page, "utf8")));
}
