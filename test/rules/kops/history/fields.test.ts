import { expect, test } from "vitest";
import { stringify } from "yaml";
import { addMinors, atLeast } from "../../../../server/src/base/minors";
import { bundledSchema } from "../../../../server/src/catalog/kinds";
import { fieldHistories } from "../../../../server/src/catalog/kops-history";
import { addressesOf } from "../../../../server/src/catalog/places";
import { shapeAt } from "../../../../server/src/catalog/shape";
import { kopsHistoryRules as rules } from "../../../../server/src/rules/kops/history";
import { unknownKey } from "../../../../server/src/rules/schema/unknown-key";
import { parsePath } from "../../../../server/src/syntax/path";
import { check, checkSilent, findingsOf } from "../../../support/check";
import { instanceGroup, kopsCluster, object } from "../../../support/manifests";
import { clusterAt } from "../../kubernetes/support";

const RULES = { gone: "removed", rejected: "rejected", ignored: "ignored", deprecated: "deprecated" };

const periods = Object.entries(fieldHistories()).flatMap(([type, fields]) =>
  Object.entries(fields).flatMap(([key, { timeline, reportedBy }]) =>
    timeline
      .filter(({ status, when, is }) => RULES[status] && !when && is !== null && !reportedBy)
      .map((period) => [`${type}.${key}`, period.status, period.since, period, timeline]),
  ),
);

test.each(periods.filter(([, , , { is }]) => !is?.pattern))(
  "%s is %s from %s",
  (field, status, since, period, timeline) => {
    const [{ kind, pattern }] = addressesOf("kops", field);
    const path = parsePath(pattern.replaceAll("[]", "[0]"));
    const shape = shapeAt(bundledSchema("kops.k8s.io/v1alpha2", kind).shape, path);
    const { spec } = path.reduceRight((inner, step) => (step === 0 ? [inner] : { [step]: inner }), period.is ?? "x");
    const ids = (kops) =>
      findingsOf(object("kops/v1alpha2", kind, stringify({ iam: {}, ...spec })), {
        rules,
        kops,
        kubernetes: period.kubernetes?.since,
      }).map(({ rule }) => rule.id);
    const first = shape?.since && !atLeast(since, shape.since) ? shape.since : since;
    const isOutranked = timeline.some(
      (other) => other.status === "rejected" && status === "ignored" && other.since === since && other.is === undefined,
    );
    expect(ids(first)).toEqual([`kops/${isOutranked ? "rejected" : RULES[status]}-field`]);
    if (timeline.every((other) => atLeast(other.since, since)) && since !== "1.8") {
      expect(ids(addMinors(since, -1))).toEqual([]);
    }
  },
);

test("a refusal that depends on Kubernetes names the version", () => {
  check(rules, clusterAt("1.24", "containerRuntime: docker\n#! error: on Kubernetes 1.24 or later"), { kops: "1.24" });
});

test("a field that only later releases refuse is a warning", () => {
  check(
    rules,
    clusterAt(
      "1.27",
      "containerRuntime: containerd\n#! info\ndocker: {}\n#! warning: kOps 1.29 or later refuses docker",
    ),
  );
  check(rules, clusterAt("1.27", "docker: {}\n#! error"));
  check(rules, clusterAt("1.30", "docker: {}\n#! error"));
});

test.each([
  "kubeAPIServer:\n  enableBootstrapTokenAuth: false\n  admissionControl: []",
  "iam:\n  legacy: false",
  "iam:\n  legacy: {{ .legacy }}",
  "{{ if .old }}\ndocker: {}\n{{ end }}",
  "docker:",
  "networking:\n  flannel: {}",
  "externalDns:\n  disable: true",
  "cloudProvider: gce\napi:\n  loadBalancer:\n    type: Public",
])("silent for %s", (spec) => checkSilent(rules, clusterAt("1.34", spec)));

test("v1alpha3 has a configStore of its own", () => {
  checkSilent(rules, object("kops.k8s.io/v1alpha3", "Cluster", "configStore:\n  base: s3://state/prod"));
});

test("kOps checks the kubelet of a Cluster, not of a group", () => {
  checkSilent(rules, instanceGroup("kubelet:\n  cpuCFSQuotaPeriod: 100ms"), { kops: "1.36" });
});

test.each([
  [
    "kubeAPIServer:\n  admissionControl: [Priority] # ours",
    "Rename to enableAdmissionPlugins",
    "kubeAPIServer:\n  enableAdmissionPlugins: [Priority] # ours",
    true,
  ],
  [
    "kubeControllerManager:\n  experimentalClusterSigningDuration: 1h",
    "Rename to ClusterSigningDuration",
    "kubeControllerManager:\n  ClusterSigningDuration: 1h",
    true,
  ],
  [
    "kubelet:\n  podInfraContainerImage: pause",
    "Move to spec.containerd.sandboxImage",
    "containerd:\n  sandboxImage: pause",
    false,
  ],
  ["networking:\n  external: {}", "Rename to cni", "networking:\n  cni: {}", false],
  ["iam:\n  legacy: true", "Set legacy to false", "iam:\n  legacy: false", false],
  ["containerRuntime: docker", "Set containerRuntime to containerd", "containerRuntime: containerd", false],
  [
    "etcdClusters:\n  - name: main\n    heartbeatInterval: 0.25s",
    "Move to ETCD_HEARTBEAT_INTERVAL in manager.env",
    'etcdClusters:\n  - name: main\n    manager:\n      env:\n        - name: ETCD_HEARTBEAT_INTERVAL\n          value: "250"',
    false,
  ],
])("carries %s over", (before, title, after, safe) => {
  expect(check(rules, clusterAt("1.35", `${before}\n#! error`)).fix(title, clusterAt("1.35", after)).safe).toBe(safe);
});

test("an ignored field is a warning only where its author expects an effect", () => {
  const group = (value, severity) =>
    instanceGroup(`role: Node\nrootVolumeDeleteOnTermination: ${value}\n#! ${severity}`);
  check(rules, group(true, "info"), { kops: "1.36" });
  const { findings, fix } = check(rules, group(false, "warning"), { kops: "1.36" });
  expect(findings[0].tags).toEqual(["unnecessary"]);
  expect(fix("Remove rootVolumeDeleteOnTermination", instanceGroup("role: Node")).safe).toBe(true);
});

test("removal is not safe while a release in question still reads the field", () => {
  const { findings } = check(rules, clusterAt("1.26", "topology:\n  masters: private\n  #! info: kOps 1.28"));
  expect(findings[0].fixes[0].safe).toBe(false);
});

test("the Classic load balancer is the default until kOps 1.37 refuses it", () => {
  const spec = (severity) => `cloudProvider: aws\napi:\n  loadBalancer:\n  #! ${severity}: Classic\n    type: Public`;
  check(rules, kopsCluster(spec("info")), { kops: "1.36" });
  check(rules, kopsCluster(spec("error")), { kops: "1.37" });
});

test.each([
  ["containerd:\n  version: 1.7.28\n  #! error", "1.37"],
  ["containerd:\n  version: 2.3.1\n  #! warning: cannot start pods", "1.37"],
  ["containerd:\n  version: 2.3.4", "1.37"],
  ["containerd:\n  version: 1.7.28", "1.36"],
  ["secretStore: vault://host/a\n#! error: Vault", "1.26"],
])("%s on kOps %s", (spec, kops) => {
  check(rules, kopsCluster(spec), { kops });
});

test("a field that is gone gets advice in place of the unknown key", () => {
  check([unknownKey, ...rules], clusterAt("1.34", "kubeAPIServer:\n  targetRamMb: 1\n  #! warning: no replacement"));
});

test("kOps 1.37 refuses a name that means gossip DNS", () => {
  const cluster = (type, mark = "") =>
    object("kops.k8s.io/v1alpha2", "Cluster", `topology:\n  dns:\n    type: ${type}`, `name: a.k8s.local\n${mark}`);
  check(rules, cluster("Private", "#! error: gossip"), { kops: "1.37" });
  checkSilent(rules, cluster("None"), { kops: "1.37" });
  check(rules, cluster("Private", "#! info: 1.37 drops"), { kops: "1.36" });
  checkSilent(rules, cluster("Private"), { kops: "1.35" });
});

test.each([
  [
    "1.25",
    "topology: {masters: public}",
    "From kOps 1.28, masters has no effect: each group's subnets decide what is public. Remove it.",
  ],
  [
    "1.33",
    "etcdClusters: [{name: main, version: 3.4.13}]",
    "From kOps 1.36, etcd 3.4.13 is not available. Remove version to let kOps choose, or pin a 3.5 or 3.6 release that it ships.",
  ],
  [
    "1.33",
    "cloudProvider: aws\napi: {loadBalancer: {type: Public}}",
    "With no class this is a Classic load balancer, which kOps 1.37 refuses. Move to class: Network before then; that replaces the load balancer.",
  ],
])("on Kubernetes %s, %s names its release once", (kubernetes, spec, message) => {
  expect(findingsOf(clusterAt(kubernetes, spec)).map((finding) => finding.message)).toContain(message);
});
