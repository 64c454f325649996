// `type` with the modes append and prepend, and the texts that are never typed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useGateway } from "./support/operating.mjs";

const rig = useGateway();
const SECRET = "Password: Xk29fLq0zz7";

test("text goes before or after what a field holds", async () => {
  const page = await rig.show(`<input id=a value=middle><input id=b type=email value=n@example>
    <textarea id=c>middle</textarea><input id=d maxlength=4 value=abc>`);
  for (const target of ["#a", "#b", "#c"]) {
    await page.ok("type", { target, text: "an", mode: "prepend" });
    await page.ok("type", { target, text: ".org", mode: "append" });
  }
  const tooLong = { target: "#d", text: "de", mode: "append" };
  assert.equal(await page.refusal("type", tooLong), "bad_value");
  const values = await page.evaluate("[a, b, c, d].map((field) => field.value)");
  assert.deepEqual(values, ["anmiddle.org", "ann@example.org", "anmiddle.org", "abc"]);
});

test("a reply above a quote keeps its formatting and its redacted text", async () => {
  const quote = `<blockquote><b>Ben</b> wrote:<p>${SECRET}</p></blockquote>`;
  const page = await rig.show(`<textarea id=a rows=6 cols=50>\n\n> ${SECRET}</textarea>
    <div id=b contenteditable><p><br></p>${quote}</div>`);
  for (const target of ["#a", "#b"]) {
    const { result } = await page.ok("type", { target, text: "Thanks,\nAnn", mode: "prepend" });
    assert.match(result.value, /^Thanks,\s+Ann[^]*Password: \[REDACTED:\w+\]$/);
  }
  assert.equal(await page.evaluate("a.value"), `Thanks,\nAnn\n> ${SECRET}`);
  assert.equal(await page.evaluate("b.innerHTML"), `<p>Thanks,</p><p>Ann</p>${quote}`);
});

test("an insertion on a redacted line is refused, however long the field", async () => {
  const filler = "some words\n".repeat(300);
  const page = await rig.show(`<input id=a size=40 value="${SECRET}">
    <textarea id=b cols=40>${filler}${SECRET}</textarea>
    <div id=c contenteditable>${filler.replaceAll("\n", "<br>")}<p>${SECRET}</p></div>`);
  const before = await page.evaluate("[a.value, b.value, c.innerHTML]");
  for (const [target, mode] of [
    ["#a", "prepend"],
    ["#a", "append"],
    ["#b", "append"],
    ["#c", "append"],
  ]) {
    const { code, details } = await page.fails("type", { target, text: "x", mode });
    assert.deepEqual([code, details.reason], ["POLICY_DENIED", "redacted_field"], target);
  }
  assert.deepEqual(await page.evaluate("[a.value, b.value, c.innerHTML]"), before);
  await page.ok("type", { target: "#c", text: "x", mode: "prepend" });
});

test("an insertion is not made where the page has moved the caret", async () => {
  const page = await rig.show(`<div id=e contenteditable
    onbeforeinput="getSelection().collapse(key.firstChild, 4)"><p id=key>${SECRET}<p>Bye</div>`);
  assert.equal(
    await page.refusal("type", { target: "#e", text: " ", mode: "append" }),
    "focus_lost",
  );
  assert.equal(await page.evaluate("key.textContent"), SECRET);
});

test("a secret field takes no insertion", async () => {
  const page = await rig.show(`<input id=p type=password value=hunter77>`);
  const { code, details } = await page.fails("type", { target: "#p", text: "x", mode: "append" });
  assert.deepEqual([code, details.reason], ["POLICY_DENIED", "redacted_field"]);
  assert.equal(await page.evaluate("p.value"), "hunter77");
});

test("a redaction marker or a javascript: address is never typed", async () => {
  const page = await rig.show(`<input id=f value=java>`);
  for (const args of [
    { text: "Password: [REDACTED:credential]" },
    { text: "[REDACTED:card]", mode: "append" },
    { text: "javascript:go()" },
    { text: "script:go()", mode: "append" },
  ]) {
    assert.equal(await page.refusal("type", { target: "#f", ...args }), "INVALID_ARGUMENT");
  }
  assert.equal(await page.evaluate("f.value"), "java");
});

for (const [value, caret, key] of [
  ["xjavascript:go()", 0, "Delete"],
  ["java😀script:go()", 6, "Backspace"],
  ["avascript:go()", 0, "j"],
]) {
  test(`the key ${key} does not complete a javascript: address`, async () => {
    const page = await rig.show(`<meta charset=utf-8><input id=f value="${value}">`);
    await page.evaluate(`f.focus(); f.setSelectionRange(${caret}, ${caret})`);
    assert.equal(await page.refusal("press_key", { key }), "script_address");
    assert.equal(await page.evaluate("f.value"), value);
  });
}
