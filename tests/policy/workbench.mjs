// A scratch home with the default policy, for the commands that need no browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { createInstallation, ROOT } from "../e2e/support/index.mjs";

export const SHIPPED = path.join(ROOT, "policies");

/** It is removed when the test `t` ends. */
export async function workbench(t, options) {
  const installation = await createInstallation(options);
  t.after(installation.remove);
  const dir = path.join(installation.home, "policies");
  fs.cpSync(SHIPPED, dir, { recursive: true, filter: (from) => path.basename(from) !== "presets" });

  const read = (name) => fs.readFileSync(path.join(dir, name), "utf8");

  /** Runs `policy ...args`, which must exit with `status`, and gives all that it printed. */
  async function exits(status, ...args) {
    const { code, stdout, stderr } = await installation.cli("policy", ...args);
    assert.equal(code, status, `policy ${args.join(" ")}\n${stdout}${stderr}`);
    return stdout + stderr;
  }

  const explain = async (...args) => JSON.parse(await exits(0, "explain", ...args, "--json"));

  /** Runs policy tests, given as objects, in one `policy check`. */
  async function passes(tests) {
    const table = (test) => `[[test]]\n${tomlPairs(test).join("\n")}\n`;
    fs.writeFileSync(path.join(dir, "tests.toml"), tests.map(table).join("\n"));
    assert.match(await exits(0, "check"), new RegExp(` ${tests.length} tests? passed\n$`));
  }

  return {
    ...installation,
    dir,
    read,
    write: (name, text) => fs.writeFileSync(path.join(dir, name), text),
    files: () => Object.fromEntries(fs.readdirSync(dir).map((name) => [name, read(name)])),
    exits,
    policy: (...args) => exits(0, ...args),
    explain,
    passes,
    decision: async (...args) => (await explain(...args)).decision,
  };
}

function tomlPairs(object) {
  const format = (value) =>
    typeof value === "object" ? `{ ${tomlPairs(value).join(", ")} }` : JSON.stringify(value);
  return Object.entries(object).map(([key, value]) => `${key} = ${format(value)}`);
}
