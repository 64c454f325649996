// Dragging by drag events and by the pointer, with SortableJS and dnd-kit as published on npm.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { bundle, until } from "./support/index.mjs";
import { PLACES, useGateway } from "./support/operating.mjs";

const rig = useGateway();

const SORTABLE = `
  import Sortable from "sortablejs";
  const lists = [...document.querySelectorAll("ul")];
  const cards = () => lists.map((list) => [...list.children].map((card) => card.textContent).join());
  for (const list of lists) new Sortable(list, { group: "all", animation: 150, onEnd: () => log.push(cards()) });`;
const DND_KIT = `
  import { DndContext, PointerSensor, useDraggable, useDroppable, useSensor, useSensors } from "@dnd-kit/core";
  import { createRoot } from "react-dom/client";
  function Card() {
    const { attributes, listeners, setNodeRef, transform: t } = useDraggable({ id: "card" });
    const style = { width: 90, transform: t ? \`translate(\${t.x}px, \${t.y}px)\` : "" };
    return <div ref={setNodeRef} style={style} {...listeners} {...attributes}>Weed</div>;
  }
  const Zone = ({ id }) => <p ref={useDroppable({ id }).setNodeRef} style={{ width: 120, height: 60 }}>{id}</p>;
  function App() {
    const sensors = useSensors(useSensor(PointerSensor, { activationConstraint: { distance: 8 } }));
    return <DndContext sensors={sensors} onDragEnd={({ over }) => log.push(over?.id)}>
      <Card /><Zone id="Doing" /><Zone id="Done" /></DndContext>;
  }
  createRoot(document.querySelector("#app")).render(<App />);`;

const scripts = {};
before(async () => {
  [scripts.sortable, scripts.dndKit] = await Promise.all([bundle(SORTABLE), bundle(DND_KIT)]);
});
const script = (name) => {
  const headers = { "content-type": "text/javascript" };
  return `<script src="${rig.sites.page(`http://app.test/${name}.js`, scripts[name], headers)}"></script>`;
};

const drag = (page, target, to) => page.ok("drag", { target, to });
const CARD = `<p draggable=true ondragend="log.push('end')"
  ondragstart="event.dataTransfer.setData('text/plain', this.textContent)">Weed</p>`;
const zone = (inside, attributes = "") => `<div id=zone ondragover="return false" ${attributes}
  ondrop="log.push('drop ' + [...event.dataTransfer.types])">${inside}</div>`;

for (const { place, background } of PLACES) {
  test(`SortableJS moves a card to another card and to an empty list, in ${place}`, async () => {
    const page = await rig.show(
      `<style>ul { min-height: 60px; border: solid }</style><ul><li>Weed</li><li>Sow</li></ul>
      <ul><li>Dig</li></ul><ul id=later></ul>${script("sortable")}`,
      { background },
    );
    await drag(page, "Weed", "Dig");
    // SortableJS lets no card be picked up while it slides.
    await until(() =>
      page.evaluate(`[...document.querySelectorAll("li")].every((li) => !li.animated)`),
    );
    await drag(page, "Sow", "#later");
    const [first, second] = await page.log();
    assert.deepEqual([first[0], first[1].split(",").sort()], ["Sow", ["Dig", "Weed"]]);
    assert.deepEqual([second[0], second[2]], ["", "Sow"]);
  });

  test(`dnd-kit drops on the zone that was named, in ${place}`, async () => {
    const page = await rig.show(`<div id=app></div>${script("dndKit")}`, { background });
    await until(() => page.evaluate("app.textContent"));
    await drag(page, "Weed", "Done");
    assert.deepEqual(await page.log(), ["Done"]);
  });
}

test("the policy decides both ends, and they must be in one frame", async () => {
  await rig.rules(`forbid (principal, action == Action::"click", resource)
    when { context has element && context.element.name like "*vault*" };`);
  const page = await rig.show(`${CARD}${zone("Done")}<p draggable=true>vault</p>
    <iframe srcdoc="<p>Inside</p>"></iframe><script>onpointerdown = () => log.push("down")</script>`);
  assert.equal(await page.refusal("drag", { target: "Weed", to: "vault" }), "POLICY_DENIED");
  assert.equal(await page.refusal("drag", { target: "vault", to: "Done" }), "POLICY_DENIED");
  assert.equal(await page.refusal("drag", { target: "Weed", to: "Inside" }), "INVALID_ARGUMENT");
  assert.deepEqual(await page.log(), []);
});

test("a destination that takes no drop, or changes on the way, gets none", async () => {
  for (const [html, refusal] of [
    [`<p ondrop="log.push('drop')">Done</p>`, "drop_refused"],
    [zone("Done", `ondragenter="this.textContent = 'Erase'"`), "TARGET_CHANGED"],
  ]) {
    const page = await rig.show(CARD + html);
    assert.equal(await page.refusal("drag", { target: "Weed", to: "Done" }), refusal);
    assert.deepEqual(await page.log(), ["end"]);
  }
});

test("a source that changes when it is pressed is not dragged", async () => {
  const card = CARD.replace("<p", `<p onmousedown="this.textContent = 'All cards'"`);
  const page = await rig.show(card + zone("Done"));
  assert.equal(await page.refusal("drag", { target: "Weed", to: "Done" }), "TARGET_CHANGED");
  assert.deepEqual(await page.log(), []);
});

test("if another zone comes to cover the destination, the pointer is released where it began", async () => {
  const page = await rig.show(`<p id=card>Weed</p><p>Done</p>
    <div id=bin hidden style="position: fixed; inset: 40px 0 0; background: red">Bin</div>
    <script>onmousedown = (e) => { bin.hidden = false; onmouseup = (up) => log.push(up.y - e.y) }</script>`);
  assert.equal(await page.refusal("drag", { target: "Weed", to: "Done" }), "drop_refused");
  assert.deepEqual(await page.log(), [0]);
});

test("nothing is dragged into a field or an editor, or out of one", async () => {
  const page = await rig.show(`${CARD}<input aria-label=Field>
    <div contenteditable aria-label=Editor>Draft</div>
    <div><textarea style="position: absolute; opacity: 0; width: 0; height: 0"></textarea><p>let code</p></div>
    <script>onpointerdown = () => log.push("down")</script>`);
  for (const field of ["Field", "Editor", "let code"]) {
    assert.equal(await page.refusal("drag", { target: "Weed", to: field }), "drop_refused");
    assert.equal(await page.refusal("drag", { target: field, to: "Weed" }), "wrong_kind");
  }
  assert.deepEqual(await page.log(), []);
});

test("a drag carries no selection or file, and no text to a zone with a field", async () => {
  const page = await rig.show(`<p draggable=true id=card>Weed</p>${zone("Done")}<script>
    getSelection().selectAllChildren(card);
    card.ondragstart = ({ dataTransfer }) => {
      log.push(dataTransfer.types.length);
      dataTransfer.setData("text/plain", card.textContent);
      dataTransfer.setData("card/id", "7");
      dataTransfer.items.add(new File(["x"], "x.txt"));
    }</script>`);
  await drag(page, "Weed", "#zone");
  await page.evaluate(`zone.insertAdjacentHTML("beforeend", "<input>")`);
  await drag(page, "Weed", "#zone");
  assert.deepEqual(await page.log(), [0, "drop text/plain,card/id", 0, "drop card/id"]);
});
