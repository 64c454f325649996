// Joining pieces of text, and cutting excerpts from it.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { load } from "./support/load.mjs";

const { Gap, SOFT_SPACE, TextWriter, contextIn, truncate } = await load(
  "page/visibility/text/writer.ts",
  "page/visibility/text/marks.ts",
  "page/visibility/text/truncate.ts",
  "page/visibility/text/passage.ts",
);

const boxAt = (left, top = 0) => ({ left, top, right: left + 10, bottom: top + 16 });

describe("the text writer", () => {
  function joined(gaps, secondBox) {
    const writer = new TextWriter();
    writer.write("a", boxAt(0));
    for (const gap of gaps) writer.gap(gap);
    writer.write("b", secondBox);
    return writer.text;
  }

  test("writes only the widest pending gap", () => {
    assert.equal(joined([Gap.Space, Gap.Line, Gap.Inline], null), "a\nb");
  });

  test("separates inline elements only if they are drawn apart", () => {
    assert.equal(joined([Gap.Inline], boxAt(12)), "ab");
    assert.equal(joined([Gap.Inline], boxAt(14)), `a${SOFT_SPACE}b`);
  });

  test("puts blocks on one line only if they are drawn side by side", () => {
    assert.equal(joined([Gap.Block], boxAt(20)), "a b");
    assert.equal(joined([Gap.Block], boxAt(0, 20)), "a\nb");
  });

  test("drops the markup of an empty element, and keeps markup out of spans", () => {
    const writer = new TextWriter();
    const mark = writer.mark();
    writer.openMarkup(Gap.Line, "- ");
    assert.ok(writer.cancel(mark));
    writer.openMarkup(Gap.Paragraph, "# ");
    const span = writer.open();
    writer.write("Title", null);
    writer.close(span);
    assert.deepEqual([writer.text, span], ["# Title", { start: 2, end: 7 }]);
  });

  test("puts number groups in one pair of brackets only if they are on one line", () => {
    const writer = new TextWriter();
    for (const box of [boxAt(0), boxAt(20), boxAt(0, 40)]) {
      writer.gap(Gap.Space);
      writer.writeGroup("4111", box);
    }
    assert.equal(writer.text, "[4111 4111] [4111]");
  });

  test("only appends, and never starts or ends with a gap", () => {
    const step = fc.oneof(fc.constantFrom("a", "bc", ""), fc.nat(Gap.Paragraph));
    fc.assert(
      fc.property(fc.array(step), (steps) => {
        const writer = new TextWriter();
        for (const step of steps) {
          const before = writer.text;
          if (typeof step === "string") writer.write(step, null);
          else writer.gap(step);
          assert.ok(writer.text.startsWith(before));
          assert.equal(writer.text, writer.text.trim());
        }
      }),
    );
  });
});

describe("excerpts", () => {
  test("truncation gives the longest prefix that splits no character", () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom("a", "😀") }), fc.nat(20), (text, max) => {
        const prefix = truncate(text, max);
        assert.ok(text.startsWith(prefix) && prefix.isWellFormed());
        assert.ok(prefix.length <= max && prefix.length >= Math.min(text.length, max - 1));
      }),
    );
  });

  const passage = { all: "Card 4111 1111\n2222 end", start: 5, end: 19 };

  test("a part of an element's text has the rest as its context", () => {
    assert.deepEqual(contextIn(passage, "1111 2222"), { before: "Card 4111 ", after: " end" });
  });

  test("a label that is not in the text is kept apart from its context", () => {
    assert.deepEqual(contextIn(passage, "Number"), { before: "Card  ", after: "  end" });
  });

  test("a text that differs only in spacing joins its context directly", () => {
    assert.deepEqual(contextIn(passage, "411111112222"), { before: "Card ", after: " end" });
  });
});
