// Calls the page script's functions directly. Its tests for redacted and hidden elements each have
// another check behind them, in the host or in a later step, which would mask their loss.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { bundle, startBrowser, startSites } from "./support/index.mjs";

const SCRIPT = `
  import { beginCommand } from "./extension/page/dom/command";
  import { matchByName } from "./extension/page/elements/by-name";
  import { matchBySelector } from "./extension/page/elements/by-selector";
  import { handleOf } from "./extension/page/elements/handles";
  import { fullName } from "./extension/page/elements/name";
  import { resolve } from "./extension/page/elements/resolve";

  // Only an extension has this API. The fixtures have no closed shadow roots.
  globalThis.chrome = { dom: { openOrClosedShadowRoot: (element) => element.shadowRoot } };
  const click = { type: "click", gesture: {} };
  const functions = {
    name: (id) => fullName(document.getElementById(id)).text,
    byName: (name) => matchByName([document], name, click, 20).map(({ control }) => control.id),
    bySelector(...compounds) {
      const steps = compounds.map((css) => ({ combinator: "nextSibling", css, positions: [] }));
      return [...matchBySelector([document], { alternatives: [steps] })].map(({ id }) => id);
    },
    handle: (id) => handleOf(document.getElementById(id)),
    byHandle(handle) {
      try {
        return resolve({ type: "handle", handle }, click).byName.length === 1 && "found";
      } catch ({ fault }) {
        return fault.reason ?? fault.type;
      }
    },
    optionLabel: (name, value) =>
      resolve({ type: "text", name, selector: null }, { type: "select", value }).byName[0].touched.text,
  };
  globalThis.call = (name, ...args) => {
    beginCommand([".private"]);
    return functions[name](...args);
  };`;
const REDACTED = "\uFDD0";

let sites, browser, tab;
before(async () => {
  sites = await startSites();
  browser = await startBrowser({ sites, extension: null });
  tab = await browser.open(sites.page("http://app.test/", "<!doctype html><body>"));
  await tab.evaluate(await bundle(SCRIPT));
});
after(async () => {
  await browser?.close();
  await sites?.close();
});

const show = (html) => tab.evaluate((html) => void (document.body.innerHTML = html), html);
const call = (...args) => tab.evaluate(`call(...${JSON.stringify(args)})`);

describe("names", () => {
  test("a redacted element's name is only the redaction mark", async () => {
    await show(`<input id=a class=private placeholder=Salary><input id=b placeholder=Salary>`);
    assert.deepEqual([await call("name", "a"), await call("name", "b")], [REDACTED, "Salary"]);
  });

  test("a redacted label gives a name only the redaction mark", async () => {
    await show(`<b id=sum class=private aria-label=9041>x</b><input id=a aria-labelledby=sum>`);
    assert.equal(await call("name", "a"), REDACTED);
  });

  test("redacted text does not lead to the control that contains it", async () => {
    await show(`<button id=a><b class=private>hidden</b></button>
      <button id=b><b>shown</b></button>`);
    assert.deepEqual([await call("byName", "hidden"), await call("byName", "shown")], [[], ["b"]]);
  });

  test("a redacted label does not lead to its control", async () => {
    await show(`<label for=a class=private>Salary</label><input id=a>`);
    for (const name of ["Salary", "[REDACTED:custom]"]) {
      assert.deepEqual(await call("byName", name), []);
    }
  });

  test("a guess at a redacted label does not match a control that is found another way", async () => {
    await show(`<label id=label for=a class=private>Salary 77</label><input id=a name=salary>`);
    assert.deepEqual(await call("byName", "Salary 77"), []);
    await tab.evaluate("label.className = ''");
    assert.deepEqual(await call("byName", "Salary 77"), ["a"]);
  });

  test("a redacted control is not matched by its attributes", async () => {
    await show(`<p class=private><input id=a name=iban></p><input id=b name=iban>`);
    assert.deepEqual(await call("byName", "iban"), ["b"]);
  });

  test("a hidden control is not matched by name", async () => {
    await show(`<button id=a aria-label=Go style="opacity:0">x</button>`);
    assert.deepEqual(await call("byName", "Go"), []);
    await tab.evaluate("a.style.opacity = 1");
    assert.deepEqual(await call("byName", "Go"), ["a"]);
  });

  test("a hidden part of a control does not give it a name", async () => {
    await show(`<button id=a>Keep <i id=part hidden aria-label=Erase>x</i></button>`);
    assert.deepEqual(await call("byName", "Erase"), []);
    await tab.evaluate("part.hidden = false");
    assert.deepEqual(await call("byName", "Erase"), ["a"]);
  });
});

describe("selectors", () => {
  test("a redacted element is not matched by a selector", async () => {
    await show(`<button id=a class=private>A</button><button id=b>B</button>`);
    assert.deepEqual(await call("bySelector", "button"), ["b"]);
  });

  test("a redacted element does not count as a sibling", async () => {
    await show(`<i>A</i><p class=private><b>B</b></p><button id=c>C</button>`);
    assert.deepEqual(await call("bySelector", "p", "button"), []);
    assert.deepEqual(await call("bySelector", "i", "button"), ["c"]);
  });

  test("a wrapper whose only visible content is redacted does not count as a sibling", async () => {
    await show(`<p style="display:contents"><b id=part>B</b></p><button id=c>C</button>`);
    assert.deepEqual(await call("bySelector", "p", "button"), ["c"]);
    await tab.evaluate("part.className = 'private'; part.parentNode.style.visibility = 'hidden'");
    await tab.evaluate(`part.style.visibility = "visible";
      part.before(...Array.from({ length: 60 }, () => document.createElement("u")))`);
    assert.deepEqual(await call("bySelector", "p", "button"), []);
  });

  test("a hidden element is not matched by a selector, even if something deep inside it shows", async () => {
    await show(`<p id=a style="visibility:hidden">${"<u></u>".repeat(60)}
      <b style="visibility:visible">A</b></p><p id=b>B</p>`);
    assert.deepEqual(await call("bySelector", "p"), ["b"]);
  });
});

describe("refs", () => {
  test("a handle to a redacted element is refused, even while it has the focus", async () => {
    await show(`<input id=a class=private><input id=b>`);
    await tab.evaluate("a.focus()");
    assert.equal(await call("byHandle", await call("handle", "a")), "targetChanged");
    assert.equal(await call("byHandle", await call("handle", "b")), "found");
  });

  test("a handle to an element that became hidden is refused", async () => {
    await show(`<input id=a aria-label=Note>`);
    const handle = await call("handle", "a");
    assert.equal(await call("byHandle", handle), "found");
    await tab.evaluate("a.style.opacity = 0");
    assert.equal(await call("byHandle", handle), "hidden");
  });
});

describe("spellings", () => {
  test("a name is found in another spelling, also when its accent is in another node", async () => {
    await show(`<button id=a>Save as…</button><a id=b href=/ title="Don’t — ever">x</a>
      <button id=c>Cafe<span>\u0301 noir</span></button><input id=d placeholder="«Ｏﬃce»">`);
    const names = { a: "Save as...", b: "don't - ever", c: "Caf\u00E9 noir", d: '"office"' };
    for (const [id, name] of Object.entries(names))
      assert.deepEqual(await call("byName", name), [id]);
  });

  test("the host is told the page's spelling of an option", async () => {
    await show(`<select aria-label=Native><option>Other…<option>1–2<option>1—2
      <option class=private>Don’t<option value=YES>No<option>Yes</select>
      <ul role=listbox aria-label=Aria><li role=option>Côte d’Ivoire</ul>`);
    assert.equal(await call("optionLabel", "Native", "other..."), "Other…");
    assert.equal(await call("optionLabel", "Aria", "Co\u0302te d'Ivoire"), "Côte d’Ivoire");
    // Two options match, the option is redacted, and the value is exactly another option's.
    for (const value of ["1-2", "Don't", "YES"]) {
      assert.equal(await call("optionLabel", "Native", value), value);
    }
  });
});
