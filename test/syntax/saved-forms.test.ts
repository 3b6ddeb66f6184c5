import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findingsFrom, folderWith, run } from "../support/built";
import { yaml } from "../support/check";
import { startEditor } from "../support/editor";

/** Its faults are a misspelt key, a quoted number and a text where a list belongs. */
const group = (size, key, subnets) => yaml`
  apiVersion: kops.k8s.io/v1alpha2
  kind: InstanceGroup
  metadata:
    name: nodes
    finalizers:
      - keep
  spec:
    role: Node
    ${key}: t3.large
    maxSize: ${size}
    subnets:${subnets}
`;
const faulty = group('"3"', "machinType", " zone-a");
const mended = group("3", "machineType", "\n    - zone-a");
/** The group names no cluster, and a fix that uncovers an error is not applied in bulk. */
const ALONE = { ".cluster-yaml.yaml": "rules: { kops/unknown-cluster: off }" };
const inFlow = (lead) => (text) =>
  text.replace(
    /spec:\n([^]*)\n/,
    (_, body) => `spec: { ${lead}${body.replace("\n    - zone-a", " [zone-a]").trim().split("\n  ").join(", ")} }\n`,
  );

const FORMS = {
  "as it is": (text) => text,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "a byte order mark": (text) => `\uFEFF${text}`,
  "no final newline": (text) => text.trimEnd(),
  "four spaces": (text) => text.replaceAll(/^ +/gm, "$&$&"),
  "an indented document": (text) => text.replaceAll(/^(?=.)/gm, "  "),
  "flow style": inFlow(""),
  "quoted keys": (text) => text.replaceAll(/(\w+):/g, '"$1":'),
  "an anchor and a merge key": (text) => text.replace("  role: Node", "  <<: &defaults { role: Node }"),
  "an apiVersion on a line of its own": (text) => text.replace("apiVersion:", "$&\n "),
  "an anchor on the apiVersion": (text) => text.replace("apiVersion:", "$& &version"),
  "a folded apiVersion": (text) => text.replace("apiVersion:", "$& >-\n "),
  "non-Latin text and emoji before them": inFlow('cloudLabels: { 名前: "🚀é" }, '),
  "kubectl's output": (text) =>
    text
      .replace(
        "  name: nodes",
        '$&\n  managedFields:\n    - { manager: kubectl, fieldsV1: { f:spec: {} } }\n  resourceVersion: "7"',
      )
      .replace("spec:\n", "status: { ready: true }\n$&"),
};
const NAME = "équipe nord/mes nœuds.yaml";
const isFromSchema = (rule) => rule.startsWith("schema/");
const bare = (marked) => marked.replaceAll('"', "");

test.each(Object.entries(FORMS))("%s: same findings, right ranges, fixes in its style", (_, save) => {
  const folder = folderWith({ [NAME]: save(faulty) });
  const lines = save(faulty).replace("\uFEFF", "").split("\n");
  const findings = findingsFrom(folder).filter(({ rule }) => isFromSchema(rule));
  expect(
    findings.map(({ file, line, column, endColumn }) => [file, bare(lines[line - 1].slice(column - 1, endColumn - 1))]),
  ).toEqual([
    [NAME, "machinType"],
    [NAME, "3"],
    [NAME, "zone-a"],
  ]);
  run(folder, ["check", "--fix", "--unsafe"]);
  expect(readFileSync(join(folder, NAME), "utf8")).toBe(save(mended));
});

test("lines that end in a carriage return alone are named as the cause, and mended", () => {
  const folder = folderWith({
    ...ALONE,
    [NAME]: mended.replaceAll("\n", "\r"),
    "other.yaml": "apiVersion: v1\rkind: Pod\r",
  });
  expect(findingsFrom(folder)).toMatchObject([
    { file: NAME, line: 1, severity: "error", message: expect.stringContaining("carriage return") },
  ]);
  run(folder, ["check", "--fix", "--unsafe"]);
  expect(readFileSync(join(folder, NAME), "utf8")).toBe(mended);
});

test.each(["file:///c%3A/My%20Repo/n%C5%93uds.yaml", "file:///C:/repo/nodes.yaml"])(
  "%s gets its findings under that very URI",
  async (uri) => {
    const { connection } = await startEditor(folderWith());
    const published = new Promise((resolve) => connection.onNotification("textDocument/publishDiagnostics", resolve));
    const textDocument = { uri, languageId: "yaml", version: 1, text: `\uFEFF${FORMS.CRLF(faulty)}` };
    await connection.sendNotification("textDocument/didOpen", { textDocument });
    const params = await published;
    expect(params.uri).toBe(uri);
    const starts = params.diagnostics.filter(({ code }) => isFromSchema(code)).map(({ range }) => range.start);
    expect(starts).toEqual([
      { line: 8, character: 2 },
      { line: 9, character: 11 },
      { line: 10, character: 11 },
    ]);
  },
);

test("a no-break space is named, and mended", () => {
  const folder = folderWith({ "a.yaml": mended.replace("role: ", "role:\u00A0") });
  expect(findingsFrom(folder)).toContainEqual(
    expect.objectContaining({ line: 8, message: expect.stringContaining("no-break space") }),
  );
  run(folder, ["check", "--fix", "--unsafe"]);
  expect(readFileSync(join(folder, "a.yaml"), "utf8")).toBe(mended);
});

test.each([
  ["apiVersion: ", "apiVersion:\u00A0", "no-break space"],
  ["apiVersion: ", "apiVersion: \u00A0", "no-break one"],
  ["v1alpha2", "v1alpha2\u00A0", "no-break one"],
  ["kind: ", "kind: \u00A0", "no-break one"],
])("%j saved as %j does not hide the file, and is mended", (clean, saved, cause) => {
  const folder = folderWith({ ...ALONE, "a.yaml": mended.replace(clean, saved) });
  expect(findingsFrom(folder)).toMatchObject([{ severity: "error", message: expect.stringContaining(cause) }]);
  run(folder, ["check", "--fix", "--unsafe"]);
  expect(readFileSync(join(folder, "a.yaml"), "utf8")).toBe(mended);
});

test("an apiVersion without its colon is a syntax error, and a mention of one in another file is none", () => {
  const other = "# Needs apiVersion kops.k8s.io/v1alpha2\nbroken: [\n";
  const folder = folderWith({ "a.yaml": mended.replace("apiVersion:", "apiVersion"), "other.yaml": other });
  expect(findingsFrom(folder)).toMatchObject([{ file: "a.yaml", line: 1, rule: "yaml/syntax" }]);
});
