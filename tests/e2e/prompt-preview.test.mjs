// A prompt shows what would be sent or destroyed, and its approval holds only for that.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { nextPrompt, shownPrompt } from "./support/approvals.mjs";
import { asksWhen, usePrompts } from "./support/prompting.mjs";
import { until } from "./support/until.mjs";

const RULES = `${asksWhen("deeds", `["send", "delete", "yes"].contains(e.name)`)}
  @id("removals") @request("DELETE *") forbid (principal, action == Action::"send", resource)
  unless { context.approved };
  @id("exits") @request("POST /leave") forbid (principal, action == Action::"send", resource)
  unless { context.approved };
  @selector(".private") forbid (principal, action == Action::"reveal_custom", resource);`;
const SEND = { target: "Send" };
const PAYMENT = `<form onsubmit="log.push(amount.value); return false">
  <label>Amount <input id=amount value=1250></label><label>PIN <input id=pin type=password value=hunter2></label>
  <label>Note <input></label><label>Account <input class=private value=covert></label>
  <input type=hidden id=token value=unseen><p id=saved>Not saved</p><button id=send>Send</button></form>`;

/** The preview's rows, as pairs of term and text. */
const rowsOf = (prompt) =>
  prompt.evaluate(() =>
    [...document.querySelectorAll("#preview dt")].map((term) => [
      term.textContent,
      term.nextElementSibling.firstChild.textContent,
    ]),
  );

describe("a prompt", () => {
  const rig = usePrompts(RULES);
  const previewOf = async (html, args = SEND, tool) =>
    rowsOf(await (await rig.show(html)).asks(args, tool));

  test("shows a form's filled fields to the user alone, without secrets", async () => {
    const tab = await rig.show(PAYMENT);
    const prompt = await tab.asks(SEND);
    assert.deepEqual(await rowsOf(prompt), [
      ["Amount", "1250"],
      ["PIN", "secret, not shown"],
    ]);
    assert.doesNotMatch(prompt.text, /hunter2|covert|unseen/);
    await prompt.answer("once");
    const result = await tab.ok("click", SEND);
    assert.doesNotMatch(JSON.stringify([prompt.error, result]), /\b1250\b|Amount|PIN/);
  });

  test("shows chips and a framed editor, where Send is in a toolbar outside the form", async () => {
    const rows =
      await previewOf(`<input type=search value=query><div role=toolbar><button>Send</button></div>
      <form><label for=to>To</label><ul><li>ann@a.test <button type=button>×</button><li>bo@b.test<li><input id=to></ul>
      <input aria-label=Subject value="<b>Plans</b>"><iframe title=Body
      srcdoc="<body contenteditable><p>Hello,<p>see you <i>soon</i><span class=private>covert</span>"></iframe></form>`);
    assert.deepEqual(rows, [
      ["To", "ann@a.test, bo@b.test"],
      ["Subject", "<b>Plans</b>"],
      ["Body", "Hello,\nsee you soon"],
    ]);
  });

  test("shows a dialog's question", async () => {
    const html = `<div role=dialog><p>Remove <a href=/x>Atlas</a>?</p><button>Yes</button></div>`;
    assert.deepEqual(await previewOf(html, { target: "Yes" }), [["Dialog", "Remove Atlas?"]]);
  });

  test("shows the row of a row's button", async () => {
    const html = `<table><tr><td>Atlas<td>2 MB<td><button id=b>Delete</button>
      <tr><td>Borealis<td>1 MB<td><button>Delete</button></table>`;
    assert.deepEqual(await previewOf(html, { target: "#b" }), [["Row", "Atlas 2 MB"]]);
  });

  test("shows the selected items", async () => {
    const html = `<nav><ul><li class=selected>Inbox</ul></nav><button>Delete</button><table>
      <tr><td><input type=checkbox checked><td>Atlas<tr><td><input type=checkbox><td>Borealis
      <tr aria-selected=true><td><td>Cirrus<tr class=private aria-selected=true><td><td>Covert</table>`;
    assert.deepEqual(await previewOf(html, { target: "Delete" }), [
      ["Selected", "Atlas"],
      ["Selected", "Cirrus"],
    ]);
  });

  test("says what it cuts, and a change beyond the cut voids the approval", async () => {
    const tab =
      await rig.show(`<form onsubmit="return false"><textarea id=long>${"a".repeat(5000)}</textarea>
      ${"<input value=x>".repeat(40)}<button>Send</button></form>`);
    const prompt = await tab.asks(SEND);
    const rows = await rowsOf(prompt);
    assert.deepEqual([rows.length, rows.at(-1)[1]], [30, "… (12 more)"]);
    const [, kept, missing] = /^(a+)… \((\d+) more characters\)$/.exec(rows[0][1]);
    assert.equal(kept.length + Number(missing), 5000);
    await prompt.answer("once");
    await tab.evaluate(`long.value = long.value.slice(0, -1) + "b"`);
    await tab.asks(SEND);
  });

  test("is asked again if a shown value changed between retries", async () => {
    const tab = await rig.show(PAYMENT);
    await (await tab.asks(SEND)).answer("once");
    await tab.evaluate("amount.value = 9999");
    assert.deepEqual((await rowsOf(await tab.asks(SEND)))[0], ["Amount", "9999"]);
    assert.deepEqual(await tab.evaluate("log"), []);
  });

  test("is not asked again for a status, a hidden field or a secret's value", async () => {
    const tab = await rig.show(PAYMENT);
    await (await tab.asks(SEND)).answer("once");
    await tab.evaluate(`saved.textContent = token.value = pin.value = "Saved"`);
    await tab.ok("click", SEND);
    assert.deepEqual(await tab.evaluate("log"), ["1250"]);
  });

  test("says what else Allow once covers", async () => {
    const { text, choices } = await (await rig.show(PAYMENT)).asks(SEND);
    assert.match(text, /one confirmation, in a dialog that this opens, within 30 s/);
    assert.match(text, /send what these rules ask about:[^]*removals/);
    assert.match(choices.once, /With its requests and one confirmation/);
  });

  test("shows a request's method and address", async () => {
    const tab = await rig.show(`<form method=post action=/leave><button>Go</button></form>`);
    const { text } = await tab.asks({ target: "Go" });
    assert.match(text, /Method\s+POST\s+Address\s+http:\/\/app\.test\S*\/leave/);
  });

  test("shows the tab with the control outlined, and stays open and valid", async () => {
    const tab = await rig.show(`<div style="height:3000px"></div>${PAYMENT}`, { background: true });
    await tab.evaluate(() => {
      const options = { subtree: true, childList: true, attributes: true };
      new MutationObserver(() => globalThis.log.push("mutation")).observe(document, options);
    });
    const prompt = await tab.asks(SEND);
    await prompt.click("#show-control");
    const isShown = `!document.hidden && scrollY > 0 && getComputedStyle(send).outlineStyle === "solid"`;
    await until(() => tab.evaluate(isShown), { what: "the outline" });
    assert.deepEqual(await tab.evaluate("log"), []);
    assert.equal((await shownPrompt(rig.gw)).id, prompt.id);
    await prompt.answer("once");
    await tab.ok("click", SEND);
  });
});

describe("while a call waits for its answer", () => {
  const rig = usePrompts(RULES, { wait: 45 });
  const CHANGES = {
    "a shown value": [PAYMENT, "amount.value = 9999"],
    "the form's heading": [`<h1 id=h>Pay Ann</h1>${PAYMENT}`, `h.textContent = "Pay Bo"`],
  };
  for (const [name, [html, change]] of Object.entries(CHANGES)) {
    test(`a change of ${name} voids the approval`, async () => {
      const tab = await rig.show(html);
      const failure = tab.fails("click", SEND);
      const prompt = await nextPrompt(rig.gw);
      await tab.evaluate(change);
      await prompt.answer("once");
      assert.equal((await failure).code, "TARGET_CHANGED");
      assert.deepEqual(await tab.evaluate("log"), []);
    });
  }
});
