// Every tool, argument, result field and error code of a release still works.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { assertNoFieldLost, releases } from "./releases.mjs";
import { useTools } from "./use-tools.mjs";

let current;
before(async () => (current = await useTools()));

/** The names of a schema's arguments, with those of the objects in a list: `fields[].target`. */
function argumentsOf(schema, at) {
  const own = Object.entries(schema.properties ?? {}).flatMap(([name, inner]) => [
    `${at}.${name}`,
    ...argumentsOf(inner, `${at}.${name}`),
  ]);
  return schema.items ? argumentsOf(schema.items, `${at}[]`) : own;
}

/** The new schema must accept all that the released one did, with the same defaults. */
function assertAccepts(now, released, at) {
  assert.ok(now, `${at} is gone`);
  const check = (keyword, holds) => assert.ok(holds, `${at}: ${keyword} has become stricter`);
  const includesAll = (list, items) => [items].flat().every((item) => [list].flat().includes(item));
  for (const [keyword, value] of Object.entries(now)) {
    if (/^min/.test(keyword)) check(keyword, value <= released[keyword]);
    if (/^max/.test(keyword)) check(keyword, value >= released[keyword]);
    if (keyword === "type" || keyword === "enum")
      check(keyword, includesAll(value, released[keyword]));
    if (keyword === "required") check(keyword, includesAll(released.required ?? [], value));
  }
  if ("default" in released) assert.deepEqual(now.default, released.default, `${at}: the default`);
  if (released.items) assertAccepts(now.items, released.items, `${at}[]`);
  for (const [name, inner] of Object.entries(released.properties ?? {})) {
    assertAccepts(now.properties?.[name], inner, `${at}.${name}`);
  }
}

for (const { version, read } of releases()) {
  test(`each tool and argument of ${version} was used, and did its job`, () => {
    const names = read("tools.json").flatMap(({ name, inputSchema }) => [
      name,
      ...argumentsOf(inputSchema, name),
    ]);
    assert.deepEqual(
      names.filter((name) => !current.used.has(name)),
      [],
    );
  });

  test(`each tool of ${version} keeps its limits, defaults and annotations`, () => {
    for (const { name, inputSchema, annotations } of read("tools.json")) {
      const now = current.tools.find((tool) => tool.name === name);
      assertAccepts(now?.inputSchema, inputSchema, name);
      assert.deepEqual(now.annotations, { ...now.annotations, ...annotations }, name);
    }
  });

  test(`each result and error of ${version} keeps its fields`, () => {
    assertNoFieldLost(read("tool-results.json"), current.results);
  });
}
