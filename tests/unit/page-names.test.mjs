// The key by which names are compared, and the filters that run before the comparison.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { load } from "./support/load.mjs";

const { NamePattern, collapseWhitespace, matchKey, spellingsOf } = await load(
  "page/elements/match-key.ts",
  "page/elements/name-pattern.ts",
);

const KEYS = {
  "case and white space": ["  Save\t\n AS\u00A0it\u0085now ", "save as it now"],
  "invisible characters": ["Sa\u200Bv\u00AD\uFEFF\u0001e\u{E0041}", "save"],
  "compatibility forms": ["Ｏﬃce…", "office..."],
  "an accent after an invisible character": ["e\u200D\u0301", "\u00E9"],
  "the final sigma": ["ΟΔΟΣ οδος", "οδοσ οδοσ"],
  "single quotes": ["\u2018\u2019\u201A\u201B\u02BC\u2032", "''''''"],
  "double quotes": ["\u201C\u201D\u201E\u201F\u00AB\u00BB", '""""""'],
  dashes: ["\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-------"],
};
for (const [what, [text, key]] of Object.entries(KEYS)) {
  test(`the match key normalizes ${what}`, () => assert.equal(matchKey(text), key));
}

test("the match key keeps accents, word breaks and the redaction mark", () => {
  for (const text of ["r\u00E9sum\u00E9", "de lete", "a\uFDD0"]) assert.equal(matchKey(text), text);
});

test("the filters accept a matching text, however it is spelled and split into nodes", () => {
  const letter = fc.constantFrom(..."aZ é한ﬁ…’—Σ\u200B①ǆ");
  const form = fc.constantFrom("NFC", "NFD", "NFKC", "NFKD");
  const name = fc.string({ unit: letter, minLength: 1 }).filter((text) => matchKey(text) !== "");
  fc.assert(
    fc.property(name, form, form, fc.nat(), (name, asked, shown, at) => {
      const pattern = new NamePattern(name.normalize(asked));
      const text = name.normalize(shown);
      const firstNode = text.slice(0, 1 + (at % text.length));
      assert.ok(pattern.matches(text) && pattern.mayOccurIn(text));
      assert.ok(matchKey(firstNode) === "" || pattern.mayStartWith(firstNode));
    }),
  );
});

test("a name matches only as a whole", () => {
  const pattern = new NamePattern("Save");
  for (const text of ["Save as", "Sav", ""]) assert.ok(!pattern.matches(text), text);
});

test("a redaction label in a name stands for any text", () => {
  const pattern = new NamePattern("Pay with [REDACTED:card] now");
  assert.ok(pattern.matches("Pay with 4111 1111 now"));
  assert.ok(!pattern.matches("Pay with 4111 1111"));
});

test("a soft space survives collapsing, and is read both as a space and as nothing", () => {
  assert.equal(collapseWhitespace(" a\u200Ab \u200Ac "), "a\u200Ab c");
  assert.deepEqual(spellingsOf("a\u200Ab"), ["a b", "ab"]);
});
