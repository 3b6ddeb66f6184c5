import { expect, test } from "vitest";
import { findingsOf, yaml } from "../../support/check";
import { afterQuickFixes } from "../../support/fixing";
import { open } from "../../support/fixture";

const GROUP = yaml`
  apiVersion: kops.k8s.io/v1alpha2
  kind: InstanceGroup
  metadata:
    name: nodes
    labels: {kops.k8s.io/cluster: a.example.com}
  spec:
    role: Node
    subnets:
      - zone-a
`;
const errorsIn = (text) => findingsOf(text).filter(({ severity }) => severity !== "info");

test.each([
  ["starts with a colon", `${GROUP}  nodeLabels: {a: ::1}\n`, `${GROUP}  nodeLabels: {a: '::1'}\n`],
  ["a tab", `${GROUP}\t# why\n`, `${GROUP} # why\n`],
  ["an escaped slash", `${GROUP}  image: "a\\/b"\n`, `${GROUP}  image: "a/b"\n`],
  ["no-break spaces", GROUP.replace("  role", "\u00A0\u00A0role"), GROUP],
  ["no-break spaces", GROUP.replace("- zone", "-\u00A0zone"), GROUP],
  ["and 4 more are indented with no-break", GROUP.replaceAll(/^ +/gm, (lead) => "\u00A0".repeat(lead.length)), GROUP],
])("one finding says %j, and mends it", (cause, text, mended) => {
  const isSyntax = ({ rule }) => /^(?:yaml|schema)/.test(rule.id);
  expect(errorsIn(text).filter(isSyntax)).toMatchObject([{ message: expect.stringContaining(cause) }]);
  const { analysis, file } = open(text);
  expect(afterQuickFixes({ analysis, file }, ({ rule }) => rule.id === "yaml/syntax")).toBe(mended);
});

test("an invisible line separator is named", () => {
  expect(errorsIn(`${GROUP}# one\u2028two\n`)).toMatchObject([{ message: expect.stringContaining("line separator") }]);
});

test.each([
  ["a field", GROUP.replace("  role: Node\n", "<<<<<<< HEAD\n$&=======\n  role: Bastion\n>>>>>>> main\n")],
  ["its base", GROUP.replace("  role: Node\n", "<<<<<<< HEAD\n$&||||||| base\n$&=======\n>>>>>>> main\n")],
  ["the header", GROUP.replace(/^.*\n/, "<<<<<<< HEAD\n$&=======\n$&>>>>>>> main\n")],
  ["CRLF", `${GROUP}<<<<<<< HEAD\n  a: 1\n=======\n  a: 2\n>>>>>>> main\n`.replaceAll("\n", "\r\n")],
])("a merge conflict with %s is one finding, with no fix", (_, text) => {
  expect(findingsOf(text)).toMatchObject([{ message: expect.stringContaining("merge conflict"), fixes: [] }]);
});

test.each([
  ["|\n    # cluster-yaml: ignore-file schema/unknown-key\n    # cluster-yaml: nonsense", ["schema/unknown-key"]],
  ['"a # cluster-yaml: ignore-file schema/unknown-key "', ["schema/unknown-key"]],
  ['"a # cluster-yaml: b" # cluster-yaml: ignore-file schema/unknown-key', []],
  ["| # cluster-yaml: ignore-file schema/unknown-key\n    a", []],
  ["|\n    a\n  # cluster-yaml: ignore-file schema/unknown-key", []],
])("a directive counts only outside text: %j", (value, ids) => {
  expect(errorsIn(`${GROUP}  stray: ${value}\n`).map(({ rule }) => rule.id)).toEqual(ids);
});
