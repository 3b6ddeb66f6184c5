import fc from "fast-check";
import { expect, test } from "vitest";
import { Lexer } from "yaml";
import { splitDocuments } from "../../server/src/syntax/split";
import { mask } from "../../server/src/syntax/templates/mask";
import { findPlaceholders } from "../../server/src/syntax/templates/placeholders";
import { countTokens } from "../../server/src/syntax/token-count";
import { FRAGMENTS, manifests, runs } from "../properties/manifests";

const lexed = (text) => [...new Lexer().lex(mask(text, findPlaceholders(text)).yaml)].length;

/** The lexer also marks the start of a document. */
const START_MARKER = 1;

test.each([
  ["keys and items", "a:\n  b: c\n  d:\n  - e\n  - - f: g # h\n"],
  ["CRLF", "a:\r\n  b: c\r\n\r\n  d: |\r\n    e: f\r\ng: h # i\r\n"],
  ["signs within a value", "a: b, [c] - d:e#f 'g\n"],
  ["a value over several lines", "a: b\n  - c, d\n\n  [e\n  ] h\nf: g\n"],
  ["a block of text", "- a: |\n    b: [c, 'd\n\n    # e\n  f: >-\n    g\n- h\n"],
  ["quotes", `a: "b: \\" [c]\n  - d"\ne: 'f'': [g]'\n`],
  ["brackets", "a: [b c, {d: e:f}, # g\n  [h]]\ni: j, k\n"],
  ["JSON", '{"a":"b, c","d":[1,{"e":null}],\n"f": 2}\n'],
  ["anchors and tags", "---\na: &b !!str c\nd: [*e, *e]\n"],
  ["placeholders", 'a: {{ printf "b: %s" .c }}\nd: [${E:=f, g}, "{{ "h" }}"]\n'],
  ["a comment after a placeholder", "a: {{ .b }} # c: [d]\ne: ${F} # g\n"],
  ["a comment under a value", "a: b\n    # c\nd: e\n"],
  ["lines of tags", "a:\n  {{- if .b }}\n  - c\n{% endif %}\n"],
  ["tags in a block of text", "a: |\n  {{ .b }}\nc: d\n"],
  ["an unindented tag in a block of text", "a: |\n  b: c\n{{ if .d }}\n  e: [f]\n{{ end }}\n  g: h\ni: j\n"],
  ["a value before a closing bracket", "a: {\n    b: c\n  }\n"],
  ["a line of many words", `a: ${"b, ".repeat(100_000)}c\nd: "${'\\", '.repeat(100_000)}"\n`],
])("counts %s as the lexer does", (_, text) => expect(countTokens(text) + START_MARKER).toBe(lexed(text)));

test.each([
  ["bracket", "a: [\n"],
  ["quote", 'a: "\n'],
])("an unclosed %s does not change how the later lines count", (_, line) => {
  const rest = 'b: |\n  [c, "d", e]\nf: g, h\n';
  expect(countTokens(line + rest)).toBe(countTokens(line) + countTokens(rest));
});

test("never counts more than the lexer, and hardly less, in any style", () => {
  fc.assert(
    fc.property(manifests, ({ text }) => {
      // What aliases stand for is counted too, so these are made to stand for nothing.
      for (const document of splitDocuments(text.replaceAll("*", "*unknown-"))) {
        expect(countTokens(document)).toBeLessThanOrEqual(lexed(document));
        expect(countTokens(document)).toBeGreaterThanOrEqual(lexed(document) * 0.98 - 3);
      }
    }),
    runs(200),
  );
});

test("gets to the end of any text, at no more than two tokens a character", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 40 }), (fragments) => {
      const text = fragments.join("");
      expect(countTokens(text)).toBeLessThanOrEqual(text.length * 2 + 1);
    }),
    runs(2000),
  );
});
