import { defineRule, kops, quote, type Value } from "../../../api";

/** What etcd's own clients and peers use on a control plane node. */
const TAKEN = ["2380", "2381", "3996", "3997", "4001", "4002"];

function addressesOf(etcd: Value): Value[] {
  const variables = etcd.get("manager.env").children;
  const listed = variables.filter((variable) => variable.get("name").string === "ETCD_LISTEN_METRICS_URLS");
  return [...etcd.get("manager.listenMetricsURLs").children, ...listed.map((variable) => variable.get("value"))];
}

export const etcdMetricsPort = defineRule({
  id: "kops/etcd-metrics-port",
  severity: "error",
  summary: "An etcd cluster serves its metrics on a port that is in use.",
  why: "All etcd clusters run on the host network of the same nodes. The one that comes second cannot bind the port, and exits.",
  link: "https://kops.sigs.k8s.io/cluster_spec/#etcd-metrics",
  example: {
    bad: "spec.etcdClusters: [{name: main, manager: {listenMetricsURLs: ['http://0.0.0.0:8081']}}, {name: events, manager: {listenMetricsURLs: ['http://0.0.0.0:8081']}}]",
    good: "spec.etcdClusters[1].manager.listenMetricsURLs: ['http://0.0.0.0:8082']",
  },
  appliesTo: kops("Cluster"),

  check(cluster, { report }) {
    const users = new Map<string, Value>();
    for (const etcd of cluster.get("spec.etcdClusters").children) {
      for (const at of addressesOf(etcd)) {
        const port = at.isConditional ? undefined : /:(\d+)\/?$/.exec(at.string ?? "")?.[1];
        if (!port) continue;
        const first = users.get(port) ?? etcd;
        users.set(port, first);
        if (first === etcd && !TAKEN.includes(port)) continue;
        const user = first === etcd ? "etcd itself" : `the etcd cluster ${quote(first.get("name").string)}`;
        report({
          at,
          message: `etcd does not start: port ${port} is used by ${user} on the same nodes. Choose another.`,
        });
      }
    }
  },
});
