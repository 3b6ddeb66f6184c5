import fc from "fast-check";
import { expect, test } from "vitest";
import { difference } from "../../server/src/syntax/edits/difference";
import { applySplices } from "../../server/src/syntax/text";
import { runs } from "../properties/manifests";

test("changes far apart stay apart, and each is as small as can be", () => {
  expect(difference("a: 1\nb: 2\nc: 3\nd: 4\n", "a: 1\nb: 5\nc: 3\nd: 4\ne: 6\n")).toEqual([
    { start: 8, end: 9, text: "5" },
    { start: 20, end: 20, text: "e: 6\n" },
  ]);
});

test("the difference turns any text into any other", () => {
  const texts = fc.array(fc.constantFrom("a", "b", "\n", "\r\n", "🙂", "🙃", "\uFEFF")).map((parts) => parts.join(""));
  fc.assert(
    fc.property(texts, texts, (before, after) => {
      expect(applySplices(before, difference(before, after))).toBe(after);
    }),
    runs(1000),
  );
});
