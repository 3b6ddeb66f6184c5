import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { parseWhole } from "../../server/src/syntax/document";
import { parseByLikeness } from "../../server/src/syntax/likeness";
import { splitDocuments } from "../../server/src/syntax/split";
import { manifests, runs, slips, withSlip } from "../properties/manifests";

/** Reads a text after its model, and says whether that took the parser. */
function readAfter(model, text) {
  parseByLikeness(model, parseWhole);
  const parse = vi.fn(parseWhole);
  expect(parseByLikeness(text, parse)).toEqual(parseWhole(text));
  return parse.mock.calls.length > 0 ? "parsed" : "copied";
}

test.each([
  ["a value", "a: WORD\nb:\n  c: d\n"],
  ["a list item", "a:\n- WORD\n- e: WORD\n  f:\n"],
  ["a value before CRLF", "a: WORD\r\nb: c\r\n"],
  ["a value that a later key replaces", "a: b\nc: {}\na: WORD\n"],
  ["a value beside a block of text", "a: WORD\nb: |\n  c: d\ne: WORD\n"],
  ["a value under a template's condition", "a: WORD\n{{ if .b }}\nc: WORD\n{{ end }}\nd: ${E}\n"],
])("another word as %s is copied in", (_name, text) => {
  for (const word of ["s3://bucket/key", "12", "no", "null"]) {
    expect(readAfter(text.replaceAll("WORD", "first"), text.replaceAll("WORD", word))).toBe("copied");
  }
});

test.each([
  ["a block of text", "a: |\n  b: WORD\n"],
  ["a quoted string", 'a: "b\n  - WORD\n  c"\n'],
  ["a longer value", "a: b - WORD\n"],
  ["a value of several lines", "a: WORD\n  b\n"],
  ["a template's tag", "a: {{ b - WORD\n }}\n"],
  ["a document with an anchor", "a: &a\n  b: WORD\nc: *a\n"],
  ["a broken document", "a: WORD\nb\nc: d\n"],
])("another word in %s is parsed", (_name, text) => {
  expect(readAfter(text.replace("WORD", "first"), text.replace("WORD", "12"))).toBe("parsed");
});

test("any manifest, whole or garbled, reads the same after one with other words", () => {
  const words = fc.array(fc.constantFrom("a", "0x1F", "yes", "null", "end", "a:b", "1.5", "a-long/word.x"), {
    minLength: 1,
  });
  const outcomes = new Set();
  fc.assert(
    fc.property(manifests, fc.array(slips, { maxLength: 2 }), words, ({ text }, made, others) => {
      for (const model of splitDocuments(made.reduce(withSlip, text))) {
        let count = 0;
        const reworded = model.replaceAll(/(?<=[:-] )[\w./-]+$/gm, (word) =>
          ++count % 3 === 0 ? others[count % others.length] : word,
        );
        outcomes.add(readAfter(model, reworded));
      }
    }),
    runs(300),
  );
  expect(outcomes).toEqual(new Set(["copied", "parsed"]));
});
