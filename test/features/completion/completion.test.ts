import { expect, test } from "vitest";
import { snippetAsText } from "../../../server/src/features/completion/snippets";
import { completionAt } from "../../support/editing";
import { documents, instanceGroup, kopsCluster, object } from "../../support/manifests";

const bootstrap = (spec) => object("bootstrap.cluster.x-k8s.io/v1beta2", "KubeadmConfig", spec);

test.each([
  [
    "a half-typed key",
    kopsCluster,
    "channel: a\ndnsZ$0\ncloudProvider: aws",
    "dnsZone",
    "channel: a\ndnsZone: $0\ncloudProvider: aws",
  ],
  [
    "a key before another in brackets",
    kopsCluster,
    "iam: {\n  $0\n  legacy: false}",
    "allowContainerRegistry",
    "iam: {\n  allowContainerRegistry: $0,\n  legacy: false}",
  ],
  ["a key that has its colon", kopsCluster, "dns$0: a", "dnsZone", "dnsZone: a"],
  ["a mapping", kopsCluster, "$0", "kubelet", "kubelet:\n  $0"],
  ["a mapping that selects by being there", kopsCluster, "networking:\n  $0", "cilium", "networking:\n  cilium: {$0}"],
  ["a mapping with no fields", kopsCluster, "authorization:\n  $0", "rbac", "authorization:\n  rbac: {}"],
  ["a list with its required keys", bootstrap, "$0", "files", "files:\n- path: $0"],
  ["a key in a list item", kopsCluster, "etcdClusters:\n- $0", "etcdMembers", "etcdClusters:\n- etcdMembers:\n  - $0"],
  ["a new item under its key", bootstrap, "files:\n  $0", "- path", "files:\n  - path: $0"],
  ["a new item after others", bootstrap, "files:\n  - path: a\n  $0", "- path", "files:\n  - path: a\n  - path: $0"],
  [
    "a key in flow style",
    kopsCluster,
    "kubelet: { maxPods: 1, $0 }",
    "taints",
    "kubelet: { maxPods: 1, taints: [$0] }",
  ],
  ["a value", instanceGroup, "role: No$0", "Node", "role: Node"],
  ["a value in quotes", instanceGroup, 'role: "$0"', "Node", 'role: "Node"'],
  [
    "a value that needs quotes",
    kopsCluster,
    "networking:\n  calico:\n    bpfLogLevel: $0",
    "Off",
    'networking:\n  calico:\n    bpfLogLevel: "Off"',
  ],
  ["a boolean", kopsCluster, "encryptionConfig: $0", "true", "encryptionConfig: true"],
  ["a list's value", kopsCluster, "hooks:\n- roles:\n  - $0", "Node", "hooks:\n- roles:\n  - Node"],
  [
    "a value in an unclosed list",
    kopsCluster,
    "hooks:\n- roles: [Master, $0",
    "Node",
    "hooks:\n- roles: [Master, Node",
  ],
  [
    "a key in a template",
    kopsCluster,
    "{{ if .a }}\ndnsZ$0\n{{ end }}",
    "dnsZone",
    "{{ if .a }}\ndnsZone: $0\n{{ end }}",
  ],
])("completes %s", (_name, wrap, before, label, after) => {
  expect(completionAt(wrap(before)).accept(label)).toBe(wrap(after));
});

test("puts required keys first and leaves out those that are there", () => {
  const { labels } = completionAt(object("cluster.x-k8s.io/v1beta2", "Cluster", "topology:\n  version: v1.34.0\n  $0"));
  expect(labels[0]).toBe("classRef");
  expect(labels).not.toContain("version");
});

test("offers only what the release has", () => {
  expect(completionAt(kopsCluster("$0"), { kops: "1.23" }).labels).not.toContain("karpenter");
  expect(completionAt(kopsCluster("$0"), { kops: "1.24" }).labels).toContain("karpenter");
});

test("leads from an empty file to a kind", () => {
  expect(completionAt("$0").labels).toEqual(expect.arrayContaining(["apiVersion", "kind"]));
  expect(completionAt("apiVersion: $0").labels).toContain("cluster.x-k8s.io/v1beta2");
  const kinds = completionAt(documents(kopsCluster("channel: a"), "apiVersion: kops/v1alpha2\nkind: $0")).labels;
  expect(kinds).toEqual(["Cluster", "Host", "InstanceGroup", "Keyset", "SSHCredential"]);
});

test.each([
  ["another tool's object", "apiVersion: apps/v1\nkind: Deployment\nspec:\n  $0"],
  ["other YAML", "jobs: {}\n$0"],
  ["a comment", kopsCluster("# $0")],
  ["a block scalar", kopsCluster("additionalPolicies:\n  node: |\n    $0\n    []")],
])("offers nothing in %s", (_name, text) => {
  expect(completionAt(text).labels).toEqual([]);
});

test("a snippet can be given as plain text", () => {
  expect(snippetAsText("a: ${1:x}\nb: \\${B\\}$0")).toBe("a: x\nb: ${B}");
});

test.each(['$0"apiVersion": kops.k8s.io/v1alpha2\n', "$0\n{ apiVersion: kops.k8s.io/v1alpha2, kind: Cluster }\n"])(
  "offers no key where it would break the text: %j",
  (text) => expect(completionAt(text).labels).toEqual([]),
);

test("a name cannot become a snippet's variable", () => {
  const text = documents(kopsCluster("subnets:\n- name: a$CLIPBOARD"), instanceGroup("subnets:\n- $0"));
  expect(completionAt(text).accept("a$CLIPBOARD")).toContain("- a\\$CLIPBOARD");
});
