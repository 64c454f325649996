// What CSS `:hover` shows, which no event can switch on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "./support/index.mjs";
import { PLACES, useGateway } from "./support/operating.mjs";

const rig = useGateway();

const row = (name) => `<li class="md:hover:row"><a href="#${name}">${name}</a>
  <button class=tool onclick="log.push('${name}')">Archive ${name}</button>`;
const LIST = `<ul>${row("Oak")}${row("Elm")}</ul><button>Elsewhere</button>`;
const SHOWN_ON_HOVER = ".tool { display: none } li:hover .tool { display: inline }";
const tools = async (page) => (await page.names("button")).filter((name) => name !== "Elsewhere");
const hover = async (page, target) => (await page.ok("hover", { target })).result.observed;

for (const { place, background } of PLACES) {
  test(`a row's button shows on a hover, until the pointer moves on, in ${place}`, async () => {
    const page = await rig.show(
      `<style>.tool { opacity: 0; transition: opacity 0.3s } li:hover .tool { opacity: 1 }</style>${LIST}`,
      { background },
    );
    assert.equal(await hover(page, "Elsewhere"), "no_change");
    assert.equal(await hover(page, "Oak"), "page_changed");
    await page.click("Archive Oak");
    await hover(page, "Elm");
    assert.deepEqual(await tools(page), ["Archive Elm"]);
    await page.click("Elsewhere");
    assert.deepEqual(await tools(page), []);
    assert.deepEqual(await page.log(), ["Oak"]);
  });
}

test("nested, conditional, layered, imported, negated and escaped rules apply", async () => {
  const imported = `data:text/css,${encodeURIComponent(SHOWN_ON_HOVER)}`;
  for (const css of [
    "li { .tool { display: none } &:hover { .tool { display: inline } } }",
    `@media (min-width: 1px) { @layer rows { ${SHOWN_ON_HOVER} } }`,
    `@import "${imported}";`,
    "li:not(:hover) .tool { display: none }",
    String.raw`.tool { display: none } .md\:hover\:row:hover .tool { display: inline }`,
  ]) {
    const page = await rig.show(`<style>${css}</style>${LIST}`);
    await hover(page, "Oak");
    assert.deepEqual(await tools(page), ["Archive Oak"], css);
  }
});

test("a closed shadow root's rules apply, those for its host too", async () => {
  const page = await rig.show(`<div><template shadowrootmode=closed>
    <style>${SHOWN_ON_HOVER} :host(:not(:hover)) p { display: none }</style>
    ${LIST}<p><button>Archive all</button></template></div>`);
  await hover(page, "Elm");
  assert.deepEqual(await tools(page), ["Archive Elm", "Archive all"]);
});

test("another origin's sheet is left out, and the page's own still applies", async () => {
  rig.sites.route("http://cdn.test/rows.css", (_request, response) => {
    response.writeHead(200, { "content-type": "text/css" }).end("li:hover a { display: none }");
  });
  const page = await rig.show(`<link rel=stylesheet href="http://cdn.test/rows.css">
    <style>${SHOWN_ON_HOVER}</style>${LIST}`);
  await hover(page, "Oak");
  assert.deepEqual(await page.names("Oak"), ["Oak", "Archive Oak"]);
});

test("the user's own pointer ends the hover, and the page is as it was", async () => {
  const page = await rig.show(`<style>${SHOWN_ON_HOVER}</style>${LIST}`);
  const state = () =>
    page.evaluate(
      () => document.documentElement.outerHTML + document.styleSheets[0].cssRules[1].cssText,
    );
  const before = await state();
  await hover(page, "Oak");
  assert.notEqual(await state(), before);
  await page.send("Input.dispatchMouseEvent", { type: "mouseMoved", x: 300, y: 300 });
  await until(async () => (await state()) === before);
});
