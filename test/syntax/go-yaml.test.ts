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
  ["a:\tb\n\t\nc: 1\n", { a: "b", c: 1 }],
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
