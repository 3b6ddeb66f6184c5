import { expect, test } from "vitest";
import { code, escaped, plainText } from "../../server/src/features/markdown";
import { hoverAt } from "../support/editing";
import { documents, instanceGroup, kopsCluster, object } from "../support/manifests";

test("shows the type, allowed values, releases and upstream's page", () => {
  const text = hoverAt(kopsCluster("api:\n  loadBalancer:\n    cl$0ass: Network"));
  expect(text).toMatch(/^\*\*class\*\*: `string`\n\n\w/);
  expect(text).toMatch(/Allowed values:[^]*`Classic`[^]*`Network`/);
  expect(text).toContain("Default: ");
  expect(text).toContain(
    "In kOps 1.19 and later. [Documentation](https://kops.sigs.k8s.io/cluster_spec/#load-balancer-class)",
  );
});

test("a type's docs are shared by its places", () => {
  const docOf = (text) => hoverAt(text).split("\n\n")[1];
  expect(docOf(kopsCluster("masterKubelet:\n  max$0Pods: 1"))).toBe(docOf(instanceGroup("kubelet:\n  max$0Pods: 1")));
});

test("v1beta1 shares the docs of v1beta2", () => {
  const docOf = (version, spec) =>
    hoverAt(object(`controlplane.cluster.x-k8s.io/${version}`, "KubeadmControlPlane", spec)).split("\n\n")[1];
  const doc = docOf("v1beta2", "rollout: { before: { cert$0ificatesExpiryDays: 30 } }");
  expect(doc).toMatch(/certificates/);
  expect(docOf("v1beta1", "rolloutBefore: { cert$0ificatesExpiryDays: 30 }")).toBe(doc);
});

test("says nothing in other YAML, or on an unknown key", () => {
  expect(hoverAt("apiVersion: v1\nkind: Pod\nsp$0ec: {}\n")).toBeUndefined();
  expect(hoverAt(kopsCluster("nons$0ense: 1"))).toBeUndefined();
});

test("users' text stays text", () => {
  const text = "[a](command:x) `<b>` **c**";
  expect(hoverAt(kopsCluster(`cloudLabels:\n  "$0${text}": a`))).not.toContain("](command");
  expect([plainText(escaped(text)), plainText(code(text))]).toEqual([text, text]);
});

test("a name and the values behind it stay text", () => {
  const hostile = "[x](command:run) ` <img src=x>";
  const cluster = kopsCluster(`subnets:\n- name: a\n  zone: ${JSON.stringify(`${hostile}\n# heading`)}`);
  expect(hoverAt(documents(cluster, instanceGroup("subnets:\n- $0a")))).toContain(`\`\` ${hostile} # heading \`\``);
});

test("leaves to a finding what that says, and tells the history once without one", () => {
  const driver = (enabled) =>
    hoverAt(
      kopsCluster(
        `cloudProvider: aws\nkubernetesVersion: 1.32.0\ncloudConfig:\n  awsEBSCSIDriver:\n    enabled: ${enabled}`.replace(
          /(?<=enabled: .)/,
          "$$0",
        ),
      ),
    );
  expect(driver(false)).not.toMatch(/set managed|managed: |Hazard|Refused/);
  expect(driver(true).match(/managed\b(?!-)/g)).toHaveLength(1);
  const balancer = hoverAt(kopsCluster("api:\n  loadBalancer:\n    cl$0ass: Network"));
  expect(balancer.match(/1\\?\.37/g)).toHaveLength(1);
  expect(balancer).toContain("if it is `Classic` or unset");
  expect(balancer.indexOf("**Hazard**")).toBeLessThan(balancer.indexOf("Allowed values"));
});

test("starts with what the value under the cursor means", () => {
  const text = documents(kopsCluster("cloudProvider: aws"), instanceGroup("machineType: m5.$0large"));
  expect(hoverAt(text)).toMatch(/^`m5\.large`: /);
});

test("puts limits and known patterns in words", () => {
  const text = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nspec:\n  infrastructureRef:\n    api$0Group: a\n";
  expect(hoverAt(text)).toMatch(/^\*\*apiGroup\*\*: `string`, required, a DNS name, at most 253 characters\n/);
});

test("does not repeat the finding about a removed flag", () => {
  const text = hoverAt(kopsCluster("kubernetesVersion: 1.32.0\nkubeAPIServer:\n  authorization$0RbacSuperUser: admin"));
  expect(text).toContain("bypassed RBAC");
  expect(text).not.toMatch(/1\.11|cluster-admin/);
});
