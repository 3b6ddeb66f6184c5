import { expect, test } from "vitest";
import { parseDocument } from "../../server/src/syntax/document";
import { mask } from "../../server/src/syntax/templates/mask";
import { findPlaceholders } from "../../server/src/syntax/templates/placeholders";

test("masking keeps the length where a comment with tags follows a tag", () => {
  const text = "{% if a %}# ${A} {{ b }}\nc: d\n";
  expect(mask(text, findPlaceholders(text)).yaml).toBe(`${"\n".repeat(25)}c: d\n`);
});

test("a broken line that looks blank is marked whole", () => {
  expect(parseDocument(" \uFEFF\nb:\n  c: d\n").problems).toMatchObject([{ start: 0, end: 2 }]);
});

test("a comment that never ends does not swallow the next one", () => {
  expect(findPlaceholders("{# a\nb: c {# d #}")).toMatchObject([{ start: 10, end: 17 }]);
});
