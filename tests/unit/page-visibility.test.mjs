// The colour and rectangle arithmetic behind the visibility checks.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { load } from "./support/load.mjs";

const { colorsIn, composite, hasContrast, parseColor } = await load("page/visibility/color.ts");
const { EMPTY_RECT, INFINITE_RECT, clipPathRect, clipRect, contains, intersect, overlaps } =
  await load("page/visibility/rect.ts", "page/visibility/clip-shapes.ts");

const grey = (level, alpha = 1) => [level, level, level, alpha];
const rect = (left, top, right, bottom) => ({ left, top, right, bottom });

describe("colours", () => {
  test("are parsed from rgb() and from gradients", () => {
    assert.deepEqual(parseColor("rgba(1, 2, 3, 0.5)"), [1, 2, 3, 0.5]);
    const gradient = "linear-gradient(rgb(0, 0, 0) 0%, rgba(9, 9, 9, 0))";
    assert.deepEqual(colorsIn(gradient), [grey(0), grey(9, 0)]);
  });

  test("are composited by their alpha", () => {
    const results = [0, 0.25, 1].map((alpha) => composite(grey(0, alpha), grey(200)));
    assert.deepEqual(results, [grey(200), grey(150), grey(0)]);
  });

  test("#e6e6e6 is legible on white, and #eee is not", () => {
    assert.ok(hasContrast(grey(0xe6), grey(255), 1));
    assert.ok(!hasContrast(grey(0xee), grey(255), 1));
  });

  test("alpha and opacity both reduce contrast", () => {
    assert.ok(hasContrast(grey(0, 0.25), grey(255), 1));
    assert.ok(!hasContrast(grey(0, 0.25), grey(255), 0.25));
  });

  test("red is legible on an equally bright green", () => {
    assert.ok(hasContrast([255, 0, 0, 1], [0, 130, 0, 1], 1));
  });
});

describe("rectangles", () => {
  const [corner, size] = [fc.integer({ min: -20, max: 20 }), fc.integer({ min: 1, max: 30 })];
  const anyRect = fc
    .tuple(corner, corner, size, size)
    .map(([x, y, w, h]) => rect(x, y, x + w, y + h));

  test("a rectangle is in an intersection exactly if it is in both", () => {
    fc.assert(
      fc.property(anyRect, anyRect, anyRect, (a, b, c) => {
        assert.equal(contains(intersect(a, b), c, 0), contains(a, c, 0) && contains(b, c, 0));
      }),
    );
  });

  test("the infinite rectangle clips nothing, and the empty one overlaps nothing", () => {
    fc.assert(
      fc.property(anyRect, (a) => {
        assert.deepEqual(intersect(INFINITE_RECT, a), a);
        assert.ok(!overlaps(a, EMPTY_RECT, 0, 0));
      }),
    );
  });

  test("an overlap must have both the width and the height", () => {
    const [a, b] = [rect(0, 0, 10, 10), rect(7, 5, 20, 20)];
    const results = [overlaps(a, b, 3, 5), overlaps(a, b, 4, 5), overlaps(a, b, 3, 6)];
    assert.deepEqual(results, [true, false, false]);
  });
});

describe("clip shapes", () => {
  const box = { ...rect(100, 200, 300, 300), width: 200, height: 100 };

  test("clip is relative to the box, and auto is its edge", () => {
    assert.deepEqual(clipRect("rect(10px, auto, 30px, 5px)", box), rect(105, 210, 300, 230));
  });

  const SHAPES = {
    "inset(10px 25%)": rect(150, 210, 250, 290),
    "inset(calc(50% - 10px) 0px round 4px)": rect(100, 240, 300, 260),
    "circle(20px at 50% 50%)": rect(180, 230, 220, 270),
    "polygon(0px 0px, 50% 0px, 0px 100%)": rect(100, 200, 200, 300),
    "polygon(0px 0px, 50% 50%, 100% 100%)": EMPTY_RECT,
    "circle(closest-side)": box,
  };
  for (const [shape, bounds] of Object.entries(SHAPES)) {
    test(`the bounds of ${shape}`, () => assert.deepEqual(clipPathRect(shape, box), bounds));
  }
});
