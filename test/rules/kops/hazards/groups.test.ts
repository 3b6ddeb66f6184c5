import { expect, test } from "vitest";
import { parse } from "yaml";
import { diagnose } from "../../../../server/src/features/diagnostics";
import { open, ROOT } from "../../../support/fixture";
import { documents } from "../../../support/manifests";
import { cluster, edited, expectHazards, group, hazards, on } from "./support";

const withGroup = (groupSpec, clusterSpec = {}) => documents(cluster(clusterSpec), group(groupSpec));
const ubuntu = (release) => ({ image: `099720109477/ubuntu/images/hvm-ssd/ubuntu-${release}-amd64-server-20230112` });
const vpcCni = { ...on("1.27.1"), networkCIDR: "172.20.0.0/16", networking: { amazonvpc: {} } };

test.each([
  [ubuntu("focal-20.04"), {}, "1.34", "warning node-image image"],
  [ubuntu("focal-20.04"), {}, "1.33", []],
  [ubuntu("focal-20.04"), { containerd: { version: "1.7.28" } }, "1.34", []],
  [ubuntu("focal-20.04"), on("1.31.1"), "1.35", "info node-image image"],
  [ubuntu("focal-20.04"), on("1.31.1"), "1.36", "warning node-image image"],
  [ubuntu("jammy-22.04"), vpcCni, "1.28", "warning node-image image"],
  [ubuntu("jammy-22.04"), vpcCni, "1.29", []],
  [ubuntu("noble-24.04"), {}, "1.36", []],
  [
    { image: "137112412989/amzn2-ami-kernel-5.10-hvm-2.0.20240109.0-x86_64-gp2" },
    {},
    "1.36",
    "warning node-image image",
  ],
  [{ image: "136693071363/debian-10-amd64-20230601-1398" }, {}, "1.36", "warning node-image image"],
  [{ image: "ubuntu-os-cloud/ubuntu-2004-focal-v20221018" }, {}, "1.36", "warning node-image image"],
  [{ image: "Canonical:ubuntu-24_04-lts:server:24.04.202004" }, {}, "1.36", []],
  [{ image: "123456789012/acme-ubuntu-focal-20.04" }, {}, "1.36", []],
  [{ image: "ami-0123456789abcdef0" }, {}, "1.36", []],
])("the image %j with %j on kOps %s", (image, spec, kops, expected) => {
  expectHazards(withGroup(image, spec), expected, kops);
});

const mixed = (...instances) => ({ machineType: "m5.large", mixedInstancesPolicy: { instances } });
const tag = (name, value) => ({ cloudLabels: { [`k8s.io/cluster-autoscaler/node-template/${name}`]: value } });
const script = (size) => ({ additionalUserData: [{ name: "a.sh", content: "x".repeat(size) }] });
const enforce = (enforceNodeAllocatable, rest = {}) => ({ kubelet: { enforceNodeAllocatable, ...rest } });
const registryMirrors = { "docker.io": ["https://mirror.example.com"] };
const TAGS = "k8s.io/cluster-autoscaler/node-template";

test.each([
  [mixed("m6g.large", "m5.large", "a1.large"), "error mixed-architectures instances[0]"],
  [mixed("m5.large", "g4dn.xlarge", "m7i-flex.large", "c6a.large"), []],
  [tag("label/taint/dedicated", "batch:NoSchedule"), `warning autoscaler-label-tag ${TAGS}/label/taint/dedicated`],
  [tag("label/a/b/c", "x"), `warning autoscaler-label-tag ${TAGS}/label/a/b/c`],
  [tag("label/example.com/team", ""), []],
  [tag("taint/dedicated", "batch:NoSchedule"), []],
  [script(15_000), "warning user-data-size additionalUserData"],
  [script(2000), []],
  [enforce("pods,kube-reserved"), "error reserved-cgroup enforceNodeAllocatable"],
  [enforce("pods,kube-reserved", { kubeReservedCgroup: "/kube" }), []],
  [enforce("pods"), []],
  [{ containerd: { registryMirrors, configOverride: "version = 3" } }, "warning containerd-override registryMirrors"],
  [{ containerd: { registryMirrors } }, []],
])("a group with %j", (spec, expected) => {
  expectHazards(withGroup(spec), expected);
});

test("a cgroup may come from the cluster, in view or not", () => {
  const kubelet = { anonymousAuth: false, systemReservedCgroup: "/system.slice" };
  expectHazards(withGroup(enforce("system-reserved"), { kubelet }), []);
  expectHazards(group(enforce("system-reserved")), []);
});

const OLD_PLUGIN = 'plugins."io.containerd.grpc.v1.cri"';
const addition = (setting) => cluster({ containerd: { configAdditions: { [`${OLD_PLUGIN}.${setting}`]: "x" } } });

test.each([
  ["sandbox_image", 'plugins."io.containerd.cri.v1.images".pinned_images.sandbox'],
  ["registry.config_path", 'plugins."io.containerd.cri.v1.images".registry.config_path'],
  ["containerd.runtimes.a.runtime_type", 'plugins."io.containerd.cri.v1.runtime".containerd.runtimes.a.runtime_type'],
  ["containerd.runtimes.a.sandbox_mode", 'plugins."io.containerd.cri.v1.runtime".containerd.runtimes.a.sandboxer'],
  [
    'containerd.runtimes."a.b".sandbox_mode',
    'plugins."io.containerd.cri.v1.runtime".containerd.runtimes."a.b".sandboxer',
  ],
  // containerd's own migration makes a list of it, which configAdditions cannot hold. Version 3 still reads this name.
  ["cni.bin_dir", 'plugins."io.containerd.cri.v1.runtime".cni.bin_dir'],
])("moves containerd's %s to version 3", (setting, moved) => {
  const result = expectHazards(addition(setting), `warning containerd-config-version ${OLD_PLUGIN}.${setting}`, "1.36");
  expect(parse(result.fixed("Use the key of version 3")).spec.containerd.configAdditions).toEqual({ [moved]: "x" });
  expectHazards(addition(setting), [], "1.35");
});

test("leaves containerd's streaming settings where they are", () => {
  expectHazards(addition("stream_server_port"), [], "1.36");
});

const metadata = (httpTokens, httpPutResponseHopLimit?) => ({
  instanceMetadata: { httpTokens, httpPutResponseHopLimit },
});
const ownRoles = { iam: { useServiceAccountExternalPermissions: true } };

test.each([
  [{}, {}, "warning instance-role-lost kubernetesVersion"],
  [{}, { ...ownRoles, additionalPolicies: { node: "[]" } }, "warning instance-role-lost kubernetesVersion"],
  [{}, ownRoles, []],
  [metadata("required", 3), {}, []],
  [metadata("required", 1), {}, []],
  [metadata("optional"), {}, []],
])("the upgrade to Kubernetes 1.27 of a group with %j in %j", (spec, both, expected) => {
  const at = (version) => withGroup(spec, { ...both, ...on(version) });
  expectHazards(edited(at("1.26.1"), at("1.27.1")), expected);
});

test.each([
  [metadata("optional"), metadata("required"), "warning instance-role-lost httpTokens"],
  [metadata("required", 3), metadata("required", 1), "warning instance-role-lost httpPutResponseHopLimit"],
  [metadata("optional"), metadata("required", 2), []],
  [{}, metadata("required", 1), []],
  [{}, { role: "Bastion" }, "warning role-change role"],
  [{ role: "Master" }, { role: "ControlPlane" }, []],
])("a group's edit from %j to %j", (old, now, expected) => {
  expectHazards(edited(withGroup(old), withGroup(now)), expected);
});

const [a, b] = [group({}, "a"), group({}, "b")];

test.each([
  ["a rename", documents(cluster(), a), documents(cluster(), b), 'Revert name to "a"'],
  ["a rename without the cluster", a, b, 'Revert name to "a"'],
  ["a removal", documents(cluster(), a), cluster(), 'Restore group "a"'],
  ["a removal without the cluster", documents(a, b), a, 'Restore group "b"'],
])("reverts %s", (_name, old, now, title) => {
  const result = expectHazards(edited(old, now), "warning group-removed name");
  expect(result.message).toContain("kops delete instancegroup");
  expect(result.fixed(title)).toBe(old);
});

test.each([
  ["an added group", edited(documents(cluster(), a), documents(cluster(), a, b))],
  ["a group that moves to another file", `${edited(documents(cluster(), a), cluster())}#- a.yaml\n${a}`],
  [
    "a name that becomes a placeholder",
    edited(documents(cluster(), a), documents(cluster(), group({}, "{{ .name }}"))),
  ],
])("sees no removal in %s", (_name, fixture) => {
  expectHazards(fixture, []);
});

test.each([
  ["nests too deeply", `${a}x: ${"[".repeat(200)}\n`],
  ["has too many lines", a + "#\n".repeat(250_000)],
  ["has carriage returns alone", a.replaceAll("\n", "\r")],
])("a group is not gone from a file that %s, but is once the file is emptied", (_name, text) => {
  const { analysis } = open(`#- before a.yaml\n${a}#- a.yaml\n${a}${edited(cluster(), cluster())}`);
  const { workspace } = analysis;
  const removalsAfter = (text) => {
    workspace.setText(`${ROOT}/a.yaml`, text);
    const findings = [...workspace.current.files.values()].flatMap((file) => diagnose(analysis, file));
    return findings.filter(({ rule }) => rule.id === "kops/group-removed").length;
  };
  expect([text, "", text].map(removalsAfter)).toEqual([0, 1, 0]);
});

test("pairs a renamed group with the one that its file held", () => {
  const rest = `#- before a.yaml\n${a}#- before b.yaml\n${b}#- b.yaml\n${group({}, "c")}`;
  const { titles } = hazards(edited(cluster(), cluster()) + rest);
  expect(titles).toEqual(expect.arrayContaining(['Restore group "a"', 'Revert name to "b"']));
});

test("renames a runtime's setting that has already moved to the plugin of version 3", () => {
  const key = (name) => `plugins."io.containerd.cri.v1.runtime".containerd.runtimes.runc.${name}`;
  const withKey = (name) => cluster({ containerd: { configAdditions: { [key(name)]: "podsandbox" } } });
  const result = expectHazards(
    withKey("sandbox_mode"),
    `warning containerd-config-version ${key("sandbox_mode")}`,
    "1.36",
  );
  expect(result.fixed("Use the key of version 3")).toContain(key("sandboxer"));
  expectHazards(withKey("sandboxer"), [], "1.36");
});
