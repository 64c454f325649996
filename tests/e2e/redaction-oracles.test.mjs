// A client cannot learn redacted text by guessing at it or by editing it.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { useAllowedSite } from "./support/allowed-site.mjs";
import { OPEN } from "./support/index.mjs";
import { useGateway } from "./support/operating.mjs";

const POLICY = `${OPEN}
forbid (principal, action == Action::"click", resource)
when { context has element && context.element.words.contains("delete") };
@selector(".private") forbid (principal, action == Action::"reveal_custom", resource);`;

const CARD = ["4111", "1111", "1111", "1111"];
const textOf = async (tab) => (await tab.ok("read_tab")).page.text;

describe("text that a pattern redacts", () => {
  const rig = useAllowedSite();

  test("a right guess at a redacted option is answered like a wrong one, in any spelling", async () => {
    const tab = await rig.show(`<select aria-label=Who><option>Nobody<option>EMP-123456</select>`);
    const guess = (value) => tab.fails("select_option", { target: "Who", value });
    for (const spelling of ["EMP-", "emp-", "E MP-", "EMP\u200b-"]) {
      assert.deepEqual(await guess(`${spelling}123456`), await guess(`${spelling}654321`));
    }
  });

  test("a key cannot break up a redacted value, even at the end of a long field", async () => {
    const text = `${"word ".repeat(400)}EMP-123456`;
    const tab = await rig.show(`<textarea aria-label=Plain>${text}</textarea>
    <div contenteditable aria-label=Rich>${text}</div><input aria-label=Other value=words>`);
    for (const target of ["Plain", "Rich"]) {
      await tab.ok("press_key", { target, key: "End" });
      for (const key of ["Backspace", "x", "Enter"]) {
        assert.equal((await tab.fails("press_key", { key })).details.reason, "redacted_field");
      }
    }
    assert.doesNotMatch((await tab.ok("read_tab")).page.text, /12345/);
    assert.equal(
      (await tab.ok("press_key", { target: "Other", key: "Backspace" })).result.value,
      "word",
    );
  });
});

describe("text that a built-in kind or a selector redacts", () => {
  const rig = useGateway({ policy: POLICY });

  test("a value that is redacted by its label refuses keys, but can be replaced", async () => {
    const tab = await rig.show(`<label>Account number <input value=55501234></label>`);
    const { details } = await tab.fails("press_key", { target: "Account number", key: "x" });
    assert.equal(details.reason, "redacted_field");
    assert.equal((await tab.type("Account number", "none")).value, "none");
  });

  test("a field with a part of a redacted number cannot be edited", async () => {
    const fields = CARD.map((part, index) => `<input size=4 aria-label=p${index} value=${part}>`);
    const tab = await rig.show(`${fields.join(" ")} <input aria-label=Name value=Ann>`);
    for (const [tool, args] of [
      ["press_key", { key: "x" }],
      ["type", { text: "" }],
    ]) {
      const { details } = await tab.fails(tool, { target: "p1", ...args });
      assert.equal(details.reason, "redacted_field", tool);
    }
    await tab.type("Name", "Bo");
    assert.equal(await textOf(tab), "[[REDACTED:card]] [Bo]");
  });

  test("a guess at an option that its label redacts is answered like a wrong one", async () => {
    const tab = await rig.show(
      `<label>Account number <select><option>31926819<option value=b>55501234</select></label>`,
    );
    const guess = (value) => tab.fails("select_option", { target: "select", value });
    for (const right of ["31926819", "55501234"]) {
      assert.deepEqual(await guess(right), await guess("77701234"));
    }
    await tab.select("select", "b");
  });

  test("a query that matches part of a redaction marker finds nothing", async () => {
    const tab = await rig.show(
      `<button>${["ghp", `${"Zq7Xk2Wm9Yp".repeat(3)}red`].join("_")}</button>`,
    );
    assert.deepEqual(await tab.names("red"), []);
    assert.deepEqual(await tab.names("[REDACTED:credential]"), ["[REDACTED:credential]"]);
  });

  test("a selector cannot test a hidden sibling or a redacted one", async () => {
    const tab = await rig.show(
      `<p><i class=a hidden>x</i><i class="b private">x</i><button>Go</button>`,
    );
    for (const target of [".a ~ button", ".b + button"]) {
      assert.equal(await tab.refusal("click", { target }), "TARGET_NOT_FOUND");
    }
  });

  test("Enter does not press a redacted button", async () => {
    const tab =
      await rig.show(`<form onsubmit="log.push('sent'); return false"><input aria-label=Note>
    <div class=private><button>Delete</button></div></form>`);
    assert.equal(await tab.refusal("press_key", { target: "Note", key: "Enter" }), "hidden");
    assert.deepEqual(await tab.log(), []);
  });
});
