import { expect, test } from "vitest";
import { parseDocument, parseWhole } from "../../server/src/syntax/document";
import { parseInSections } from "../../server/src/syntax/sections";
import { WORKLOADS } from "../bench/workloads.mjs";

const LONG = WORKLOADS.find(({ name }) => name === "one ClusterClass").text;
const LINE = "          label:\n";

const plainNode = (node) => [
  ["kind", "start", "end", "value", "style", "templated", "flow", "open"].map((key) => node[key]),
  node.entries?.map(plainEntry),
  node.shadowed?.map(plainEntry),
];
const plainEntry = (entry) => ({ ...entry, original: undefined, node: plainNode(entry.node) });
const shown = (document) => JSON.stringify({ ...document, tokens: undefined, root: plainNode(document.root) });

test.each([
  ["as it is", LONG],
  ["with CRLF", LONG.replaceAll("\n", "\r\n")],
  ["with no final line break", LONG.trimEnd()],
  ["with comments between items", LONG.replaceAll("  - name: setting7\n", "\n# Seven.\n$&")],
  ["with a half-typed line", LONG.replace(LINE, `          siz\n${LINE}`)],
  ["with a half-typed line between lists", LONG.replace("  patches:\n", "  note: a\n  pat\n$&")],
  ["with a half-typed line straight after a list", LONG.replace("  patches:\n", "  pat\n$&")],
  ["with a half-typed line after an empty item", `${LONG}a:\n- b\n- \nc\nd: e\n`],
  ["with placeholders between lists", LONG.replace("  patches:\n", "  note: ${NOTE}\n$&")],
  ["with a list shorter than its stub", `${LONG}a:\n- \n- `],
  ["with a repeated key", LONG.replace(LINE, `          size: {}\n${LINE}`)],
  [
    "with a block scalar",
    LONG.replace(LINE, `          text: |\n            a:\n            - {{ .b }}\n            - c\n${LINE}`),
  ],
])("a long document %s reads the same in sections as whole", (_name, text) => {
  expect(shown(parseInSections(text, parseDocument))).toBe(shown(parseWhole(text)));
});

test.each([
  ["an anchor", LONG.replace(LINE, `          other: &other {}\n${LINE}`)],
  ["a condition that one item leaves open", LONG.replace(LINE, `          other: "{{ if .a }}"\n${LINE}`)],
  ["a template's condition", LONG.replace("  patches:\n", "  {{ if .a }}\n  patches:\n")],
  [
    "a list that is only text",
    LONG.replace("  variables:\n", " note: |\n  variables:\n").replace("spec:\n", "spec:\n inner:\n"),
  ],
])("a long document with %s is read whole", (_name, text) => {
  expect(parseInSections(text, parseDocument)).toBeUndefined();
});
