// `policy check` and `policy explain`, and the managed folder.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PERMIT_ALL, scratchDir } from "../e2e/support/index.mjs";
import { SHIPPED, workbench } from "./workbench.mjs";

const TEST = `# Café\n[[test]]\naction = "click"\nurl = "https://shop.example/"\nexpect = "ask"\n`;

test("the shipped folder passes with no warning", async (t) => {
  const bench = await workbench(t);
  assert.match(await bench.policy("check", SHIPPED), /^ok: .* 4 tests passed\n$/);
});

test("every error is shown with its source and the nearest name, without colour", async (t) => {
  const bench = await workbench(t);
  bench.write("a.cedar", `\nforbid (principal, action == Action::"clik", resource);`);
  bench.write("b.cedar", `@id("look-around") forbid (principal, action, resource);`);
  const output = await bench.exits(1, "check");
  assert.match(output, /a\.cedar:2:30[^]*Action::"clik", resource[^]*did you mean `click`/);
  assert.match(output, /duplicate @id "look-around": it is already used at actions\.cedar:\d+/);
  assert.match(output, /failed: .* 2 errors/);
  assert.ok(!output.includes("\u001b"));
  assert.match(await bench.exits(1, "explain", "read", "shop.example"), /a\.cedar:2:30/);
});

test("warnings name the mistake and leave the exit status 0", async (t) => {
  const bench = await workbench(t);
  bench.token("work");
  bench.write("a.cedar", `forbid (principal == Client::"wrok", action, resource);`);
  bench.write("b.cedar", `forbid (principal == Client::"work", action, resource);`);
  bench.write("c.cedar.txt", PERMIT_ALL);
  fs.mkdirSync(path.join(bench.dir, "old"));
  bench.write("old/d.cedar", PERMIT_ALL);
  const output = await bench.policy("check");
  assert.match(output, /unknown client "wrok"[^]*did you mean Client::"work"/);
  assert.match(output, /c\.cedar\.txt: these rules are not in force/);
  assert.match(output, /old: these rules are not in force/);
  assert.match(output, /3 warnings/);
});

test("a missing folder fails, and an empty one warns", async (t) => {
  const bench = await workbench(t);
  assert.match(await bench.exits(1, "check", path.join(bench.home, "none")), /cannot read/);
  assert.match(await bench.policy("check", bench.userHome), /every call is denied/);
});

test("a policy test that is wrong or malformed fails at its line", async (t) => {
  const bench = await workbench(t);
  for (const [text, message] of [
    [TEST.replace("ask", "allow"), /expected allow, got ask[^]*mine\.toml:5[^]*ask-for-the-rest/],
    [`${TEST}rule = "tidy-up"`, /tidy-up is not among the deciding rules[^]*mine\.toml:6/],
    [`${TEST}clinet = "a"`, /unknown field `clinet`[^]*mine\.toml:6/],
    [TEST.replace("url = ", "url =\u00A0"), /mine\.toml:4[^]*no-break/],
    [TEST.replace('"ask"', "“ask”"), /mine\.toml:5[^]*straight double quotes/],
    [TEST.replace("ask", "maybe"), /`maybe`[^]*mine\.toml:5/],
    [TEST.replace("click", "clik"), /did you mean `click`[^]*mine\.toml:2/],
    [TEST.replace("https", "ftp"), /not an http\(s\) URL/],
    [TEST.replace("[[test]]", "[[tests]]"), /unknown field `tests`/],
  ]) {
    bench.write("mine.toml", text);
    assert.match(await bench.exits(1, "check"), message);
  }
});

test("a test file means the same however it was saved", async (t) => {
  const bench = await workbench(t);
  const windows = `\uFEFF${TEST.replaceAll("\n", "\r\n")}`;
  for (const bytes of [TEST, windows, Buffer.from(windows, "utf16le"), TEST.trimEnd()]) {
    bench.write("mine.toml", bytes);
    assert.match(await bench.policy("check"), /5 tests passed\n$/);
  }
});

test("the shipped tests fail on a weakened rule, and are skipped for a removed one", async (t) => {
  const bench = await workbench(t);
  bench.write("origins.cedar", bench.read("origins.cedar").replace("bitwarden.com", "a.example"));
  assert.match(await bench.exits(1, "check"), /3 tests passed, 1 failed/);
  bench.write("origins.cedar", "");
  assert.match(await bench.policy("check"), /1 test passed, 3 skipped/);
});

test("explain gives the decision and its rules with file and line", async (t) => {
  const bench = await workbench(t);
  const rule = `@id("no") @reason("Not here.") forbid (principal == Client::"work", action, resource)`;
  bench.write("mine.cedar", `\n\n${rule} when { context.path == "/a" };`);
  const file = path.join(bench.dir, "mine.cedar");
  const call = ["read", "Shop.example/%41", "--client", "work"];
  const { decision, rules } = await bench.explain(...call);
  assert.deepEqual([decision, rules], ["deny", [{ id: "no", reason: "Not here.", file, line: 3 }]]);
  assert.ok((await bench.policy("explain", ...call)).startsWith(`deny\n  no (${file}:3)\n`));
  assert.equal(await bench.decision("read", "shop.example/a"), "allow");
  assert.equal(await bench.decision(...call, "--policies", SHIPPED), "allow");
});

test("each of explain's flags reaches the rules", async (t) => {
  const bench = await workbench(t);
  const element = (test) => `context has element && context.element.${test}`;
  const facts = [
    [["--name", " Go  ON"], element(`name == "go on"`)],
    [["--role", "link"], element(`role == "link"`)],
    [["--secret"], element("secret")],
    [["--submits"], element("submits")],
    [["--link"], element("link")],
    [["--key", "Control+Enter"], element(`key == "control+enter"`)],
    [["--dialog", "Go ON?"], element(`dialog == "go on?"`)],
    [["--heading", "My Plan"], element(`heading == "my plan"`)],
    [["--ticked", "Every week"], element(`termsAround.contains("every week")`)],
    [["--has-read", "a.example,b.example"], `context.hasRead.contains(Domain::"b.example")`],
    [["--carries", "https://x.a.example/"], `context.carries.contains(Domain::"a.example")`],
    [["--tool", "hover"], `context.tool == "hover"`],
    [["--top", "a.example"], `context has top && context.top.host == "a.example"`],
    [["--own-tab"], "context.ownTab"],
    [["--profile", "Work"], `context.profile == "Work"`],
  ];
  const rule = ([[flag], holds]) =>
    `@id("${flag}") forbid (principal, action, resource) when { ${holds} };`;
  bench.write("mine.cedar", facts.map(rule).join("\n"));
  for (const [flags] of facts) {
    const { rules } = await bench.explain("scroll", "shop.example", ...flags);
    assert.equal(rules.map(({ id }) => id).join(), flags[0]);
  }
});

test("explain says when a real call would be stopped earlier", async (t) => {
  const bench = await workbench(t);
  bench.write("mine.cedar", `@id("hidden") forbid (principal, action == Action::"see", resource);`);
  assert.match(
    await bench.policy("explain", "read", "a.example"),
    /^allow[^]*`see`.*deny:\n +hidden/,
  );
});

test("explain refuses what it cannot decide, and says why", async (t) => {
  const bench = await workbench(t);
  for (const [args, message] of [
    [["navigate", "a.example"], /a tool; did you mean `open`/],
    [["read"], /needs a URL/],
    [["read", "chrome://settings"], /not an http\(s\) URL/],
    [["read", "about:blank"], /not an http\(s\) URL/],
    [["read", "a.example", "--tool", "red_tab"], /did you mean `read_tab`/],
    [["read", "a.example", "--carries", "a b"], /not a domain/],
  ]) {
    assert.match(await bench.exits(1, "explain", ...args), message);
  }
});

test("a managed forbid holds against the user's permits, presets and ids", async (t) => {
  const managed = scratchDir();
  const file = path.join(managed, "fleet.cedar");
  const head = `forbid (principal, action, resource in Domain::"hr.example")`;
  fs.writeFileSync(file, `@id("secret-fields") ${head};`);
  const bench = await workbench(t, { env: { CHROME_BROWSER_MCP_MANAGED_POLICIES: managed } });
  assert.match(await bench.policy("check"), /\(1 managed\)/);
  await bench.policy("preset", "open");
  assert.match(await bench.policy("allow", "hr.example"), /forbid still wins.*fleet\.cedar:1/);
  assert.equal(await bench.decision("read", "hr.example"), "deny");

  fs.writeFileSync(file, head);
  assert.match(await bench.exits(1, "explain", "read", "a.example"), /fleet\.cedar:1/);
});
