// What each action does to plain markup, in foreground and background tabs.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PLACES, useGateway } from "./support/operating.mjs";

const rig = useGateway();
const listen = (id, types) =>
  `<script>for (const type of "${types}".split(" ")) ${id}.addEventListener(type, () => log.push(type))</script>`;

for (const { place, background } of PLACES) {
  const show = (html) => rig.show(html, { background });

  describe(`click in ${place}`, () => {
    test("scrolls into view and sends the whole pointer and mouse sequence", async () => {
      const sequence =
        "pointerover pointerenter mouseover mouseenter pointermove mousemove " +
        "pointerdown mousedown focus pointerup mouseup click";
      const page = await show(`<div style="position:fixed;top:0;height:90px;width:100%">Bar</div>
        <div style="height:3000px"></div><div style="height:100px;overflow:auto">
        <p style="height:900px"></p><button id=b>Far</button></div>${listen("b", sequence)}`);
      assert.equal((await page.click("Far")).observed, "no_change");
      assert.deepEqual(await page.log(), sequence.split(" "));
      assert.ok(await page.evaluate("b.getBoundingClientRect().bottom <= innerHeight"));
    });

    test("refuses a disabled, covered or file target, and says what covers it", async () => {
      const page = await show(`<body onclick="log.push(1)">
        <button disabled><b>Off</b></button><div role=button aria-disabled=true>Also off</div>
        <fieldset disabled><button>Fenced</button></fieldset>
        <label>Upload <input type=file hidden></label>
        <button style="position:fixed;bottom:9px">Buy</button>
        <div style="position:fixed;bottom:0;height:80px;width:100%;background:#ddd"><p>We use cookies</div>`);
      for (const target of ["Off", "Also off", "Fenced"]) {
        assert.equal(await page.refusal("click", { target }), "disabled");
      }
      assert.equal(await page.refusal("click", { target: "Upload" }), "file_input");
      const { details } = await page.fails("click", { target: "Buy" });
      assert.deepEqual(
        [details.reason, details.acted, details.coveredBy.name],
        ["covered", "no", "We use cookies"],
      );
      assert.deepEqual(await page.log(), []);
    });

    test("reports a change, a navigation or a new tab", async () => {
      rig.sites.page("http://app.test/next", "<title>Next</title>");
      const page = await show(`<button onclick="this.after('Done')">Change</button>
        <a href=/next onclick="return false">Cancelled</a>
        <button onclick="history.pushState(0, '', '/pushed')">Route</button>
        <a href=/next target=_blank>Aside</a><button onclick="location = '/next'">Leave</button>`);
      const observed = async (target) => (await page.click(target)).observed;
      assert.equal(await observed("Change"), "page_changed");
      assert.equal(await observed("Cancelled"), "no_change");
      assert.equal(await observed("Route"), "navigated");
      const { openedTabs } = await page.click("Aside");
      await rig.gw.ok("close_tab", { tabId: openedTabs[0].tabId });
      const { tab, result } = await page.ok("click", { target: "Leave" });
      assert.deepEqual([result.observed, tab.title], ["navigated", "Next"]);
    });

    test("works on a wrapped link, an image map, an icon and a link that a router handles", async () => {
      const page =
        await show(`<p style="width:90px">Some words <a href=/a>a link that wraps</a> on</p>
        <img usemap=#m width=50 height=50 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
        <map name=m><area shape=rect coords=0,0,9,9 href=/b alt=Corner></map>
        <a href=/c style="display:block;width:20px;height:20px;background:linear-gradient(red,blue);text-indent:-9999px">Logo</a>
        <script>navigation.onnavigate = (event) => event.intercept()</script>`);
      for (const [target, path] of [
        ["a link that wraps", "a"],
        ["Corner", "b"],
        ["Logo", "c"],
      ]) {
        assert.equal((await page.ok("click", { target })).tab.url, `http://app.test/${path}`);
      }
    });

    test("waits for a form that a script submits", async () => {
      rig.sites.page("http://app.test/posted", "<title>Posted</title>");
      const page = await show(`<form id=f method=post action=/posted></form>
        <button onclick="f.submit()">Go</button>`);
      assert.equal((await page.ok("click", { target: "Go" })).tab.title, "Posted");
    });

    test("works on an option that acts on the press and is removed before the click", async () => {
      const page = await show(`<div onmousedown="log.push('chosen'); this.remove()">Paris</div>`);
      assert.equal((await page.click("Paris")).observed, "page_changed");
      assert.deepEqual(await page.log(), ["chosen"]);
    });

    test("hover enters the new element and leaves the previous one", async () => {
      const page =
        await show(`<p onmouseenter="m.hidden = false" onmouseleave="m.hidden = true">Menu</p>
        <button id=m hidden>Item</button><p>Away</p>`);
      await page.ok("hover", { target: "Menu" });
      assert.deepEqual(await page.names(), ["Item"]);
      await page.ok("hover", { target: "Away" });
      assert.deepEqual(await page.names(), []);
    });
  });

  describe(`type in ${place}`, () => {
    test("replaces the contents of each kind of field, and reads them back", async () => {
      const cases = [
        ["<input id=f value=old>", " two  spaces 🙂 <b>"],
        ["<input id=f value=old>", ""],
        ["<input id=f type=email value=a@b.c>", "jo@example.org"],
        ["<input id=f type=number value=1>", "-12.5"],
        ["<input id=f type=date>", "2031-02-28"],
        ["<input id=f type=time>", "09:30"],
        ["<input id=f type=range>", "70"],
        ["<textarea id=f>old</textarea>", "one\n\n\tthree\n"],
        ["<textarea id=f>old</textarea>", "a line\n".repeat(14_000)],
      ];
      const page = await show(cases.map(([html], n) => html.replace("id=f", `id=f${n}`)).join(""));
      for (const [n, [, text]] of cases.entries()) {
        const { observed, value } = await page.type(`#f${n}`, text);
        assert.equal(await page.evaluate(`f${n}.value`), text);
        assert.equal(observed, "value_set");
        if (/^\S{1,20}$/.test(text)) assert.equal(value, text);
      }
    });

    test("replaces editable content", async () => {
      const page = await show(
        `<div id=e contenteditable aria-label=Body><p>Old <b>words</b><p>More</div>`,
      );
      for (const text of ["plain", "one\n\nthree  <i>", "line\n".repeat(500).trim(), "", "again"]) {
        await page.type("Body", text);
        const words = await page.evaluate("e.innerText.split(/\\s+/).filter(Boolean)");
        assert.deepEqual(words, text.split(/\s+/).filter(Boolean));
      }
    });

    test("works in a closed shadow root and in an editor that is a whole frame", async () => {
      const page = await show(`<div id=host></div><iframe id=frame
        srcdoc="<body contenteditable aria-label=Letter>Dear"></iframe><script>
        var root = host.attachShadow({ mode: "closed" });
        root.innerHTML = "<input aria-label=Line><div contenteditable aria-label=Rich>old</div>";</script>`);
      for (const target of ["Line", "Rich", "Letter"]) {
        await page.type(target, "news");
        assert.equal((await page.press("Backspace")).value, "new", target);
      }
    });

    test("single keys also edit email and number fields", async () => {
      const page = await show(
        `<input id=m type=email value=a@b.c><input id=n type=number value=4>`,
      );
      assert.equal((await page.press("h", "#m")).value, "a@b.ch");
      assert.equal((await page.press("2", "#n")).value, "42");
    });

    test("fires the focus, input and change events once each", async () => {
      const page = await show(`<input id=a aria-label=A><input aria-label=B>
        ${listen("a", "focus beforeinput input change blur")}`);
      await page.type("A", "x");
      await page.type("B", "y");
      assert.deepEqual(await page.log(), ["focus", "beforeinput", "input", "change", "blur"]);
    });

    test("leaves the old value where the field cannot take the new one", async () => {
      const page =
        await show(`<input id=d type=date value=2030-01-01><input id=n type=number value=5>
        <input id=s maxlength=3 value=abc><input id=r readonly value=fixed><a href=/>Link</a>`);
      const refusals = [
        ["#d", "31/12/2030", "bad_value"],
        ["#n", "five", "bad_value"],
        ["#s", "abcd", "bad_value"],
        ["#s", "a\nb", "bad_value"],
        ["#r", "x", "read_only"],
        ["Link", "x", "wrong_kind"],
      ];
      for (const [target, text, reason] of refusals) {
        assert.equal(await page.refusal("type", { target, text }), reason);
      }
      const values = await page.evaluate("[d, n, s, r].map((field) => field.value)");
      assert.deepEqual(values, ["2030-01-01", "5", "abc", "fixed"]);
    });

    test("fails if the field does not keep the text", async () => {
      const page = await show(`<input id=a oninput="this.value = ''">
        <input id=b onbeforeinput="return false"><input id=c oninput="this.value = this.value.replace('.', '')">
        <div id=d contenteditable oninput="queueMicrotask(() => (this.textContent = 'mine'))">x</div>`);
      for (const target of ["#a", "#b", "#c", "#d"]) {
        assert.equal(await page.refusal("type", { target, text: "1.50" }), "did_not_land", target);
      }
    });

    test("accepts an input mask's grouping, and returns the formatted value", async () => {
      const page = await show(`<input id=p
        oninput="this.value = this.value.replace(/(...)(...)(.*)/, '($1) $2-$3')">`);
      assert.equal((await page.type("#p", "2025550147")).value, "(202) 555-0147");
    });

    test("puts nothing in another field when the page moves the focus or selection", async () => {
      const page = await show(`<input id=other><div id=pad contenteditable>pad</div>
        <input id=a onfocus="other.focus()"><input id=b onbeforeinput="other.focus()">
        <div id=c contenteditable onbeforeinput="getSelection().selectAllChildren(pad)">c</div>`);
      for (const target of ["#a", "#b", "#c"]) {
        assert.equal(await page.refusal("type", { target, text: "private" }), "focus_lost", target);
      }
      assert.deepEqual(await page.evaluate("[other.value, pad.textContent]"), ["", "pad"]);
    });

    test("works under a floating placeholder, but not behind a dialog", async () => {
      const page =
        await show(`<div style="position:relative;width:150px"><input id=f style="width:100%">
        <span style="position:absolute;inset:0 -8px 0 0">City</span></div><dialog id=d>Wait</dialog>`);
      await page.type("#f", "Oslo");
      await page.evaluate("d.showModal()");
      assert.equal(await page.refusal("type", { target: "#f", text: "Rome" }), "covered");
      assert.equal(await page.evaluate("f.value"), "Oslo");
    });
  });

  describe(`choosing in ${place}`, () => {
    test("sets checkboxes and radios, also ones drawn by a label or a picture", async () => {
      const page = await show(`<label><input id=a type=checkbox> Plain</label>
        <input id=b type=checkbox style="display:none"><label for=b>Styled</label>
        <span style="position:relative;display:inline-block;width:20px;height:20px;background:#888">
        <input id=c type=checkbox aria-label=Pictured style="position:absolute;inset:0;opacity:0"></span>
        <label><input id=d type=radio name=r> Tea</label><label><input type=radio name=r checked> Milk</label>
        <label><input type=checkbox onclick="return false"> Stuck</label>`);
      for (const target of ["Plain", "Plain", "Styled", "Pictured", "Tea"]) {
        assert.equal((await page.check(target, true)).checked, true);
      }
      assert.ok(await page.evaluate("[a, b, c, d].every((box) => box.checked)"));
      assert.equal((await page.click("Styled")).checked, false);
      const refusal = (target, value) =>
        page.refusal("fill_form", { fields: [{ target, value, kind: "check" }] });
      assert.equal(await refusal("Tea", "false"), "bad_value");
      assert.equal(await refusal("Stuck", "true"), "did_not_land");
    });

    test("picks a native option by text or value, and refuses the rest", async () => {
      const page = await show(`<label>Size <select id=s><option value=s>Small<option value=l>Large
        <option disabled>Huge<option hidden>Staff<option value=1>Twin<option value=2>Twin</select></label>
        ${listen("s", "input change")}`);
      assert.equal((await page.select("Size", "Large")).value, "Large");
      assert.equal((await page.select("Size", "s")).value, "Small");
      assert.deepEqual(await page.log(), ["input", "change", "input", "change"]);
      const refusals = { Huge: "disabled", Staff: "no_such_option", Twin: "ambiguous_option" };
      for (const [value, reason] of Object.entries(refusals)) {
        assert.equal(await page.refusal("select_option", { target: "Size", value }), reason);
      }
    });

    test("picks from a list box, and from a transparent select over its picture", async () => {
      const page =
        await show(`<ul role=listbox aria-label=Colour onclick="event.target.ariaSelected = true">
        <li role=option>Red<li role=option id=green>Green</ul>
        <span style="position:relative">Sort by <select id=s aria-label=Order
          style="position:absolute;inset:0;opacity:0"><option>Price<option>Date</select></span>`);
      await page.select("Colour", "Green");
      await page.select("Order", "Date");
      assert.deepEqual(await page.evaluate("[green.ariaSelected, s.value]"), ["true", "Date"]);
    });

    test("types into a combobox that filters, and picks from its list", async () => {
      const page =
        await show(`<input id=c role=combobox aria-label=City aria-controls=l aria-expanded=false>
        <ul id=l role=listbox></ul><script>
        c.oninput = async () => {
          await fetch("/suggest");
          const cities = ["Paris", "Paris, Texas"].filter((city) => c.value && city.startsWith(c.value));
          l.innerHTML = cities.map((city) => "<li role=option>" + city).join("");
        };
        l.onclick = ({ target }) => { log.push(c.value = target.textContent); l.innerHTML = ""; };</script>`);
      assert.equal((await page.select("City", "Paris")).value, "Paris");
      const missing = { target: "City", value: "Atlantis" };
      assert.equal(await page.refusal("select_option", missing), "no_such_option");
      assert.deepEqual([await page.log(), await page.evaluate("c.value")], [["Paris"], "Paris"]);
    });
  });

  describe(`press_key in ${place}`, () => {
    test("sends the key with its codes and modifiers", async () => {
      const page = await show(`<script>onkeydown = (e) =>
        log.push([e.key, e.code, e.keyCode, e.ctrlKey, e.shiftKey].join())</script>`);
      for (const key of ["Control+k", "Shift+ArrowDown", "/"]) await page.press(key);
      assert.deepEqual(await page.log(), [
        "k,KeyK,75,true,false",
        "ArrowDown,ArrowDown,40,false,true",
        "/,Slash,191,false,false",
      ]);
    });

    test("Enter submits as the browser would, unless the page cancels it", async () => {
      const page =
        await show(`<body onsubmit="log.push(event.submitter?.id ?? 'bare'); return false">
        <form><input id=a><button type=button>No</button><button id=first>1</button><button>2</button></form>
        <form><input id=b></form><form><input id=c><input></form>
        <form><input id=d><button disabled>Off</button></form>
        <form><input id=e onkeydown="return false"></form><form><textarea id=t>x</textarea></form>`);
      for (const id of "abcdet") await page.press("Enter", `#${id}`);
      assert.deepEqual(await page.log(), ["first", "bare"]);
      assert.equal(await page.evaluate("t.value"), "x\n");
    });

    test("Space and Enter activate, and characters and Backspace edit", async () => {
      const page = await show(`<button onclick="log.push('pressed')">Go</button>
        <input type=checkbox aria-label=Box><input id=f value=cat><div id=e contenteditable>dog</div>`);
      await page.press("Space", "Go");
      await page.press("Enter", "Go");
      assert.deepEqual(await page.log(), ["pressed", "pressed"]);
      assert.equal((await page.press("Space", "Box")).checked, true);
      assert.equal((await page.press("Backspace", "#f")).value, "ca");
      for (const key of ["r", "Space", "Home", "s"]) await page.press(key);
      assert.equal(await page.evaluate("f.value"), "scar ");
      assert.equal((await page.press("Backspace", "#e")).value, "do");
    });

    test("Tab follows the tab order, and Escape closes a popover and then a dialog", async () => {
      const page = await show(`<input id=a><input disabled><input tabindex=-1><input hidden>
        <a id=b href=/>b</a><input id=c tabindex=1>
        <dialog id=d><button>In</button><div id=p popover>Tip</div></dialog>`);
      const visited = [];
      for (const key of ["Tab", "Tab", "Tab", "Shift+Tab"]) {
        await page.press(key);
        visited.push(await page.evaluate("document.activeElement.id"));
      }
      assert.deepEqual(visited, [..."caba"]);
      await page.evaluate("d.showModal(); p.showPopover()");
      const open = () => page.evaluate("[p.matches(':popover-open'), d.open]");
      await page.press("Escape");
      assert.deepEqual(await open(), [false, true]);
      await page.press("Escape");
      assert.deepEqual(await open(), [false, false]);
    });

    test("goes to the frame that has the focus", async () => {
      rig.sites.page("http://one.test/", "<input>");
      rig.sites.page("http://two.test/", "<input aria-label=Inner>");
      const page = await show(
        `<iframe src=http://one.test/></iframe><iframe src=http://two.test/></iframe>`,
      );
      await page.type("Inner", "ab");
      assert.equal((await page.press("Backspace")).value, "a");
    });
  });

  describe(`scroll in ${place}`, () => {
    test("moves the window, and says when it is at the end", async () => {
      const page = await show(
        `<style>html { scroll-behavior: smooth }</style><p style="height:3000px">Top`,
      );
      assert.equal((await page.scroll(500)).scroll.position, 500);
      const { position, max } = (await page.scroll(100_000)).scroll;
      assert.equal(position, max);
      assert.equal((await page.scroll(10)).observed, "no_change");
    });

    test("scrolls an app's main container or the target's, and fires a scroll event", async () => {
      const page = await show(`<body style="margin:0;height:100vh;display:flex;overflow:hidden">
        <nav id=n style="width:120px;overflow:auto"><p style="height:2000px">Folders</nav>
        <main id=m style="flex:1;overflow:auto" onscroll="log.push('heard')"><p style="height:5000px">Mail</main>`);
      assert.equal((await page.scroll(300)).observed, "scrolled");
      await page.scroll(70, "Folders");
      assert.deepEqual(await page.evaluate("[m.scrollTop, n.scrollTop]"), [300, 70]);
      if (background) assert.deepEqual(await page.log(), ["heard"]);
    });
  });
}
