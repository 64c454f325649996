// The policy decides on what an action would really do, and the action does only that.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { OPEN } from "./support/index.mjs";
import { useGateway } from "./support/operating.mjs";

const rig = useGateway({
  policy: `${OPEN}
    @id("no-bad-site") forbid (principal, action == Action::"open", resource in Domain::"bad.test");
    @id("no-delete") forbid (principal, action == Action::"click", resource)
    when { context has element && context.element.name like "*delete*" };
    @id("no-secrets") forbid (principal, action == Action::"type", resource)
    when { context has element && context.element.secret };`,
});
const BAD = "http://bad.test/";
const WITNESS = `<script>for (const type of ["click", "submit"]) addEventListener(type, (event) => {
  log.push(type + " " + event.target.id); event.preventDefault(); }, true)</script>`;
const click = (target) => ["click", { target }];
const press = (key, target) => ["press_key", { key, target }];

describe("the policy decides on the real effect of", () => {
  const CASES = {
    "a span in a link": [`<a href=${BAD}><span id=t>Go</span> on</a>`, click("#t")],
    "an icon in a button": [`<button><i id=t>x</i> Delete</button>`, click("#t")],
    "an icon in a scripted clickable": [`<div onclick=1><i id=t>x</i> Delete</div>`, click("#t")],
    "an aria-label over other words": [`<button aria-label=Keep>Delete</button>`, click("Keep")],
    "a plain button in a link": [`<a href=${BAD}><button type=button>Go</button></a>`, click("Go")],
    "a label for a hidden submit button": [
      `<form action=${BAD}><button id=b hidden></button></form><label for=b>Go</label>`,
      click("Go"),
    ],
    "a widget in a label": [
      `<button id=b>Delete</button><label for=b><span id=t role=button>Go</span></label>`,
      click("#t"),
    ],
    formaction: [`<form action=/ok><button formaction=${BAD}>Go</button></form>`, click("Go")],
    "a button outside its form": [
      `<form id=f action=${BAD}></form><button form=f>Go</button>`,
      click("Go"),
    ],
    "a base URL": [`<base href=${BAD}><a href=page>Go</a>`, click("Go")],
    "fields that shadow their form's properties": [
      `<form action=${BAD}>${"action method target getAttribute matches parentNode parentElement localName isConnected"
        .split(" ")
        .map((name) => `<input name=${name}>`)
        .join("")}<button>Go</button></form>`,
      click("Go"),
    ],
    "an SVG link": [`<svg><a xlink:href=${BAD}><text y=20>Go</text></a></svg>`, click("Go")],
    "an image map": [
      `<img usemap=#m width=50 height=50 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
      <map name=m><area shape=default href=${BAD} alt=Go></map>`,
      click("Go"),
    ],
    "Enter in a field, to its form": [
      `<form action=${BAD}><input id=t></form>`,
      press("Enter", "#t"),
    ],
    "Enter in a field, to the default button": [
      `<form><input id=t><button>Delete</button><button>Keep</button></form>`,
      press("Enter", "#t"),
    ],
    "Control+Enter in a form's textarea": [
      `<form><textarea id=t></textarea><button>Delete</button></form>`,
      press("Control+Enter", "#t"),
    ],
    "Enter in a composer": [
      `<div id=t contenteditable aria-label="Delete by name">x</div>`,
      press("Enter", "#t"),
    ],
    "Enter on a highlighted option": [
      `<input id=t role=combobox aria-activedescendant=o><div id=o role=option>Delete</div>`,
      press("Enter", "#t"),
    ],
    "Space on the focused button": [
      `<button id=b>Delete</button><script>b.focus()</script>`,
      press("Space"),
    ],
    "a key in a password field": [`<input id=t type=password>`, press("a", "#t")],
    "a checkbox role on a submit button": [
      `<form action=${BAD}><button role=checkbox aria-checked=false>Go</button></form>`,
      ["fill_form", { fields: [{ target: "Go", value: "true", kind: "check" }] }],
    ],
  };
  for (const [name, [html, call]] of Object.entries(CASES)) {
    test(name, async () => {
      const page = await rig.show(WITNESS + html);
      assert.equal(await page.refusal(...call), "POLICY_DENIED");
      assert.deepEqual(await page.log(), []);
    });
  }
});

describe("nothing is activated when a handler swaps", () => {
  const CASES = {
    "the href on hover": [`<a href=/ok onmouseover="href = '${BAD}'">Go</a>`, click("Go")],
    "the href on the press": [`<a href=/ok onpointerdown="href = '${BAD}'">Go</a>`, click("Go")],
    "the name in a microtask": [
      `<button onmouseup="queueMicrotask(() => (this.textContent = 'Delete'))">Go</button>`,
      click("Go"),
    ],
    "the form's action on focus": [
      `<form action=/ok><button onfocus="form.action = '${BAD}'">Go</button></form>`,
      click("Go"),
    ],
    "the default button on keydown": [
      `<form><input id=t onkeydown="b.textContent = 'Delete'"><button id=b>Go</button></form>`,
      press("Enter", "#t"),
    ],
    "a field for a secret one on focus": [
      `<input id=t onfocus="type = 'password'" onbeforeinput="log.push('typed')">`,
      ["type", { target: "#t", text: "words" }],
    ],
    "a field for a secret one just before the edit": [
      `<input id=t onbeforeinput="type = 'password'" oninput="log.push('typed')">`,
      ["type", { target: "#t", text: "words" }],
    ],
  };
  for (const [name, [html, call]] of Object.entries(CASES)) {
    test(name, async () => {
      const page = await rig.show(WITNESS + html);
      assert.equal(await page.refusal(...call), "TARGET_CHANGED");
      assert.deepEqual(await page.log(), []);
    });
  }
});

test("a click goes to the element that was decided on, not to a control at its centre", async () => {
  const page = await rig.show(`${WITNESS}
    <div id=row role=button aria-label=Row style="display:grid"><a id=inner href=${BAD}>Open</a></div>`);
  await page.click("Row");
  assert.deepEqual(await page.log(), ["click row"]);
});

test("a label does not lead to a control that a @selector rule hides", async () => {
  await rig.rules(`@id("private") @selector("#b")
    forbid (principal, action == Action::"reveal_custom", resource);`);
  const page = await rig.show(`${WITNESS}<button id=b>Delete</button><label for=b>Go</label>`);
  assert.equal(await page.refusal(...click("Go")), "hidden");
  assert.deepEqual(await page.log(), []);
});

test("select_option does not click an option that is a link", async () => {
  const page = await rig.show(
    `${WITNESS}<div role=listbox aria-label=Sites><a role=option href=${BAD}>Bad</a></div>`,
  );
  assert.equal(
    await page.refusal("select_option", { target: "Sites", value: "Bad" }),
    "wrong_kind",
  );
  assert.deepEqual(await page.log(), []);
});

test("a dialog form and a javascript: link have no destination, and a base target opens a tab", async () => {
  rig.sites.page("http://app.test/aside", "<title>Aside</title>");
  const page = await rig.show(`<base target=_blank><a href=/aside>Aside</a>
    <a href="javascript:void 0" target=_self onclick="log.push('ran')">Script</a>
    <dialog id=d open style="top:99px"><form method=dialog action=${BAD}><button>Done</button></form></dialog>`);
  await page.click("Script");
  await page.click("Done");
  assert.deepEqual([await page.log(), await page.evaluate("d.open")], [["ran"], false]);
  assert.equal((await page.click("Aside")).observed, "opened_tab");
});
