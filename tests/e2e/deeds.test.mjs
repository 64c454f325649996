// The policy is told what stands around a control, and one deed costs one prompt.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { withInput } from "./support/approvals.mjs";
import { asksWhen, usePrompts } from "./support/prompting.mjs";

const refuses = (id, condition) =>
  asksWhen(id, condition).replace("unless { context.approved }", "");

const rig = usePrompts(
  [
    refuses("question", `e.dialog == "erase 3 files?"`),
    refuses("title", `e.dialog == "new letter"`),
    refuses("heading", `e.heading == "add a member"`),
    refuses("ticked", `e.ticked == "owner; all projects; write; billing"`),
    refuses("link", `e.link`),
    asksWhen("deletes", `e.name like "delete*" || e.dialog like "*delete*"`),
    asksWhen("backups", `e.dialog like "*backups*"`),
    `@selector(".private") forbid (principal, action == Action::"reveal_custom", resource);`,
  ].join(""),
);

async function assertRefusedBy(rule, tab, args, tool = "click") {
  const error = await tab.fails(tool, args);
  assert.equal(error.code, "POLICY_DENIED");
  assert.match(JSON.stringify(error), new RegExp(`\\b${rule}\\b`));
  assert.doesNotMatch(JSON.stringify(error), /3 files|new letter|a member|billing/i);
}

describe("the policy is told the question of", () => {
  const BODY = `<p>Era<b>se</b> 3 files?</p><a href=/help>Help</a><p hidden>Unseen</p>
    <p class=private>Hidden by a rule</p><p role=status>Saved</p><input value=typed>
    <div><button>No</button> <button>Yes</button></div>`;
  const DIALOGS = {
    "a native dialog": `<dialog id=d>${BODY}</dialog><script>d.showModal()</script>`,
    "an ARIA dialog": `<div role=alertdialog>${BODY}</div>`,
    "a box on a backdrop": `<div style="position:fixed;inset:0;background:#0008">
      <div style="background:white;margin:40px">${BODY}</div></div>`,
    "a box that calls itself a modal": `<div class=x-modal style="position:absolute;inset:0">${BODY}</div>`,
    "a raised popover": `<div style="position:absolute;z-index:100;width:300px">${BODY}</div>`,
  };
  for (const [name, html] of Object.entries(DIALOGS)) {
    test(name, async () => assertRefusedBy("question", await rig.show(html), { target: "Yes" }));
  }

  test("a dialog that is answered with a key, or with a scripted link", async () => {
    const tab = await rig.show(`<div role=dialog>${BODY}<a href=# onclick=1>Go on</a></div>`);
    await assertRefusedBy("question", tab, { target: "Yes", key: "Enter" }, "press_key");
    await assertRefusedBy("question", tab, { target: "input", key: "Enter" }, "press_key");
    await assertRefusedBy("question", tab, { target: "Go on" });
  });

  test("no toolbar button, tab or toggle, and no part of the page's layout", async () => {
    const tab = await rig.show(`<div role=dialog>Erase 3 files?
      <div role=toolbar><button>Bold</button></div><div role=tablist><button role=tab>Files</button></div>
      <button aria-expanded=false>More</button></div>
      <div style="position:fixed;top:0;right:0;bottom:0;width:150px">Erase 3 files? <button>Side</button></div>`);
    for (const target of ["Bold", "Files", "More", "Side"]) await tab.ok("click", { target });
  });
});

test("of a large dialog, the policy is told only the title", async () => {
  const tab = await rig.show(`<div role=dialog><h2>New letter</h2><label>To <input></label>
    <label>Subject <input></label><textarea></textarea><p>Drafts are kept.</p><button>Done</button></div>`);
  await assertRefusedBy("title", tab, { target: "Done" });
});

test("the policy is told the heading in a form, or before it", async () => {
  const tab = await rig.show(`<form><h2>Add a member</h2><button>First</button></form>
    <h2>Add a member</h2><div><form><input id=who><h3>Options</h3><button>Second</button></form></div>`);
  for (const target of ["First", "Second"]) await assertRefusedBy("heading", tab, { target });
  await assertRefusedBy("heading", tab, { target: "#who", key: "Enter" }, "press_key");
});

test("the policy is told what was newly chosen in a form", async () => {
  const tab = await rig.show(`<form onsubmit="return false">
    <label><input type=checkbox checked>Active</label>
    <label><input type=checkbox onchange="this.defaultChecked = this.checked">Owner</label>
    <label><input type=radio name=r checked>One project</label><label><input type=radio name=r>All projects</label>
    <select aria-label=Access><option>Read<option>Write</select><select><option>English</select>
    <div role=switch aria-checked=true>News</div>
    <div role=switch aria-checked=false onclick="this.ariaChecked = true">Billing</div>
    <button>Save</button></form>`);
  for (const target of ["Owner", "All projects", "Billing"]) await tab.ok("click", { target });
  await tab.ok("select_option", { target: "Access", value: "Write" });
  await assertRefusedBy("ticked", tab, { target: "Save" });
});

test("the policy is told which links are plain", async () => {
  const tab = await rig.show(`<body onclick="return false"><a href=/a><b id=part>Plain</b> text</a>
    <a href=/a role=button>Declared</a> <a href=/a style="padding:8px;background:#ddd">Drawn</a>
    <a href=/a data-method=post>Posting</a> <a href=#>Scripted</a> <a href=/a><button>Inner</button></a>`);
  await assertRefusedBy("link", tab, { target: "#part" });
  await assertRefusedBy("link", tab, { target: "Plain text", key: "Enter" }, "press_key");
  for (const target of ["Declared", "Drawn", "Posting", "Scripted", "Inner"]) {
    await tab.ok("click", { target });
  }
});

describe("an approved deed", () => {
  const page = (question = "Delete this for good?") => `
    <button onclick="fetch('/').finally(() => d.hidden = false)">Delete</button>
    <button id=other onclick="d.hidden = false">Tidy</button>
    <div id=d hidden style="position:fixed;top:100px"><p id=q>${question}</p>
      <label><input type=checkbox>Sure</label><button onclick="log.push('yes')">Yes</button></div>`;
  const [DELETE, YES] = [{ target: "Delete" }, { target: "Yes" }];

  async function afterDelete(html) {
    const tab = await rig.show(html);
    await tab.approved(DELETE);
    await tab.ok("wait_for", { text: "Sure" });
    return tab;
  }

  test("covers exactly one confirmation, also after a step in its dialog", async () => {
    const tab = await afterDelete(page());
    await tab.ok("click", { target: "Sure" });
    await tab.ok("click", YES);
    await tab.asks(YES);
    assert.deepEqual(await tab.evaluate("log"), ["yes"]);
  });

  test("covers no confirmation under a rule that its prompt did not show", async () => {
    const tab = await afterDelete(page("Delete the backups too?"));
    assert.match((await tab.asks(YES)).text, /backups/);
  });

  test("covers no dialog that was open before", async () => {
    await (await afterDelete(page().replace("id=d hidden", "id=d"))).asks(YES);
  });

  test("covers no dialog that a later click opened", async () => {
    const tab = await rig.show(page().replace(/fetch.*false\)/, ""));
    await tab.approved(DELETE);
    await tab.ok("click", { target: "Tidy" });
    await tab.asks(YES);
  });

  test("covers no dialog that the user opened", async () => {
    const tab = await rig.show(page().replace(/fetch.*false\)/, ""));
    await tab.approved(DELETE);
    await withInput(tab).click("#other");
    await tab.asks(YES);
  });

  test("covers no other question in the same box", async () => {
    const tab = await afterDelete(
      page().replace("type=checkbox", `$& onclick="q.append(' And all?')"`),
    );
    await tab.ok("click", { target: "Sure" });
    await tab.asks(YES);
  });

  test("outlasts a countdown in its dialog, and a hint that our hover brings", async () => {
    const tab =
      await rig.show(`<div role=dialog>Delete in <span id=t>50</span> seconds? <input><p id=hint></p>
      <button onmouseover="hint.textContent = 'Careful'" onclick="log.push('yes')">Yes</button></div>
      <script>setInterval(() => t.textContent--, 1000)</script>`);
    const prompt = await tab.asks(YES);
    await tab.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1200)));
    await prompt.answer("once");
    await tab.ok("click", YES);
    assert.deepEqual(await tab.evaluate("log"), ["yes"]);
  });
});
