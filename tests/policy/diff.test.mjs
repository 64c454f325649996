// `policy diff`, with the real solver.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { scratchDir } from "../e2e/support/index.mjs";
import { provingBench } from "./solver.mjs";

/** A copy of the live folder, with these files added or replaced. */
function draftOf(bench, files) {
  const draft = scratchDir();
  fs.cpSync(bench.dir, draft, { recursive: true });
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(draft, name), text);
  return draft;
}

test("a draft's new allows, prompts and denials each have an example that replays", async (t) => {
  const bench = await provingBench(t);
  const rules = `permit (principal, action == Action::"click", resource in Domain::"shop.example");
    forbid (principal, action == Action::"read", resource in Domain::"mail.example")
    unless { context.approved };
    forbid (principal, action == Action::"see", resource in Domain::"bank.example");`;
  const output = await bench.policy("diff", draftOf(bench, { "mine.cedar": rules }));
  for (const [heading, action, site, verdict] of [
    ["allows", "click", "shop", "allow"],
    ["asks", "read", "mail", "ask"],
    ["denies", "see", "bank", "deny"],
  ]) {
    const [section] = new RegExp(`^Newly ${heading}:\n( .*\n)+`, "m").exec(output) ?? [output];
    assert.match(section, new RegExp(`\`${action}\` on https?://\\S*${site}\\.example`));
    assert.deepEqual(await bench.replay(section), [verdict]);
  }
});

test("rules that are only reworded, or repeat a parent's, are equivalent", async (t) => {
  const bench = await provingBench(t);
  bench.write("mine.cedar", 'forbid (principal, action, resource in Domain::"bank.example");');
  const rules = `forbid (principal, action, resource) when { resource in Domain::"bank.example" };
    forbid (principal, action == Action::"read", resource in Domain::"www.bank.example");`;
  assert.match(await bench.policy("diff", draftOf(bench, { "mine.cedar": rules })), /^equivalent/);
});

test("a dropped request rule and a changed pattern are differences", async (t) => {
  const bench = await provingBench(t);
  const mask = (pattern) =>
    `@pattern("${pattern}")\nforbid (principal, action == Action::"reveal_custom", resource);`;
  bench.write("mine.cedar", mask("EMP-1"));
  const draft = draftOf(bench, { "requests.cedar": "", "mine.cedar": mask("EMP-2") });
  const output = await bench.policy("diff", draft);
  assert.match(output, /^Newly allows:\n {2}send\n/m);
  assert.match(output, /^No longer masks @pattern\("EMP-1"\)/m);
  assert.match(output, /^Newly masks @pattern\("EMP-2"\)/m);
});

test("a draft that does not load is refused with its place", async (t) => {
  const bench = await provingBench(t);
  const draft = draftOf(bench, { "mine.cedar": "permit (" });
  assert.match(await bench.exits(1, "diff", draft), /mine\.cedar:1/);
});
