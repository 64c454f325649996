// Widgets that are operated through a drawing or a popup, controls that are not showing yet, and forms
// that the browser refuses.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { useGateway } from "./support/operating.mjs";

const rig = useGateway();

const HIDE_PRIVATE = `@id("private") @selector(".private")
  forbid (principal, action == Action::"reveal_custom", resource);`;
const FLOATING = "position:absolute;background:white;border:1px solid";

describe("choosing", () => {
  test("values replaces a native multiple selection, and a single select refuses it", async () => {
    const page =
      await rig.show(`<select id=m multiple aria-label=Days><option selected>Mon<option>Tue<option>Wed</select>
      <select id=s aria-label=Size><option>S<option>M<option>L</select>`);
    const { result } = await page.ok("select_option", { target: "Days", values: ["Wed", "Tue"] });
    assert.equal(result.value, "Tue, Wed");
    const { details } = await page.fails("select_option", { target: "Size", values: ["M", "L"] });
    assert.deepEqual([details.reason, await page.evaluate("s.value")], ["single_choice", "S"]);
  });

  test("a list box keeps what is chosen, and one that drops it is not a success", async () => {
    const list = (
      name,
      onclick,
    ) => `<ul role=listbox aria-multiselectable=true aria-label=${name} onclick="${onclick}">
      <li role=option aria-selected=true>Tea<li role=option>Milk</ul>`;
    const page = await rig.show(
      list("Toggles", "event.target.ariaSelected = event.target.ariaSelected !== 'true'") +
        list(
          "Replaces",
          "for (const each of this.children) each.ariaSelected = each === event.target",
        ),
    );
    const values = ["Tea", "Milk"];
    await page.ok("select_option", { target: "Toggles", values });
    assert.equal(
      await page.evaluate(
        "document.querySelectorAll('ul:first-of-type [aria-selected=true]').length",
      ),
      2,
    );
    assert.equal(
      await page.refusal("select_option", { target: "Replaces", values }),
      "single_choice",
    );
  });

  test("a drawn row that is a link, a submit button or has another name is not clicked", async () => {
    const page = await rig.show(`<form onsubmit="log.push('submit'); return false">
      <div role=combobox aria-label=Do aria-controls=l aria-expanded=true>Nothing</div>
      <div id=l onclick="log.push('click')"><a role=menuitem href=/away>Leave</a><button role=menuitem>Send</button>
      <div style="cursor:pointer" aria-label="Erase all">Tidy</div></div></form>`);
    for (const value of ["Leave", "Send", "Tidy"]) {
      assert.equal(
        await page.refusal("select_option", { target: "Do", value }),
        "wrong_kind",
        value,
      );
    }
    assert.deepEqual(await page.log(), []);
  });

  test("a search goes into no field outside the widget, nor into a secret one", async () => {
    const page = await rig.show(`<input id=other oninput="log.push('other')">
      <div role=combobox aria-label=Town aria-controls=l aria-expanded=false onclick="l.hidden = false; other.focus()">None</div>
      <div id=l hidden><input autocomplete=one-time-code oninput="log.push('secret')"><p role=option>Bern</div>`);
    assert.equal(
      await page.refusal("select_option", { target: "Town", value: "Graz" }),
      "no_such_option",
    );
    assert.deepEqual(await page.log(), []);
  });
});

describe("listing", () => {
  test("has a slider behind its drawing and a menu that is its own button, but no hidden widget", async () => {
    const slider = (name) => `<div style="width:14px;height:14px;background:teal">
      <div style="width:1px;height:1px;overflow:hidden"><input id=${name} type=range aria-label=${name} max=9 value=1></div></div>`;
    const page =
      await rig.show(`${slider("Bass")}<div style="background:gold"><div style="opacity:0">${slider("Unseen")}</div></div>
      <div role=menu tabindex=0 aria-label=Create aria-expanded=false>+<p hidden><a role=menuitem href=#f>File</a></div>`);
    assert.deepEqual(await page.names(), ["Bass", "Create"]);
    assert.equal((await page.type("Bass", "7")).value, "7");
    assert.equal(await page.evaluate("Bass.value"), "7");
  });

  test("a canvas grid's fallback cell is clicked without a press on the canvas", async () => {
    await rig.rules(HIDE_PRIVATE);
    const page = await rig.show(`<canvas><table role=grid>
      <tr><td tabindex=-1>Apples<td tabindex=-1>Pears<td hidden>Gone<td class=private>Mine</table></canvas>
      <canvas hidden><button>Unseen</button></canvas>
      <script>onmousedown = () => log.push("press"); onclick = (event) => log.push(event.target.textContent)</script>`);
    assert.deepEqual(await page.names(), ["Apples", "Pears"]);
    await page.click("Pears");
    assert.equal(await page.refusal("click", { target: "Pears", count: 2 }), "wrong_kind");
    assert.equal(await page.refusal("drag", { target: "Pears", to: "Apples" }), "wrong_kind");
    assert.deepEqual(await page.log(), ["Pears"]);
  });
});

describe("what is in front", () => {
  test("a popup that our typing opened does not cover the next control, but any other does", async () => {
    const form = (popup) => `<div><input aria-label=From oninput="p.hidden = false"></div>
      <div><button onclick="log.push('go')">Go</button></div>
      <div id=p ${popup} style="${FLOATING};top:30px;left:0;width:300px;height:200px">Calendar</div>`;
    const page = await rig.show(form("hidden"));
    await page.type("From", "1");
    await page.click("Go");
    assert.deepEqual(await page.log(), ["go"]);
    for (const popup of ["", "hidden role=alertdialog"]) {
      const other = await rig.show(form(popup));
      await other.type("From", "1");
      assert.equal(await other.refusal("click", { target: "Go" }), "covered", popup);
    }
  });

  test("a name means the control in a dialog that is not modal, or above a backdrop", async () => {
    const behind = "<p><button>Remove</button>".repeat(30);
    const front = `<button onclick="log.push('front')">Remove</button>`;
    for (const layer of [
      `<div role=dialog style="${FLOATING};top:50px;left:200px">${front}</div>`,
      `<div style="position:fixed;inset:0;background:#0004"></div><div style="${FLOATING};top:50px;left:200px">${front}</div>`,
    ]) {
      const page = await rig.show(behind + layer);
      await page.click("Remove");
      assert.deepEqual(await page.log(), ["front"]);
    }
  });
});

describe("a control that is not showing", () => {
  const hint = async (page, target) => {
    const { code, message, details } = await page.fails("click", { target });
    assert.equal(code, "TARGET_NOT_FOUND");
    return details?.revealedBy && `${/Call (\w+)/.exec(message)[1]} ${details.revealedBy.name}`;
  };

  test("is reported with what reveals it", async () => {
    const page =
      await rig.show(`<style>.tools { visibility: hidden } li:hover > .tools { visibility: visible }</style>
      <details><summary>Advanced</summary><p><label>Port <input></label></details>
      <button aria-controls=m>Share</button><p>or</p><div id=m hidden><a href=#c>Copy link</a></div>
      <span role=tab id=t>Billing</span><div role=tabpanel aria-labelledby=t hidden><button>Pay</button></div>
      <ul><li>Groceries <span class=tools><button>Archive</button></span></ul>`);
    assert.equal(await hint(page, "Port"), "click Advanced");
    assert.equal(await hint(page, "Copy link"), "click Share");
    assert.equal(await hint(page, "Pay"), "click Billing");
    assert.equal(await hint(page, "Archive"), "hover Groceries");
  });

  test("confirms no guess at hidden text, a secret, or what a rule hides", async () => {
    await rig.rules(HIDE_PRIVATE);
    const page =
      await rig.show(`<details><summary>More</summary><p>Plain words</p><button>Open</button>
      <button class=private>Salary</button><button>Call <b class=private>Ida</b></button>
      <p>Password: <button>Xk29fLq0zz7</button></p><button>4242 4242 4242 4242</button></details>
      <button hidden>Orphan</button>`);
    assert.equal(await hint(page, "Open"), "click More");
    const guesses = [
      "Plain words",
      "Salary",
      "Call Ida",
      "Xk29fLq0zz7",
      "4242 4242 4242 4242",
      "Orphan",
      "Call [REDACTED:custom]",
    ];
    for (const guess of guesses) assert.equal(await hint(page, guess), undefined, guess);
  });
});

describe("a form that the browser refuses", () => {
  const refusal = async (page, tool, args) => {
    const { message, details } = await page.fails(tool, args);
    assert.equal(details.reason, "invalid_form");
    return [details.field.name, /a field ([^:]+)/.exec(message)[1], details.pageSays];
  };

  test("names the field and the problem, after a click or Enter", async () => {
    const page =
      await rig.show(`<form><input aria-label=Name required title=Unused><button>Send</button></form>
      <form><input aria-label=Code pattern="\\d+" value=x title="Digits only"></form>
      <form><input id=n aria-label=Nick><button>Join</button></form><script>n.setCustomValidity("Taken")</script>`);
    assert.deepEqual(await refusal(page, "click", { target: "Send" }), [
      "Name",
      "is required and empty",
      undefined,
    ]);
    const [name, , says] = await refusal(page, "press_key", { target: "Code", key: "Enter" });
    assert.deepEqual([name, says], ["Code", "Digits only"]);
    assert.deepEqual(await refusal(page, "press_key", { target: "Nick", key: "Enter" }), [
      "Nick",
      "was rejected by the page",
      "Taken",
    ]);
  });

  test("says nothing about a secret value or a field that a rule hides", async () => {
    await rig.rules(HIDE_PRIVATE);
    const page =
      await rig.show(`<form><input type=password aria-label=Key pattern="\\d+" value=x title=Digits><button>Enter</button></form>
      <form aria-label=Pay><input class=private aria-label=Salary pattern="\\d+" value=x title=Digits><button>Save</button></form>`);
    assert.deepEqual(await refusal(page, "click", { target: "Enter" }), [
      "Key",
      "was rejected by the page",
      undefined,
    ]);
    assert.deepEqual(await refusal(page, "click", { target: "Save" }), [
      "Pay",
      "was rejected by the page",
      undefined,
    ]);
  });

  test("is not a page's own check, which blocks nothing", async () => {
    const page = await rig.show(`<body onsubmit="log.push('submit'); return false">
      <form novalidate><input required><button onclick="form.checkValidity()">Draft</button></form>
      <form><input required><button onclick="form.checkValidity(); log.push('own'); return false">Own</button></form>`);
    await page.click("Draft");
    await page.click("Own");
    assert.deepEqual(await page.log(), ["submit", "own"]);
  });
});
