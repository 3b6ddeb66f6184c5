import { expect, test } from "vitest";
import { quickFixes } from "../../../server/src/features/code-actions";
import { diagnose } from "../../../server/src/features/diagnostics";
import { kops } from "../../../server/src/model/object-types";
import { defineRule } from "../../../server/src/rules/engine/rule";
import { schemaRules } from "../../../server/src/rules/schema";
import { clusterOf, ofCluster } from "../../../server/src/workspace/relations/membership";
import { check, checkSilent, findingsOf } from "../../support/check";
import { fixedText } from "../../support/fixing";
import { open, ROOT } from "../../support/fixture";
import { documents, instanceGroup, kopsCluster, object } from "../../support/manifests";

const rule = (check, id = "test/rule") => defineRule({ id, severity: "error", appliesTo: kops(), check });
const channel = (report) =>
  rule((cluster, context) => context.report({ at: cluster.get("spec.channel"), message: "No.", ...report }));

test("a report is an error, a warning or nothing, by the releases that may be in use", () => {
  const text = (mark) => kopsCluster(`kubernetesVersion: 1.33.0\nchannel: a\n${mark}`);
  check(channel({ releases: { since: "1.33" } }), text("#! error: No."));
  check(channel({ releases: { since: "1.35" } }), text("#! warning: From kOps 1.35, no."));
  checkSilent(channel({ releases: { until: "1.35" } }), text(""));
});

test("two errors on one value give one finding", () => {
  check(
    [channel({}), { ...channel({ message: "Also no." }), id: "test/other" }],
    kopsCluster("channel: a\n#! error: No."),
  );
});

test("a rule reruns only when something that it read has changed", () => {
  const checked = [];
  const nosy = rule((manifest, { workspace }) => clusterOf(workspace, manifest) && checked.push(manifest.name));
  const text = documents(
    kopsCluster("channel: a"),
    instanceGroup("minSize: 1", "one"),
    instanceGroup("minSize: 2", "two"),
  );
  const { analysis, file } = open(text, { rules: [nosy] });
  const recheck = (next) => {
    diagnose(analysis, analysis.workspace.setText(file.path, next));
    return checked.splice(0);
  };
  expect(recheck(text)).toEqual(["prod.example.com", "one", "two"]);
  expect(recheck(text.replace("minSize: 2", "minSize: 3"))).toEqual(["two"]);
  expect(recheck(text.replace("channel: a", "channel: b"))).toEqual(["prod.example.com", "one", "two"]);
});

test.each([
  ["in the same file", (cluster, group) => [documents(cluster, group)]],
  ["in another file", (cluster, group) => [cluster, group]],
])("a rule that reads one fact of a Cluster %s reruns only when that changes", (_where, filesOf) => {
  const channelOf = ofCluster((cluster) => cluster.get("spec.channel").string);
  const seen = [];
  const nosy = {
    ...rule((group, { workspace }) => seen.push(channelOf(workspace, group))),
    appliesTo: kops("InstanceGroup"),
  };
  const { analysis } = open("", { rules: [nosy] });
  for (const spec of ["channel: a", "channel: a\ndnsZone: b", "channel: c"]) {
    const files = filesOf(kopsCluster(spec), instanceGroup("minSize: 1")).map((text, index) =>
      analysis.workspace.setText(`${ROOT}/${index}.yaml`, text),
    );
    for (const file of files) diagnose(analysis, file);
  }
  expect(seen).toEqual(["a", "c"]);
});

test("a file is gone through once for all who ask, until something that its rules read changes", () => {
  let passes = 0;
  const { analysis, file } = open(kopsCluster("channel: a"), {
    rules: [{ id: "test/file", checkFile: ({ manifests }, { baselineOf }) => [baselineOf(manifests[0]), passes++] }],
  });
  const passesAfterTwoRequests = () => {
    diagnose(analysis, file);
    diagnose(analysis, file);
    return passes;
  };
  expect(passesAfterTwoRequests()).toBe(1);
  analysis.workspace.setText(`${ROOT}/nodes.yaml`, instanceGroup("minSize: 1"));
  expect(passesAfterTwoRequests()).toBe(1);
  analysis.workspace.setBaseline(file.path, kopsCluster("channel: b"));
  expect(passesAfterTwoRequests()).toBe(2);
});

test("a schema problem holds for the same releases however many others there are", () => {
  const deployment = (others) =>
    object("cluster.x-k8s.io/v1beta1", "MachineDeployment", `clusterName: ${"a".repeat(64)}\npaused: 1\n${others}`);
  const lines = Array.from({ length: 30 }, (_, index) => `other${index}: a\n`).join("");
  const verdicts = (text) =>
    findingsOf(text, { rules: schemaRules })
      .filter(({ message }) => /\b(?:clusterName|paused) /.test(message))
      .map(({ severity, message }) => [severity, message]);
  expect(verdicts(deployment("")).map(([severity]) => severity)).toEqual(["warning", "error"]);
  expect(verdicts(deployment(lines))).toEqual(verdicts(deployment("")));
});

test("a rule that throws is reported once, without the manifest's text, and the others still run", () => {
  const problems = [];
  const broken = rule(() => JSON.parse("secret"), "test/broken");
  const text = documents(kopsCluster("channel: a"), kopsCluster("channel: b"));
  expect(
    findingsOf(text, { rules: [broken, channel({})], onProblem: ({ message }) => problems.push(message) }),
  ).toHaveLength(2);
  expect(problems).toEqual([expect.stringMatching(/^The rule test\/broken failed \(SyntaxError(?!.*secret)/)]);
});

test.each([
  ["on the line", "dnsZoen: a # cluster-yaml: ignore schema/unknown-key -- on purpose"],
  ["above it", "# cluster-yaml: ignore schema/wrong-type, schema/unknown-key\n# A remark.\ndnsZoen: a"],
  ["for the file", "dnsZoen: a\nchannel: b\n# cluster-yaml: ignore-file schema/unknown-key"],
])("a comment %s silences a finding", (_where, spec) => {
  checkSilent(schemaRules, kopsCluster(spec));
});

test("a comment silences neither the next line nor another rule", () => {
  check(schemaRules, kopsCluster("dnsZoen: a # cluster-yaml: ignore schema/unknown-key\nchanel: b\n#! warning"));
  check(schemaRules, kopsCluster("dnsZoen: a # cluster-yaml: ignore schema/wrong-type\n#! warning"));
});

test("the ignore action writes a comment that works", () => {
  const { analysis, file } = open(kopsCluster("dnsZoen: a"), { rules: schemaRules });
  const [{ range }] = diagnose(analysis, file);
  const { changes } = quickFixes(analysis, file, range).find(
    ({ title }) => title === "Ignore schema/unknown-key on this line",
  );
  expect(changes[0].text).toBe(kopsCluster("# cluster-yaml: ignore schema/unknown-key\ndnsZoen: a"));
  checkSilent(schemaRules, changes[0].text);
});

test("the config sets a rule's severity, switches it off, or excludes a path", () => {
  const text = (mark, config) =>
    `#- old/cluster.yaml\n${kopsCluster(`dnsZoen: a\n${mark}`)}#- .cluster-yaml.yaml\n${config}\n`;
  check(schemaRules, text("#! error", "rules: { schema/unknown-key: error }"));
  checkSilent(schemaRules, text("", "rules: { schema/unknown-key: off }"));
  checkSilent(schemaRules, text("", "exclude: [old]"));
});

test("fix-all applies the safe fixes, and the others only on request", () => {
  const { analysis, file } = open(kopsCluster("dnsZoen: a\ncloudLabels: { a: 1, b: yes }"), { rules: schemaRules });
  expect(fixedText(analysis, file)).toBe(kopsCluster('dnsZoen: a\ncloudLabels: { a: "1", b: "yes" }'));
  expect(fixedText(analysis, file, { unsafe: true })).toBe(
    kopsCluster('dnsZone: a\ncloudLabels: { a: "1", b: "yes" }'),
  );
  expect(analysis.workspace.file(file.path).text).toBe(file.text);
});
