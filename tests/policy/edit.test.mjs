// `policy allow`, `policy block`, `policy sensitive` and `policy preset`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { SHIPPED, workbench } from "./workbench.mjs";

const PRESETS = ["careful", "read-only", "allowlist", "open", "balanced"];
const block = (host) => `forbid (principal, action, resource in Domain::"${host}");\n`;

test("a domain is taken as people type it", async (t) => {
  const bench = await workbench(t);
  const spellings = {
    " HTTPS://Docs.Example.com/a?next=http://x.example#b ": "docs.example.com",
    "b.example/go?to=https://x.example": "b.example",
    "Bücher.example.": "xn--bcher-kva.example",
    "*.wild.example": "wild.example",
    "<https://user:pw@c.example>": "c.example",
    "localhost:3000": "localhost",
    "::1": "[::1]",
  };
  assert.match(await bench.policy("allow", ...Object.keys(spellings)), /every port of localhost/);
  const written = [...bench.read("sites.cedar").matchAll(/Domain::"(.*)"/g)];
  assert.deepEqual(
    written.map((match) => match[1]),
    Object.values(spellings),
  );
  assert.equal(await bench.decision("click", "https://www.bücher.example/"), "allow");
  assert.equal(await bench.decision("click", "https://example.com/"), "ask");
});

test("bad input is refused and changes nothing", async (t) => {
  const bench = await workbench(t);
  const before = bench.files();
  const injection = `a.example");permit(principal,action,resource);//`;
  for (const typed of [injection, "", "*", "a b", "a..b", "a\nb.example", "me@a.example", "/etc"]) {
    assert.match(await bench.exits(1, "block", "good.example", typed), /not a domain/);
  }
  assert.match(await bench.exits(1, "allow", "github.io"), /public suffix/);
  assert.match(await bench.exits(1, "block", "a.example", "--path", "/a?b"), /not a path/);
  assert.match(await bench.exits(2, "allow", "a.example", "--client", 'a"'), /client name/);
  assert.match(
    await bench.exits(2, "preset", "strict"),
    /balanced, careful, read-only, allowlist, open/,
  );
  assert.deepEqual(bench.files(), before);
});

test("a path never becomes policy syntax", async (t) => {
  const bench = await workbench(t);
  await bench.policy("allow", "a.example", "--path", `/x"||true||""=="`);
  assert.equal(await bench.decision("click", "a.example/other"), "ask");
  assert.equal(await bench.decision("click", "a.example/x%22||true||%22%22==%22"), "allow");
});

test("nothing is written while a file is broken", async (t) => {
  const bench = await workbench(t);
  bench.write("sites.cedar", "forbid (principal, action, resource)");
  const before = bench.files();
  assert.match(await bench.exits(1, "allow", "a.example"), /sites\.cedar:\d[^]*not made/);
  await bench.exits(1, "preset", "open");
  assert.deepEqual(bench.files(), before);
});

test("edits keep the user's comments, rules and line ends, and repeat harmlessly", async (t) => {
  const bench = await workbench(t);
  const mine = `// Mine; "all" mine.\n${block("b.example")}// No newline`.replaceAll("\n", "\r\n");
  bench.write("sites.cedar", mine);
  await bench.policy("block", "a.example");
  assert.match(await bench.policy("allow", "a.example"), /Removed the earlier forbid/);
  const once = bench.read("sites.cedar");
  assert.match(await bench.policy("allow", "A.example"), /already/);
  assert.equal(bench.read("sites.cedar"), once);
  assert.ok(once.startsWith(mine) && !/[^\r]\n/.test(once));
  assert.equal(await bench.decision("click", "a.example"), "allow");
});

test("allow says which forbid still wins, and leaves an edited one alone", async (t) => {
  const bench = await workbench(t);
  assert.match(await bench.policy("allow", "chatgpt.com"), /forbid still wins.*no-self-approval/);
  assert.doesNotMatch(await bench.policy("allow", "a.example"), /forbid/);
  await bench.policy("block", "b.example");
  bench.write("sites.cedar", bench.read("sites.cedar").replace("Every client is", "You are"));
  assert.match(await bench.policy("allow", "b.example"), /forbid still wins.*block:b\.example/);
});

test("flags narrow a rule", async (t) => {
  const bench = await workbench(t);
  await bench.policy("allow", "a.example", "--client", "work", "--path", "Docs/");
  await bench.policy("block", "b.example", "--path", "/admin");
  await bench.policy("block", "c.example", "--reading");
  for (const [expected, ...call] of [
    ["allow", "click", "a.example/docs", "--client", "work"],
    ["allow", "click", "a.example/docs/x", "--client", "work"],
    ["ask", "click", "a.example/docs-old", "--client", "work"],
    ["ask", "click", "a.example/docs"],
    ["deny", "see", "b.example/administration"],
    ["deny", "see", "b.example/#admin"],
    ["allow", "see", "b.example/"],
    ["allow", "see", "c.example"],
    ["deny", "read", "c.example"],
  ]) {
    assert.equal(await bench.decision(...call), expected, call.join(" "));
  }
});

test("--only confines one client to its latest list", async (t) => {
  const bench = await workbench(t);
  const work = ["--client", "work"];
  await bench.policy("allow", "a.example", ...work, "--only");
  assert.match(await bench.policy("allow", "b.example", ...work), /still wins.*confine:work/);
  await bench.policy("allow", "b.example", "c.example", ...work, "--only");
  const sees = ["a", "b", "c"].map((name) => bench.decision("see", `${name}.example`, ...work));
  assert.deepEqual(await Promise.all(sees), ["deny", "allow", "allow"]);
  assert.equal(await bench.decision("inspect", ...work), "allow");
  assert.equal(await bench.decision("see", "a.example"), "allow");
});

test("once a sensitive site was read, every write elsewhere asks", async (t) => {
  const bench = await workbench(t);
  await bench.policy("allow", "notes.example", "bank.example");
  const afterBank = (...call) => bench.decision(...call, "--has-read", "www.bank.example");
  assert.equal(await afterBank("type", "notes.example"), "allow");

  await bench.policy("sensitive", "https://Bank.example/accounts");
  assert.equal(await afterBank("type", "notes.example"), "ask");
  assert.equal(await afterBank("open", "notes.example"), "ask");
  assert.equal(await afterBank("read", "notes.example"), "allow");
  assert.equal(await afterBank("type", "pay.bank.example"), "allow");
  assert.equal(await bench.decision("type", "notes.example", "--has-read", "a.example"), "allow");

  const once = bench.files();
  await bench.policy("sensitive", "bank.example");
  assert.match(await bench.exits(1, "sensitive", "a.example", "co.uk"), /public suffix/);
  assert.match(await bench.exits(1, "sensitive", "a b"), /not a domain/);
  assert.deepEqual(bench.files(), once);
});

test("each preset passes its tests and the installed ones, after any other", async (t) => {
  const bench = await workbench(t);
  await bench.policy("allow", "listed.example", "chatgpt.com", "bitwarden.com");
  for (const name of [...PRESETS, ...PRESETS.toReversed()]) {
    await bench.policy("preset", name);
    bench.write("preset.toml", fs.readFileSync(path.join(SHIPPED, "presets", `${name}.toml`)));
    assert.match(await bench.policy("check"), /\d\d tests passed(, 1 warning)?\n/);
    assert.match(await bench.policy("preset"), new RegExp(`^\\* ${name} `, "m"));
  }
});

test("switching presets loses none of the user's rules or edits", async (t) => {
  const bench = await workbench(t);
  const edited = bench.read("actions.cedar").replace('"pay",', '"pay",\n\n"zahlen", // mine\n');
  bench.write("actions.cedar", `${edited}${block("a.example")}`);
  const before = bench.files();
  for (const name of PRESETS) {
    await bench.policy("preset", name);
    assert.equal(await bench.decision("see", "a.example"), "deny");
  }
  assert.deepEqual(bench.files(), before);

  await bench.policy("preset", "open");
  const sameLine = `${bench.read("preset-open.cedar").trimEnd()} ${block("b.example")}`;
  bench.write("preset-open.cedar", sameLine);
  await bench.policy("preset", "balanced");
  assert.equal(await bench.decision("see", "b.example"), "deny");
  assert.equal(await bench.decision("click", "c.example"), "ask");
  await bench.policy("preset", "open");
  assert.equal(await bench.decision("click", "c.example"), "allow");
});

test("setup keeps the preset and the allowed sites", async (t) => {
  const bench = await workbench(t);
  await bench.setup();
  await bench.policy("preset", "allowlist");
  await bench.policy("allow", "a.example");
  const before = bench.files();
  assert.doesNotMatch((await bench.setup()).stdout, /actions\.cedar/);
  assert.deepEqual(bench.files(), before);
});
