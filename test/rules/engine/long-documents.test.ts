import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { diagnose } from "../../../server/src/features/diagnostics";
import { clusterApi } from "../../../server/src/model/object-types";
import { perItem } from "../../../server/src/rules/engine/per-item";
import { classWith } from "../../bench/workloads.mjs";
import { runs, slips, withSlip } from "../../properties/manifests";
import { open } from "../../support/fixture";

const CLASS = classWith(20);

/** What looks like an anchor has a document parsed whole, and so checked with nothing remembered. */
const unsectioned = (text) => `${text}\n# &whole\n`;

function findingsAfter(...texts) {
  const { analysis, file } = open(CLASS);
  const [last] = [CLASS, ...texts]
    .map((text) => diagnose(analysis, analysis.workspace.setText(file.path, text)))
    .reverse();
  return last.map(({ rule, range, message, severity }) => ({ rule: rule.id, start: range.start, message, severity }));
}

test.each([
  ["an item", "/additionalTags/tag3\n", "/additionalTags/7\n", "cluster-api/invalid-patch"],
  ["a variable that a patch uses", "- name: setting3\n", "- name: other\n", "cluster-api/patch-variable"],
  [
    "the template that patches select",
    "kind: AWSClusterTemplate",
    "kind: GCPClusterTemplate",
    "cluster-api/patch-selector",
  ],
  ["the list that items are in", "  variables:\n", "  availabilityGates:\n", "schema/unknown-key"],
])("a long class is judged anew after an edit to %s", (_name, from, to, rule) => {
  const edited = CLASS.replace(from, to);
  expect(findingsAfter()).toEqual([]);
  expect(findingsAfter(edited).map((finding) => finding.rule)).toContain(rule);
  expect(findingsAfter(edited)).toEqual(findingsAfter(unsectioned(edited)));
});

test("a patch's template is judged anew once the class is no Helm template", () => {
  const broken = CLASS.replace("{{ if .setting3 }}", "{{ if nothing .setting3 }}");
  const inChart = broken.replace("name: standard", 'name: "{{ .Values.name }}"');
  expect(findingsAfter(inChart)).toEqual([]);
  expect(findingsAfter(inChart, broken).map(({ rule }) => rule)).toEqual(["cluster-api/patch-template"]);
});

test("a half-typed line after a list may belong to its last item, but only while it is there", () => {
  const lacking = CLASS.replace("  patches:\n", "  - name: extra\n    required: false\n$&");
  const typing = lacking.replace("  patches:\n", "  sche\n$&");
  const rulesAfter = (...texts) => findingsAfter(...texts).map(({ rule }) => rule);
  expect(rulesAfter(typing)).toEqual(["yaml/syntax"]);
  expect(rulesAfter(typing, lacking)).toEqual(["schema/missing-field"]);
});

test("a sound item is checked once, and a faulty one each time", () => {
  const seen = [];
  const check = perItem("spec.variables", (item, { report }) => {
    seen.push(item.get("name").string);
    if (item.key === 2) report({ at: item, message: "Wrong." });
  });
  const { analysis, file } = open(CLASS, { rules: [{ id: "test/items", appliesTo: clusterApi(), check }] });
  diagnose(analysis, file);
  seen.length = 0;
  const edited = analysis.workspace.setText(file.path, file.text.replace("name: setting7\n", "name: renamed\n"));
  expect(diagnose(analysis, edited)).toHaveLength(1);
  expect(seen).toEqual(["setting1", "renamed"]);
});

test("after any edits that leave it well formed, a long class has the findings that it has when read whole", () => {
  let compared = 0;
  fc.assert(
    fc.property(fc.array(slips, { minLength: 1, maxLength: 2 }), (made) => {
      const texts = made.map((_, index) => `${made.slice(0, index + 1).reduce(withSlip, CLASS)}\n`);
      if (parseAllDocuments(texts.at(-1)).some(({ errors }) => errors.length > 0)) return;
      compared++;
      expect(findingsAfter(...texts)).toEqual(findingsAfter(unsectioned(texts.at(-1))));
    }),
    runs(80),
  );
  expect(compared).toBeGreaterThan(20);
});
