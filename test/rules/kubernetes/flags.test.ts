import { expect, test } from "vitest";
import { kopsHistoryRules } from "../../../server/src/rules/kops/history";
import { kubernetesRules } from "../../../server/src/rules/kubernetes";
import { check, checkSilent, yaml } from "../../support/check";
import { documents, instanceGroup, kopsCluster, object } from "../../support/manifests";
import { clusterAt, controlPlane, withArguments } from "./support";

const rules = kubernetesRules.filter(({ id }) => id !== "kubernetes/unknown-version");

const superUser = (mark) => `kubeAPIServer:\n  authorizationRbacSuperUser: admin\n${mark}\n  logLevel: 2`;

test("authorizationRbacSuperUser is removed safely, and its replacement is named", () => {
  const { findings, fix } = check(rules, clusterAt("1.11", superUser(`# ${"^".repeat(26)} error: cluster-admin`)));
  expect(findings[0].rule.id).toBe("kubernetes/removed-flag");
  expect(fix("Remove authorizationRbacSuperUser", clusterAt("1.11", "kubeAPIServer:\n  logLevel: 2")).safe).toBe(true);
});

test("with no version in view, kOps's own minimum decides", () => {
  check(rules, kopsCluster(`kubernetesVersion: {{ .version }}\n${superUser("#! error")}`), { kops: "1.36" });
  check(rules, kopsCluster(`kubernetesVersion: {{ .version }}\n${superUser("#! warning")}`));
});

test("a group is judged by its cluster's version, and gets none of the Cluster's validation", () => {
  const kubelet = (words) => `kubelet:\n  networkPluginName: cni\n  #! error: ${words}`;
  const fixture = documents(clusterAt("1.34", kubelet("kOps refuses")), instanceGroup(kubelet("--network-plugin")));
  check([...rules, ...kopsHistoryRules], fixture);
});

test.each([
  ["1.32", "imageMinimumGCAge", true],
  ["1.33", "imageMinimumGCAge", false],
  ["1.36", "imageMinimumGCAge", true],
  ["1.32", "imageMaximumGCAge", true],
  ["1.36", "imageMaximumGCAge", false],
  ["1.28", "dockerDisableSharedPID", true],
  ["1.29", "dockerDisableSharedPID", false],
])("kOps %s and %s: passed as a flag that is not there: %s", (kops, field, fires) => {
  check(rules, clusterAt("1.28", `kubelet:\n  ${field}: 1m\n${fires ? "  #! error" : ""}`), { kops });
});

test("what only the later releases pass on is a warning", () => {
  check(rules, clusterAt("1.34", "kubelet:\n  imageMinimumGCAge: 1m\n  #! warning: From kOps 1.36, "));
});

test.each([
  "kubelet:\n  nvidiaGPUs: 0",
  'kubeAPIServer:\n  basicAuthFile: ""',
  "kubeAPIServer:\n  basicAuthFile: {{ .file }}",
  "kubeAPIServer:\n  {{ if .old }}\n  basicAuthFile: /a\n  {{ end }}",
  "kubelet:\n  nodeLabels:\n    node-role.kubernetes.io/node: ''",
])("silent where kOps may pass nothing: %s", (spec) => checkSilent(rules, clusterAt("1.34", spec)));

test("a renamed flag keeps its value, and is never just dropped in bulk", () => {
  const spec =
    "kubeAPIServer:\n  experimentalEncryptionProviderConfig: /a # keys\n  #! error: encryptionProviderConfig";
  const { findings, fix } = check(rules, clusterAt("1.24", spec));
  const renamed = fix("Rename to encryptionProviderConfig", (text) => text.replace("experimentalE", "e"));
  expect(renamed.safe).toBe(true);
  expect(findings[0].fixes[1]).toMatchObject({ safe: false, manual: true });
});

test("a list item is renamed, unless its successor is there already", () => {
  const item = "- name: lock-object-name\n  #     ^^^^^^^^^^^^^^^^ error: removed in Kubernetes 1.28\n  value: a\n";
  check(rules, withArguments("1.28", "kube-scheduler", item, "v1beta2")).fix(
    "Rename to leader-elect-resource-name",
    (text) => text.replace("lock-object-name", "leader-elect-resource-name"),
  );
  const both = withArguments("1.28", "kube-scheduler", `${item}- name: leader-elect-resource-name`, "v1beta2");
  expect(check(rules, both).findings[0].fixes.map(({ title }) => title)).toEqual(["Remove lock-object-name"]);
});

test.each([
  ["1.33", "kube-apiserver", "cloud-provider", "error", true],
  ["1.32", "kube-apiserver", "cloud-provider", "info", true],
  ["1.26", "kubelet", "logtostderr", "error", true],
  ["1.25", "kubelet", "log_file", "info", false],
  ["1.19", "kube-apiserver", "basic-auth-file", "error", false],
])("%s %s --%s: an %s whose removal is safe: %s", (minor, component, flag, severity, safe) => {
  const fixture = withArguments(minor, component, `v: "2"\n${flag}: external\n#! ${severity}`);
  expect(check(rules, fixture).fix(`Remove ${flag}`, withArguments(minor, component, 'v: "2"')).safe).toBe(safe);
});

test("inside a bracketed removal nothing is an error", () => {
  check(rules, withArguments("1.12", "kubelet", "rkt-path: /a\n#! info: after Kubernetes 1.9 and by 1.15"));
});

test("a flag that was refused for a while took underscores meanwhile", () => {
  const at = (minor, lines) => check(rules, withArguments(minor, "kube-controller-manager", lines));
  at("1.18", 'concurrent-rc-syncs: "5"\n#! error: concurrent_rc_syncs');
  at("1.18", 'concurrent_rc_syncs: "5"');
  at("1.21", 'concurrent-rc-syncs: "5"');
});

const template = (section, mark) =>
  object(
    "bootstrap.cluster.x-k8s.io/v1beta1",
    "KubeadmConfigTemplate",
    yaml`
      template:
        spec:
          ${section}:
            nodeRegistration:
              kubeletExtraArgs:
                pod-infra-container-image: pause
                ${mark}
    `,
  );

const deployment = (minor) =>
  object(
    "cluster.x-k8s.io/v1beta1",
    "MachineDeployment",
    yaml`
      template:
        spec:
          version: v${minor}.0
          bootstrap:
            configRef: { apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: main }
    `,
  );

test("a template is judged by the deployment that uses it", () => {
  check(rules, documents(deployment("1.35"), template("joinConfiguration", "#! error: 1.35")));
  check(rules, documents(deployment("1.35"), template("initConfiguration", "#! warning: workers read only")));
  checkSilent(rules, documents(controlPlane("1.35", "{}"), deployment("1.33"), template("joinConfiguration", "")));
  checkSilent(rules, template("joinConfiguration", ""));
});

test("a built-in cloud provider works for one more minor with its gate off", () => {
  const at = (minor, lines) => check(rules, withArguments(minor, "kubelet", lines));
  at("1.29", "cloud-provider: gce\n#! error: DisableCloudProviders").fix('Use "external"', (text) =>
    text.replace("gce", "external"),
  );
  at("1.29", "cloud-provider: gce\nfeature-gates: DisableCloudProviders=false");
  at("1.29", "cloud-provider: gce\nfeature-gates: ${GATES}");
  at("1.34", "cloud-provider: external");
});

test("a removed value of the kubelet's config file", () => {
  const spec = "kubelet:\n  memorySwapBehavior: UnlimitedSwap\n  #! error: 1.30";
  check(rules, clusterAt("1.30", spec)).fix('Use "LimitedSwap"', (text) => text.replace("Unlimited", "Limited"));
});

test("a flag from a later minor is a warning, and an unknown one only if it is a near miss", () => {
  const at = (lines) => check(rules, withArguments("1.24", "kube-apiserver", lines));
  at("authentication-config: /a\n#! warning: arrives");
  at("audit-log-pth: /a\n#! warning: Did you mean").fix('Use "audit-log-path"', (text) => text.replace("pth", "path"));
  at("--v: '2'\n#! warning").fix('Use "v"', (text) => text.replace("--v", "v"));
  at("our-own-patched-flag: x\naudit_log_path: /a\nconstructor: x");
});

test("says so where this kOps has no field for a flag's successor", () => {
  const spec =
    "kubeControllerManager:\n  experimentalClusterSigningDuration: 1h\n  #! error: for which kOps 1.25 has no field";
  check(rules, clusterAt("1.25", spec), { kops: "1.25" });
});
