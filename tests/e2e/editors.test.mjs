// Typing into code editors and rich text editors, as published on npm.
import assert from "node:assert/strict";
import { test } from "node:test";
import { EDITORS, START } from "./fixtures/editors.mjs";
import { bundle, until } from "./support/index.mjs";
import { PLACES, useGateway } from "./support/operating.mjs";
import { servePackages } from "./support/packages.mjs";

const rig = useGateway();
const CODE = `if (a) {\n    b = ["c\n\n\treturn <b>two  spaces</b> 🙂\n}\n`;
const PROSE = `Dear Ann (and "Bo",\n\nthe <b> tag 🙂\nends here`;

for (const [name, editor] of Object.entries(EDITORS)) {
  const { source, scripts = [], styles = [], isCode, isHtml, target = "Editor" } = editor;
  let bundled;

  for (const { place, background } of PLACES) {
    test(`${name} takes insertions and replacements exactly, in ${place}`, async () => {
      bundled ??= await bundle(source, { minify: true, banner: { js: "var global = window;" } });
      const tags = servePackages(rig.sites, "http://app.test", { scripts, styles, main: bundled });
      const html = `<meta charset=utf-8><div id=app style="height:200px"></div>${tags}`;
      const page = await rig.show(html, { background });
      await until(() => page.evaluate("typeof text === 'function'"));
      assert.equal((await page.find("textbox")).length, 1);
      const type = async (text, mode) => {
        await page.ok("type", { target, text, mode });
        return page.evaluate("text()");
      };
      assert.equal(await type("top\n\n", "prepend"), `top\n\n${START}`);
      assert.equal(await type("(end", "append"), `top\n\n${START}${isCode ? "\n" : ""}(end`);
      for (const text of [isHtml ? PROSE : CODE, "", "hello", "https://example.test/"]) {
        assert.equal(await type(text), text);
      }
      assert.deepEqual(await page.log(), []);
    });
  }
}

test("an editor that draws only some lines is edited at its true ends", async () => {
  const main = await bundle(EDITORS["CodeMirror 6"].source);
  const tags = servePackages(rig.sites, "http://app.test", { main });
  const page = await rig.show(`<div id=app></div>${tags}`);
  const long = Array.from({ length: 3000 }, (_, n) => `line ${n}`).join("\n");
  await page.type("Editor", long);
  await page.ok("type", { target: "Editor", text: "top", mode: "prepend" });
  await page.ok("type", { target: "Editor", text: "end", mode: "append" });
  assert.equal(await page.evaluate("text()"), `top\n${long}\nend`);
});

test("a block editor makes blocks of a paste, and Enter is never pressed", async () => {
  const block = `contenteditable style="min-height:1em" onkeydown="log.push(event.key)"
    onbeforeinput="return !/Paragraph|LineBreak/.test(event.inputType)"`;
  const page = await rig.show(`<p id=a ${block}></p><p id=b ${block}></p><script>
    a.onpaste = (event) => {
      const lines = event.clipboardData.getData("text/plain").split("\\n\\n");
      a.outerHTML = lines.map((line) => "<p contenteditable class=made>" + line).join("");
      return false;
    };</script>`);
  await page.type("#a", "One.\n\nTwo.");
  const { details } = await page.fails("type", { target: "#b", text: "One.\n\nTwo." });
  assert.deepEqual([details.reason, details.acted], ["bad_value", "no"]);
  const texts = "[...document.querySelectorAll('p')].map((p) => p.textContent)";
  assert.deepEqual(await page.evaluate(texts), ["One.", "Two.", ""]);
  assert.deepEqual(await page.log(), []);
});

test("the hidden input of an editor is listed, and a trap for bots is not", async () => {
  const box = (label, attributes = "", style = "", beside = "") =>
    `<div id=${label} style="position:relative;height:60px;overflow:hidden"><p>old</p>${beside}
    <textarea aria-label=${label} ${attributes} oninput="parentNode.firstChild.textContent = value"
      style="position:absolute;top:0;width:1px;height:1px;opacity:0;${style}"></textarea></div>`;
  const page = await rig.show(
    box("Source") +
      box("Named", "name=website") +
      box("Skipped", "tabindex=-1") +
      box("Far", "", "left:-5000px") +
      box("Unseen", "", "visibility:hidden") +
      box("Among", "", "", "<input name=mail aria-label=Mail>"),
  );
  assert.deepEqual(await page.names(), ["Source", "Mail"]);
  assert.equal((await page.type("#Source", "new")).value, "new");
  assert.equal(await page.refusal("type", { target: "Named", text: "x" }), "TARGET_NOT_FOUND");
});
