import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { LimitPassed } from "../../server/src/base/limits";
import { parseWhole } from "../../server/src/syntax/document";
import { splitDocuments } from "../../server/src/syntax/split";
import { countTokens } from "../../server/src/syntax/token-count";
import { manifests, runs } from "../properties/manifests";

const withoutAliases = (text) => text.replaceAll(/\*(?=\w)/g, "*unknown-");
const aliasedBy = (count, text) => count(text) - count(withoutAliases(text));
const parsedTokens = (text) => parseWhole(text).tokens;
const isRefusedByParser = (text) => parseWhole(text).problems.some(({ code }) => code === "LIMIT");

test.each([
  ["a scalar", "a: &x word\nb: *x\nc: *x\n"],
  ["a block map", "a: &x\n  b: c\n  d: e # f\n# g\nh: *x\n"],
  ["a list at its key's column", "a: &x\n- b\n- c: d\ne: *x\n"],
  ["an item", "- &x\n  a: b\n- c\n- *x\n"],
  ["brackets", "a: [&x {b: [c, d]}, e, &y f]\ng: [*x, *y]\n"],
  ["anchors within anchors", "a: &x\n  b: &y [c]\n  d: [*y, *y]\ne: *x\n"],
  ["a name that is used again", "a: &x [b, c, d]\ne: &x f\ng: *x\n"],
])("expands aliases of %s as the parser does", (_, text) => {
  const names = text.replaceAll(/\*(\w)/g, "*z");
  expect(countTokens(text) - countTokens(names)).toBe(parsedTokens(text) - parsedTokens(names));
});

test.each([
  ["a key", "&x a: long text\nb: more text\nc: *x\n"],
  ["an item's key", "- &x a: long text\n  b: more text\n- *x\n"],
  ["a key in brackets", "a: {&x b: long text}\nc: *x\n"],
  ["nothing", "a: &x\nb: long text\nc: *x\n"],
  ["a value before a line of tags", "a: &x b\n{{/* long text */}}\nc: *x\n"],
  ["words in a block of text", "a: |\n  b: &x long text\nc: |\n  *x\n"],
])("does not take an anchor on %s for a larger one", (_, text) => {
  expect(aliasedBy(countTokens, text)).toBeLessThanOrEqual(1);
});

test("never expands aliases further than the parser, in any style", () => {
  fc.assert(
    fc.property(manifests, ({ text }) => {
      for (const document of splitDocuments(text)) {
        expect(aliasedBy(countTokens, document)).toBeLessThanOrEqual(aliasedBy(parsedTokens, document));
      }
    }),
    runs(200),
  );
});

test("refuses nesting only where the parser does, and from two levels past the limit always", () => {
  const style = fc.record({ indentSeq: fc.boolean(), collectionStyle: fc.constantFrom("block", "flow") });
  fc.assert(
    fc.property(fc.array(fc.boolean(), { minLength: 95, maxLength: 106 }), style, (areLists, options) => {
      const nested = areLists.reduce((inner, isList) => (isList ? ["a", inner, "b"] : { a: 1, inner, b: 2 }), "c");
      const text = stringify(nested, options);
      const isRefused = countTokens(text) instanceof LimitPassed;
      expect(isRefused).toBe(areLists.length >= 102);
      if (isRefused) expect(isRefusedByParser(text)).toBe(true);
    }),
    runs(100),
  );
});
