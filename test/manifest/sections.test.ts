import { expect, test } from "vitest";
import { parseDocument, parseWhole } from "../../server/src/manifest/document";
import { parseInSections } from "../../server/src/manifest/sections";
import { WORKLOADS } from "../bench/workloads.mjs";

const LONG = WORKLOADS.find(({ name }) => name === "one ClusterClass").text;
const LINE = "          label:\n";

test.each([
  ["as it is", LONG],
  ["with CRLF", LONG.replaceAll("\n", "\r\n")],
  ["with no final line break", LONG.trimEnd()],
  ["with comments between items", LONG.replaceAll("  - name: setting7\n", "\n# Seven.\n$&")],
  ["with a half-typed line", LONG.replace(LINE, `          siz\n${LINE}`)],
  ["with a repeated key", LONG.replace(LINE, `          size: {}\n${LINE}`)],
  [
    "with a block scalar",
    LONG.replace(LINE, `          text: |\n            a:\n            - {{ .b }}\n            - c\n${LINE}`),
  ],
])("a long document %s reads the same in sections as whole", (_name, text) => {
  const shown = (document) =>
    JSON.stringify(document, (key, value) => (key === "tokens" || key === "original" ? undefined : value));
  expect(shown(parseInSections(text, parseDocument, parseDocument))).toBe(shown(parseWhole(text)));
});

test.each([
  ["an anchor", LONG.replace(LINE, `          other: &other {}\n${LINE}`)],
  ["a template's condition", LONG.replace("  patches:\n", "  {{ if .a }}\n  patches:\n")],
  [
    "a list that is only text",
    LONG.replace("  variables:\n", " note: |\n  variables:\n").replace("spec:\n", "spec:\n inner:\n"),
  ],
])("a long document with %s is read whole", (_name, text) => {
  expect(parseInSections(text, parseDocument, parseDocument)).toBeUndefined();
});
