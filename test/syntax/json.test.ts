import { expect, test } from "vitest";
import { quickFixes } from "../../server/src/features/code-actions";
import { findingsOf } from "../support/check";
import { afterQuickFixes } from "../support/fixing";
import { open } from "../support/fixture";

const group = (name, spec) => ({
  apiVersion: "kops.k8s.io/v1alpha2",
  kind: "InstanceGroup",
  metadata: { name },
  spec: { role: "Node", ...spec },
});
const FAULTY = group("a", { machinType: "t3.large", maxSize: "3", subnets: "zone-a" });
const MENDED = group("a", { machineType: "t3.large", maxSize: 3, subnets: ["zone-a"] });
const OTHER = group("b", { subnets: ["zone-a"] });
const isFromSchema = ({ rule }) => /^(?:schema|yaml)/.test(rule.id);

const HOLDERS = {
  "an object": (object) => object,
  "an array": (object) => [OTHER, object],
  "a List": (object) => ({ apiVersion: "v1", kind: "List", items: [OTHER, object] }),
};
const FORMS = Object.entries(HOLDERS).flatMap(([name, hold]) => [0, 2, "\t"].map((indent) => [name, indent, hold]));

test.each(FORMS)("%s indented with %j is checked, and stays JSON when fixed", (_, indent, hold) => {
  const text = JSON.stringify(hold(FAULTY), null, indent).replaceAll("/", String.raw`\/`);
  const findings = findingsOf(text).filter(isFromSchema);
  expect(findings).toHaveLength(3);
  const { analysis, file } = open(text);
  expect(JSON.parse(afterQuickFixes(open(text), isFromSchema))).toEqual(hold(MENDED));
  const actions = quickFixes(analysis, analysis.workspace.file(file.path), findings[0].range);
  expect(actions.length).toBeGreaterThan(0);
  for (const { changes } of actions) expect(JSON.parse(changes[0].text)).toBeTypeOf("object");
});

test.each([0, 2])("objects that follow each other, as jq prints them, are each checked", (indent) => {
  const text = [OTHER, FAULTY].map((object) => `${JSON.stringify(object, null, indent)}\n`).join("");
  const errors = findingsOf(text).filter((finding) => isFromSchema(finding) || /separator/.test(finding.rule.id));
  expect(errors.map(({ rule }) => rule.id)).toEqual(["schema/unknown-key", "schema/wrong-type", "schema/wrong-type"]);
});

test("a slip in the header of a JSON object is mended as JSON", () => {
  const { analysis, file } = open(JSON.stringify([MENDED]).replace("apiVersion", "apiversion"));
  expect(JSON.parse(afterQuickFixes({ analysis, file }, isFromSchema))).toEqual([MENDED]);
});
