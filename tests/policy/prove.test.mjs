// `policy prove`, with the real solver.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { scratchDir } from "../e2e/support/index.mjs";
import { CVC5, provingBench } from "./solver.mjs";
import { SHIPPED } from "./workbench.mjs";

const guarantee = (facts) => `[[guarantee]]\nname = "mine"\n${facts.replaceAll("; ", "\n")}\n`;
const BANK = guarantee('action = "read"; domain = "bank.example"; expect = "deny"');
const READ_ALL = 'permit (principal, action == Action::"read", resource);\n';

/** A folder with these rules and guarantees, and no others. */
async function only(t, rules, guarantees, env) {
  const bench = await provingBench(t, env);
  for (const name of Object.keys(bench.files())) fs.rmSync(path.join(bench.dir, name));
  bench.write("mine.cedar", rules);
  bench.write("mine.toml", guarantees);
  return bench;
}

const PRESETS = {
  balanced: ["a secret field always asks", "a DELETE request always asks"],
  careful: ["a secret field always asks", "careful: a request that can change something"],
  "read-only": ["a secret field always asks", "read-only never acts"],
  allowlist: ["a secret field always asks", "allowlist: a site that is not listed"],
  open: [],
};

test("every shipped preset is proved below", () => {
  const files = fs.readdirSync(path.join(SHIPPED, "presets"));
  const names = new Set(files.map((file) => path.parse(file).name));
  assert.deepEqual(names, new Set(Object.keys(PRESETS)));
});

for (const [preset, own] of Object.entries(PRESETS)) {
  test(`the guarantees of ${preset} hold, also with a site allowed`, async (t) => {
    const bench = await provingBench(t);
    await bench.policy("preset", preset);
    await bench.policy("allow", "shop.example");
    const output = await bench.policy("prove");
    const claims = ["password managers are never seen", "no rule can fail to evaluate", ...own];
    for (const claim of claims) assert.match(output, new RegExp(`^proved: ${claim}`, "m"));
  });
}

test("a shipped guarantee fails once the rule behind it is gone", async (t) => {
  const bench = await provingBench(t);
  bench.write("origins.cedar", "");
  const output = await bench.exits(1, "prove");
  assert.match(output, /^false: password managers are never seen/m);
  assert.match(output, /^proved: a secret field always asks/m);
});

test("a counterexample names the rule and replays, until the site is blocked", async (t) => {
  const bench = await only(t, `@id("read-all")\n${READ_ALL}`, BANK);
  const output = await bench.exits(1, "prove");
  assert.match(output, /^false: mine\n {2}Counterexample: .*`read` on https?:\S*bank\.example/m);
  assert.match(output, /allowed by read-all \(.*mine\.cedar:\d\)/);
  assert.deepEqual(await bench.replay(output), ["allow"]);

  await bench.policy("block", "bank.example");
  assert.match(await bench.policy("prove"), /^proved: mine$/m);
});

for (const [gap, forbid] of Object.entries({
  "a subdomain": 'resource) when { resource.host == "bank.example" }',
  "another port": 'resource in Domain::"bank.example") when { resource.port == 443 }',
  "plain HTTP": 'resource in Domain::"bank.example") when { resource.scheme == "https" }',
  "one path": 'resource in Domain::"bank.example") unless { context.path like "/help/*.pdf" }',
  "one client": 'resource in Domain::"bank.example") unless { principal == Client::"work" }',
  "the client's own tab": 'resource in Domain::"bank.example") unless { context.ownTab }',
})) {
  test(`a forbid that leaves out ${gap} is refuted by a real request`, async (t) => {
    const rules = `${READ_ALL}forbid (principal, action == Action::"read", ${forbid};`;
    const bench = await only(t, rules, BANK);
    assert.deepEqual(await bench.replay(await bench.exits(1, "prove")), ["allow"]);
  });
}

test("a rule on a parent domain proves its child, and not the reverse", async (t) => {
  const block = (domain) =>
    `${READ_ALL}forbid (principal, action, resource in Domain::"${domain}");`;
  const bench = await only(t, block("bank.example"), BANK.replace("bank.", "www.bank."));
  await bench.policy("prove");
  bench.write("mine.cedar", block("login.www.bank.example"));
  await bench.exits(1, "prove");
});

test("a prompt keeps a guarantee to ask, and breaks one to deny", async (t) => {
  const asks = 'permit (principal, action == Action::"read", resource) when { context.approved };';
  const bench = await only(t, asks, BANK);
  assert.deepEqual(await bench.replay(await bench.exits(1, "prove")), ["ask"]);
  bench.write("mine.toml", BANK.replace("deny", "ask"));
  await bench.policy("prove");
});

test("a grant can break a guarantee, and a managed rule can keep it", async (t) => {
  const managed = scratchDir();
  const bench = await only(t, "", BANK, { CHROME_BROWSER_MCP_MANAGED_POLICIES: managed });
  await bench.policy("prove");
  fs.writeFileSync(
    path.join(bench.home, "grants.cedar"),
    'permit (principal, action == Action::"read", resource == Origin::"https://my.bank.example");',
  );
  assert.match(await bench.exits(1, "prove"), /my\.bank\.example.*\n.*grants\.cedar/);
  fs.writeFileSync(
    path.join(managed, "company.cedar"),
    'forbid (principal, action, resource in Domain::"bank.example");',
  );
  await bench.policy("prove");
});

test("`send` is stopped only where a @request pattern matches", async (t) => {
  const rule = '@request("DELETE *")\nforbid (principal, action == Action::"send", resource);';
  const never = (method) => guarantee(`action = "send"; method = "${method}"; expect = "deny"`);
  const bench = await only(t, rule, never("DELETE"));
  await bench.policy("prove");
  bench.write("mine.toml", never("POST"));
  assert.deepEqual(await bench.replay(await bench.exits(1, "prove")), ["allow"]);
});

test("a rule that can overflow is named, with a request that it then denies", async (t) => {
  const rule = `@id("sum")\npermit (principal, action == Action::"read", resource)
    when { resource.port + 9223372036854775000 > 0 };`;
  const bench = await only(t, rule, "");
  const output = await bench.exits(1, "prove");
  assert.match(output, /^false: sum .*cannot fail to evaluate/m);
  assert.deepEqual(await bench.replay(output), ["deny"]);
});

test("rules that can never apply are named, and the others are not", async (t) => {
  const rules = `@id("used") forbid (principal, action, resource in Domain::"a.example");
    @id("beaten") permit (principal, action == Action::"read", resource in Domain::"x.a.example");
    @id("empty") permit (principal, action == Action::"read", resource in Domain::"b.example")
    when { resource.host == "c.example" };`;
  const output = await (await only(t, rules, "")).policy("prove");
  assert.match(output, /^warning: beaten .*a forbid always wins/m);
  assert.match(output, /^warning: empty .*no request matches/m);
  assert.doesNotMatch(output, /^warning: used/m);
});

test("a guarantee that is about no request at all is an error", async (t) => {
  const bench = await only(t, READ_ALL, `${BANK}except = "bank.example"\n`);
  const output = await bench.exits(1, "prove");
  assert.doesNotMatch(output, /^proved: mine/m);
  assert.match(output, /guarantees nothing/);
});

test("a misspelt guarantee is refused with its place, by `check` too", async (t) => {
  const bench = await only(t, READ_ALL, BANK.replace("domain", "domian"));
  for (const command of ["prove", "check"]) {
    assert.match(await bench.exits(1, command), /domian[^]*mine\.toml:4/);
  }
});

test("a condition that is not modelled is never taken for a proof", async (t) => {
  const rule = `permit (principal, action == Action::"read", resource)
    when { context.profile == context.path && context.profile like "/a*z" };`;
  const bench = await only(t, rule, BANK);
  const { code, stdout } = await bench.cli("policy", "prove");
  assert.match(stdout, /^(undecided: mine\n {2}Reason: .*not modelled|false: mine)/m);
  assert.notEqual(code, 0);
});

test("a solver that stops answering leaves the guarantee undecided", async (t) => {
  // It answers the question that tries it out, and no later one.
  const stalling = path.join(scratchDir(), "cvc5");
  const script = `#!/bin/sh\n{ sed -u '/(get-model)/q'; cat >/dev/null; } | '${CVC5}' "$@"\n`;
  fs.writeFileSync(stalling, script, { mode: 0o755 });
  const rules = `${READ_ALL}forbid (principal, action, resource in Domain::"bank.example");`;
  const child = BANK.replace("bank.", "www.bank.");
  const bench = await only(t, rules, child, { CVC5: stalling });
  const output = await bench.exits(3, "prove", "--timeout", "4");
  assert.match(output, /^undecided: mine\n {2}Reason: the solver gave no answer within 4 s/m);
});

test("without a solver, one line says how to get it, and the other commands work", async (t) => {
  const bench = await provingBench(t, { CVC5: undefined, PATH: scratchDir() });
  for (const args of [["prove"], ["diff", bench.dir]]) {
    assert.match(await bench.exits(3, ...args), /^undecided: .*cvc5.*Linux: .*macOS: .*\n$/);
  }
  await bench.policy("check");
});

test("the deepest and widest rules that load are proved", async (t) => {
  const hosts = Array.from({ length: 500 }, (_, n) => `"h${n}.example"`);
  const conditions = [
    `${"(context.ownTab && ".repeat(45)}true${")".repeat(45)}`,
    hosts
      .slice(0, 90)
      .map((host) => `resource.host == ${host}`)
      .join(" || "),
    `[${hosts}].contains(resource.host)`,
  ];
  const permit = (condition) =>
    `permit (principal, action == Action::"read", resource in Domain::"shop.example") when { ${condition} };`;
  const bench = await only(t, conditions.map(permit).join("\n"), BANK);
  assert.match(await bench.policy("prove"), /^proved: mine$/m);
});

test("a guarantee that is set aside is named, with the rule that it waits for", async (t) => {
  const bench = await only(t, READ_ALL, `${BANK}if_rule = "misspelt"\n`);
  assert.match(await bench.policy("prove"), /^skipped: mine \(there is no rule misspelt\)$/m);
});

test("a guarantee on `send` says that its domain is not the destination", async (t) => {
  const rule = `@request("* *") forbid (principal, action == Action::"send", resource in Domain::"bank.example");`;
  const bench = await only(t, rule, BANK.replace('"read"', '"send"'));
  assert.match(await bench.policy("prove"), /^proved: mine\n.*the page acted on/m);
  bench.write(
    "mine.toml",
    guarantee('action = "send"; request = "* bank.example"; expect = "deny"'),
  );
  assert.deepEqual(await bench.replay(await bench.exits(1, "prove")), ["allow"]);
});
