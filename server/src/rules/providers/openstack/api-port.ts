import { defineRule, ofProject, type Value } from "../../api";

const OPEN_PORT = 6443;

/** A rule without ports opens them all. */
function mayOpen(rule: Value, port: number): boolean {
  const low = rule.get("portRangeMin").or(0);
  const high = rule.get("portRangeMax").or(low || 65535);
  if (low === undefined || high === undefined) return true;
  return rule.get("direction").string !== "egress" && low <= port && port <= high;
}

export const apiPort = defineRule({
  id: "openstack/api-port-closed",
  severity: "warning",
  summary: "The API is on a port that the managed security groups do not open.",
  why: "The provider opens only 6443, and its load balancer forwards to the port that it listens on.",
  link: "https://cluster-api-openstack.sigs.k8s.io/clusteropenstack/configuration",
  example: {
    kind: "OpenStackCluster",
    bad: "spec: {apiServerPort: 8443, managedSecurityGroups: {allowAllInClusterTraffic: false}}",
    good: "spec.managedSecurityGroups.controlPlaneNodesSecurityGroupRules: [{name: api, direction: ingress, protocol: tcp, portRangeMin: 8443, portRangeMax: 8443}]",
  },
  appliesTo: ofProject("openstack")("OpenStackCluster"),

  check(cluster, { report }) {
    const [at, groups] = [cluster.get("spec.apiServerPort"), cluster.get("spec.managedSecurityGroups")];
    const port = at.number;
    if (!port || port === OPEN_PORT || !groups.isSet || !cluster.get("spec.controlPlaneEndpoint.host").isAbsent) return;
    if (cluster.get("spec.disablePortSecurity").or(false) !== false) return;
    const extra = cluster.root.all("spec.apiServerLoadBalancer.additionalPorts[]");
    if (!extra.complete || extra.values.some(({ number }) => number === port)) return;
    const lists = ["allNodes", "controlPlaneNodes"].map((nodes) => groups.all(`${nodes}SecurityGroupRules[]`));
    if (lists.some(({ values, complete }) => !complete || values.some((rule) => mayOpen(rule, port)))) return;
    report({
      at,
      message: `The API will be out of reach: the managed security groups open ${OPEN_PORT}, not ${port}. Open it under controlPlaneNodesSecurityGroupRules, unless a group of the machines' own does.`,
    });
  },
});
