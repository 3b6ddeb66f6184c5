import { expect, test } from "vitest";
import { mayConcernUs } from "../../../server/src/workspace/index/source-file";
import { findingsOf } from "../../support/check";
import { afterQuickFixes } from "../../support/fixing";
import { open } from "../../support/fixture";

const object = (apiVersion, kind, spec) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: a\nspec:\n${spec}\n`;
const GROUP = object("kops.k8s.io/v1alpha2", "InstanceGroup", "  role: Node\n  subnets: [a]");
const CLUSTER = object("cluster.x-k8s.io/v1beta2", "Cluster", "  paused: false\n  clusterNetwork: {serviceDomain: a}");
const AWS = object("infrastructure.cluster.x-k8s.io/v1beta2", "AWSCluster", "  region: eu-west-1");
const isAboutHeader = ({ rule }) => /invalid-header|unknown-kind|foreign-document/.test(rule.id);

const SLIPS = [
  [GROUP, "apiVersion", "apiversion"],
  [GROUP, "apiVersion", "apiVerison"],
  [GROUP, "apiVersion", "api_version"],
  [GROUP, "apiVersion", "piVersion"],
  [GROUP, "apiVersion: kops.k8s", "ApiVersion: kops.k8"],
  [GROUP, "kops.k8s.io", "kops.k8.io"],
  [GROUP, "kops.k8s.io", "Kops.k8s.io"],
  [GROUP, "kops.k8s.io", "kops.sigs.k8s.io"],
  [GROUP, "/v1alpha2", ""],
  [GROUP, "/v1alpha2", ".v1alpha2"],
  [GROUP, "kops.k8s.io/", ""],
  [GROUP, " kops.k8s.io/v1alpha2", ""],
  [GROUP, /^.*\n/, ""],
  [GROUP, /kops.*/, "“$&”"],
  [GROUP, "InstanceGroup", "‘$&’"],
  [GROUP, "kind", "Kind"],
  [CLUSTER, "x-k8s", "k8s"],
  [CLUSTER, "cluster.x", "clusters.x"],
  [CLUSTER, /^.*\n/, ""],
  [AWS, "infrastructure", "infrastucture"],
  [AWS, ".cluster.", "."],
  [AWS, "AWSCluster", "“$&”"],
  [AWS.replace("AWS", "Other"), "apiVersion", "apiversion", AWS],
];

test.each(SLIPS)("slip %# is one finding, whose fix restores the header", (sound, from, to, beside = "") => {
  for (const lead of beside ? [`${beside}---\n`] : ["", `${sound.replace("name: a", "name: b")}---\n`]) {
    const text = lead + sound.replace(from, to);
    const found = findingsOf(text).filter((finding) => isAboutHeader(finding) && finding.severity !== "info");
    expect(found).toHaveLength(1);
    const { analysis, file } = open(text);
    const mended = afterQuickFixes({ analysis, file }, isAboutHeader);
    expect(mended.split("\n").sort()).toEqual((lead + sound).split("\n").sort());
  }
});

test("a missing kind is told from the fields", () => {
  const [{ fixes }] = findingsOf(GROUP.replace(/kind.*\n/, ""));
  expect(fixes).toMatchObject([{ title: "Write kind: InstanceGroup" }]);
});

test.each([
  ["kind.x-k8s.io/v1alpha4", "Cluster"],
  ["postgresql.cnpg.io/v1", "Cluster"],
  ["cluster.karmada.io/v1alpha1", "Cluster"],
  ["cluster.k8s.io/v1alpha1", "MachineDeployment"],
  ["machine.openshift.io/v1beta1", "MachineSet"],
  ["networking.k8s.io/v1", "IPAddress"],
])("%s %s is not parsed, and gets no finding beside ours", (apiVersion, kind) => {
  const text = object(apiVersion, kind, "  paused: false\n  replicas: 1");
  expect(mayConcernUs(text)).toBe(false);
  expect(findingsOf(`${AWS}---\n${text}`).filter(isAboutHeader)).toEqual([]);
});

test.each([
  ["another project's object", "kind: Cluster\nmetadata: {name: a}\nspec: {instances: 3, storage: {}}\n"],
  ["a chart's values", "kind: MachineDeployment\nreplicas: 3\n"],
  ["a template that prints the line", GROUP.replace(/^.*/, '{{ include "header" . }}')],
  ["a templated value", GROUP.replace(/kops.*/, "{{ .apiVersion }}")],
  ["a patch", `#- kustomization.yaml\npatches: [{path: a.yaml}]\n#- a.yaml\n${GROUP.replace(/^.*\n/, "")}`],
])("says nothing of %s", (_, text) => expect(findingsOf(text)).toEqual([]));
