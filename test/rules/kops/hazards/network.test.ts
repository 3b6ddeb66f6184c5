import { expect, test } from "vitest";
import { parse } from "yaml";
import { documents } from "../../../support/manifests";
import { cluster, clusterEdit, edited, expectHazards, group, on } from "./support";

const plugin = (name, options = {}, kubeProxy?) => ({ networking: { [name]: options }, kubeProxy });
const noProxy = { enabled: false };
const balancer = (loadBalancer) => ({ api: { loadBalancer } });
const subnet = (fields) => ({
  subnets: [{ name: "a", zone: "eu-west-1a", type: "Private", cidr: "172.20.32.0/19", ...fields }],
});
const publicSubnet = subnet({ type: "Public" });

test.each([
  [plugin("calico"), plugin("cilium"), "cni-change cilium", "from calico to cilium"],
  [plugin("canal"), plugin("cni"), "cni-change cni", "from canal to cni"],
  [plugin("kubenet"), plugin("cilium", { enableNodePort: true }, noProxy), "kube-proxy-change enabled", "same edit"],
  [plugin("cilium", { enableNodePort: true }, noProxy), plugin("cilium"), "kube-proxy-change enableNodePort", "true"],
  [plugin("calico"), plugin("calico", { bpfEnabled: true }, noProxy), "kube-proxy-change bpfEnabled", "from unset"],
  [plugin("calico", { bpfEnabled: true }), plugin("calico"), "kube-proxy-change bpfEnabled", "from true"],
  [balancer({ type: "Public" }), balancer({ type: "Internal" }), "load-balancer-change type", "Public to Internal"],
  [balancer({}), balancer({ class: "Network" }), "load-balancer-change class", "Classic to Network"],
  [{}, { nonMasqueradeCIDR: "10.0.0.0/10" }, "address-range-change nonMasqueradeCIDR", "from 100.64.0.0/10"],
  [{}, { podCIDR: "100.112.0.0/12" }, "address-range-change podCIDR", "from 100.96.0.0/11"],
  [{}, { serviceClusterIPRange: "10.0.0.0/16" }, "address-range-change serviceClusterIPRange", "from 100.64.0.0/13"],
  [{}, { networkCIDR: "10.0.0.0/16" }, "network-cidr-change networkCIDR", "from 172.20.0.0/16"],
  [{}, subnet({ cidr: "172.20.64.0/19" }), "subnet-change cidr", 'from "172.20.32.0/19"'],
  [{}, subnet({ name: "b" }), "subnet-change name", '"a" is renamed'],
])("warns of the edit from %j to %j", (old, now, finding, words) => {
  expect(expectHazards(clusterEdit(old, now), `warning ${finding}`).message).toContain(words);
});

test.each([
  [plugin("kubenet"), plugin("calico")],
  [plugin("external"), plugin("cni")],
  [plugin("calico"), plugin("calico", { mtu: 8912, bpfEnabled: false })],
  [plugin("cilium"), plugin("cilium", { enableNodePort: true }, noProxy)],
  [plugin("calico"), { networking: "{{ .networking }}" }],
  [balancer({}), balancer({ type: "Public", class: "Classic", crossZoneLoadBalancing: true })],
  [balancer({ type: "Public" }), balancer({ type: "{{ .type }}" })],
  [{}, { nonMasqueradeCIDR: "100.64.0.0/10", serviceClusterIPRange: "100.64.0.0/13", networkCIDR: "172.20.0.0/16" }],
  [
    { networkID: "vpc-1", networkCIDR: "10.0.0.0/16" },
    { networkID: "vpc-1", networkCIDR: "10.1.0.0/16" },
  ],
  [subnet({ id: "subnet-1" }), subnet({ id: "subnet-1", cidr: "172.20.64.0/19" })],
  [{}, { subnets: [...subnet({}).subnets, ...subnet({ name: "b", cidr: "172.20.64.0/19" }).subnets] }],
])("is silent for the edit from %j to %j", (old, now) => {
  expectHazards(clusterEdit(old, now), []);
});

test("reverts a swap to the old plugin with its options", () => {
  const result = expectHazards(
    clusterEdit(plugin("calico", { mtu: 1400 }), plugin("cilium")),
    "warning cni-change cilium",
  );
  expect(result.fixed("Revert to calico")).toBe(cluster(plugin("calico", { mtu: 1400 })));
});

test("keeps kube-proxy for the step that installs Cilium", () => {
  const fixture = clusterEdit(plugin("kubenet"), plugin("cilium", { enableNodePort: true }, noProxy));
  const result = expectHazards(fixture, "warning kube-proxy-change enabled");
  expect(result.fixed("Keep kube-proxy for this step")).toBe(cluster(plugin("cilium", { enableNodePort: false })));
});

test("turns a changed range into a new subnet", () => {
  const result = expectHazards(clusterEdit({}, subnet({ cidr: "172.20.64.0/19" })), "warning subnet-change cidr");
  expect(parse(result.fixed('Add the range as a new subnet "a-2"')).spec.subnets).toMatchObject([
    { name: "a", cidr: "172.20.32.0/19" },
    { name: "a-2", cidr: "172.20.64.0/19", type: "Private" },
  ]);
});

test("reverts a subnet's name in the groups too", () => {
  const old = documents(cluster(), group());
  const now = documents(cluster(subnet({ name: "b" })), group({ subnets: ["b"] }));
  expect(expectHazards(edited(old, now), "warning subnet-change name").fixed('Revert the name to "a"')).toBe(old);
});

const custom = { nonMasqueradeCIDR: "10.100.0.0/16" };
const pinned = { serviceClusterIPRange: "10.100.0.0/19" };

test("pins the Service range that kOps 1.28 would move", () => {
  const upgrade = expectHazards(
    clusterEdit(on("1.27.1"), on("1.28.1"), custom),
    "warning address-range-change nonMasqueradeCIDR",
  );
  expect(parse(upgrade.fixed("Pin serviceClusterIPRange to 10.100.0.0/19")).spec).toMatchObject(pinned);
  expectHazards(cluster({ ...custom, ...on("1.27.1") }), "info derived-service-range nonMasqueradeCIDR", "1.27");
  expectHazards(cluster({ ...custom, ...on("1.27.1") }), "warning derived-service-range nonMasqueradeCIDR", "1.28");
  expectHazards(clusterEdit({}, pinned, { ...custom, ...on("1.27.1") }), [], "1.28");
  expectHazards(clusterEdit(on("1.28.1"), on("1.29.1"), custom), []);
});

test.each([
  ["Private subnets", cluster(plugin("kubenet")), "warning kubenet-routes kubenet"],
  [
    "many nodes",
    documents(cluster({ ...plugin("kubenet"), ...publicSubnet }), group({ maxSize: 60 })),
    "warning kubenet-routes kubenet",
  ],
  ["few nodes", documents(cluster({ ...plugin("kubenet"), ...publicSubnet }), group({ maxSize: 20 })), []],
  ["GCE", cluster({ ...plugin("kubenet"), cloudProvider: "gce" }), []],
])("kubenet with %s", (_name, fixture, expected) => {
  expectHazards(fixture, expected);
});

test.each([
  ["1.35", "error cilium-eni-masquerade disableMasquerade"],
  ["1.36", []],
])("Cilium's ENI mode without masquerading on kOps %s", (kops, expected) => {
  expectHazards(cluster(plugin("cilium", { ipam: "eni", disableMasquerade: true })), expected, kops);
});

test.each([
  ["1.17", "error subnet-host-bits cidr"],
  ["1.18", []],
])("host bits on kOps %s", (kops, expected) => {
  expectHazards(cluster({ ...on("1.17.1"), ...subnet({ cidr: "172.20.33.0/19" }) }), expected, kops);
});

test.each([
  [on("1.27.1"), "warning gossip-removed type"],
  [on("1.36.1"), "info gossip-removed type"],
])("leaving gossip on %j", (version, expected) => {
  const fixture = clusterEdit({}, { topology: { dns: { type: "None" } } }, version);
  expectHazards(fixture.replaceAll("example.com", "k8s.local"), expected);
  expectHazards(fixture, []);
});

test.each([
  [publicSubnet, "warning no-public-ip associatePublicIp"],
  [{}, []],
  [subnet({ type: "Public", id: "subnet-1" }), []],
  [{ ...publicSubnet, egressProxy: { httpProxy: { host: "proxy" } } }, []],
])("no public address with %j", (spec, expected) => {
  expectHazards(documents(cluster(spec), group({ associatePublicIp: false })), expected);
});

test.each([
  [{ sshAccess: ["10.0.0.0/8"] }, { sshAccess: ["10.0.0.0/8", "0.0.0.0/0"] }, "info access-opened sshAccess[1]"],
  [{}, { nodePortAccess: ["::/0"] }, "info access-opened nodePortAccess[0]"],
  [{ sshAccess: ["0.0.0.0/0"] }, { sshAccess: ["0.0.0.0/0", "::/0"] }, []],
  [{ sshAccess: ["{{ .office }}"] }, { sshAccess: ["0.0.0.0/0"] }, []],
])("access from %j to %j", (old, now, expected) => {
  expectHazards(clusterEdit(old, now), expected);
});
