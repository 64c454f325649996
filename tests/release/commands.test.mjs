// Every command and flag of a release still works.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { assertNoFieldLost, releases } from "./releases.mjs";
import { useCommands } from "./use-commands.mjs";

let current;
before(async () => (current = await useCommands()));

for (const { version, read } of releases()) {
  test(`each command and flag of ${version} was used, and did its job`, () => {
    // `policy` only groups other commands.
    const commands = Object.entries(read("commands.json")).filter(([name]) => name !== "policy");
    const names = commands.flatMap(([name, flags]) => [
      name,
      ...flags.map((flag) => `${name} ${flag}`.trim()),
    ]);
    assert.deepEqual(
      names.filter((name) => !current.used.has(name)),
      [],
    );
  });

  test(`each JSON output of ${version} keeps its fields`, () => {
    assertNoFieldLost(read("command-results.json"), current.results);
  });
}
