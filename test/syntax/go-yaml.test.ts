import { expect, test } from "vitest";
import { dataOf } from "../../server/src/syntax/data";
import { parseDocument } from "../../server/src/syntax/document";
import { splitDocuments } from "../../server/src/syntax/split";

const read = (text) =>
  splitDocuments(text)
    .map(parseDocument)
    .map(({ text, root, problems }) => (problems.length > 0 ? "broken" : root && dataOf(text, root)));

test.each([
  ['a:\n  b: "one\ntwo"\n  c: 1\n', { a: { b: "one two", c: 1 } }],
  ["a:\n  - 'it''s\r\n\r\n  here' # why\n", { a: ["it's\nhere"] }],
  ['a:\n  b: [\n  x, # it\'s [\n"y]",\n]\n  c: 1\n', { a: { b: ["x", "y]"], c: 1 } }],
  ["a:\n  - b: {\n  c: 1,\n  d: [2]\n  }\n", { a: [{ b: { c: 1, d: [2] } }] }],
  ['a:\n  s: |\n    x: "\n  "b": [\n  1]\n  c: "z"\n', { a: { s: 'x: "\n', b: [1], c: "z" } }],
  ['a: "b"# why\nc: [1]# why\n', { a: "b", c: [1] }],
  ["a:\tb\t\n \t\nc: [\n\td]\n", { a: "b", c: ["d"] }],
  ["a: [fd00::, -, a:b, fd00::/8,# why\n b]\n", { a: ["fd00::", "-", "a:b", "fd00::/8", "b"] }],
  ["a: ::/0\nb: x?y\nc: '\\/'\nd: \"\\\\/\"\n", { a: "::/0", b: "x?y", c: "\\/", d: "\\/" }],
  ["a: |\n  b\n  \tc\nd: |2\n  \te\n", { a: "b\n\tc\n", d: "\te\n" }],
  ["a: 1\r\nb: 2\rc: 3\n", { a: 1, b: 2, c: 3 }],
  ["a: |\n  \u00A0b: 1\nc: d\n  \u00A0e\n", { a: "\u00A0b: 1\n", c: "d \u00A0e" }],
  ['a: "it\\\'s"\n', { a: expect.stringContaining("'s") }],
  ["a: 1\n...\n# the end\n", { a: 1 }],
])("Go's parser reads %j", (text, data) => {
  expect(read(text)).toEqual([data]);
});

test.each([
  "a: 1\n...\n---\nb: 2\n...\n",
  "a: 1\n... # next\nb: 2\n",
  "%YAML 1.1\n---\na: 1\n...\n%YAML 1.1\n---\nb: 2\n",
])("%j holds two documents", (text) => {
  expect(read(text).filter(Boolean)).toEqual([{ a: 1 }, { b: 2 }]);
});

test.each(['a:\n  b: "one\n  c: "two"\n', "a:\n  b: [one\n  c: [two]\n"])("%j is broken all the same", (text) => {
  expect(read(text)).toEqual(["broken"]);
});

test.each([
  "a: [::/0]\n",
  "a: {b: ::1}\n",
  "a: {b:[c]}\n",
  "a: [http://x/y?z=1]\n",
  "a: b\n\t\nc: 1\n",
  "a: 'b'\n  \t# why\n",
  "a:\n  b: 1\n  \t# why\n",
  "a:\n-\tb\n",
  "a:\n  \tb\n",
  "a: |\n  \tb\n",
  'a: "b\\/c"\n',
  'a: "\\ud83d\\ude00"\n',
  "a: |\n  \u001B[0m\n",
  "a: b # \u009D\n",
  "a: b\u007F\n",
  "a: b\u2028c\n",
  "a: b # c\rd\n",
  "a: &b.c d\n",
  "a: .inf\n",
  "a: !!int b\n",
  "<<: b\n",
  "a: &b [{c: 1}]\n<<: *b\n",
  "~: a\n",
  "[a]: b\n",
  "%YAML 1.2\n---\na: 1\n",
])("Go's parser refuses %j", (text) => {
  expect(read(text)).toContain("broken");
});

test("JSON is not held to the rules of Go's YAML reader", () => {
  expect(read('\t{"a"\n:"b\\/\\ud83d\\ude00\u2028"}\n\t\n')).toEqual([{ a: "b/😀\u2028" }]);
});

test("a tab that leads a template's tag may be trimmed away", () => {
  expect(read("a: 1\n\t{{- if .b }}\nb: 1\n\t{{- end }}\n")).toEqual([{ a: 1, b: 1 }]);
});
