// Scrolling sideways, and scrolling that a page does itself on wheel events.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bundle } from "./support/index.mjs";
import { useGateway } from "./support/operating.mjs";

const rig = useGateway();

const scroll = async (page, args) => (await page.ok("scroll", args)).result;
const TALL = `<div style="height: 3000px"></div>`;

test("the last of an AG Grid's 20 columns is reached", async () => {
  const grid = await bundle(`
    import { ClientSideRowModelModule, createGrid } from "ag-grid-community";
    const columnDefs = Array.from({ length: 20 }, (_, n) =>
      ({ headerName: "Week " + (n + 1), valueGetter: () => "crop-" + (n + 1) + "." }));
    createGrid(document.querySelector("#grid"), { columnDefs, rowData: [{}] }, { modules: [ClientSideRowModelModule] });`);
  rig.sites.page("http://app.test/grid.js", grid, { "content-type": "text/javascript" });
  const page = await rig.show(
    `<div id=grid style="width: 600px; height: 200px"></div><script src=/grid.js></script>`,
  );
  await page.ok("wait_for", { text: "crop-1." });
  assert.doesNotMatch((await page.ok("read_tab")).page.text, /crop-20/);
  const { observed, scrollX } = await scroll(page, { target: "#grid", deltaX: 5000 });
  assert.deepEqual([observed, scrollX.position], ["scrolled", scrollX.max]);
  await page.ok("wait_for", { text: "crop-20." });
});

test("each axis moves its own container, and right-to-left counts from the left", async () => {
  const page = await rig.show(`<div dir=rtl style="overflow-x: auto; width: 200px">
    <p style="width: 1000px">Wide</p></div>${TALL}`);
  const result = await scroll(page, { target: "Wide", deltaX: -300, deltaY: 10 });
  assert.deepEqual(result.scrollX, { moved: -300, position: 500, max: 800 });
  assert.equal(await page.evaluate("scrollY"), 10);
});

test("a box that scrolls by the wheel gets it, and the window stays", async () => {
  const box = (id, code) => `<div id=${id} style="height: 60px; overflow: hidden"
    onwheel="event.preventDefault(); ${code}"><p style="height: 460px; margin: 0">top</p></div>`;
  const page = await rig.show(
    box("drawn", "firstChild.textContent = event.deltaY") +
      box("moved", "this.scrollTop += event.deltaY") +
      TALL,
  );
  assert.equal((await page.scroll(100, "#drawn")).observed, "page_changed");
  assert.deepEqual((await page.scroll(90, "#moved")).scroll, { moved: 90, position: 90, max: 400 });
  assert.deepEqual(await page.evaluate("[drawn.textContent, scrollY]"), ["100", 0]);
});

test("the wheel sets no slider, and does not reach a page that can be scrolled directly", async () => {
  const page = await rig.show(`<p>Text</p>
    <div role=slider aria-label=Volume onwheel="log.push('slider')">5</div>${TALL}<script>
    addEventListener("wheel", (e) => { e.preventDefault(); log.push("page") }, { passive: false })</script>`);
  for (const target of ["Text", "Volume"]) await page.scroll(5, target);
  assert.deepEqual([await page.log(), await page.evaluate("scrollY")], [[], 10]);
});
