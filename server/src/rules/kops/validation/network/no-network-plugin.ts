import { defineRule, kops, NETWORK_PLUGINS, set, unsafeFix } from "../../../api";

export const noNetworkPlugin = defineRule({
  id: "kops/no-network-plugin",
  severity: "warning",
  summary: "No network plugin is selected.",
  why: "A key with no value is the same as no key, so cilium: selects nothing where cilium: {} selects Cilium. kOps accepts a cluster without a plugin, whose nodes then never become ready. To install a plugin yourself, select cni: {}.",
  link: "https://kops.sigs.k8s.io/networking/#supported-networking-options",
  example: { bad: "spec.etcdClusters: []", good: "spec.networking.cilium: {}" },
  appliesTo: kops("Cluster"),

  check(cluster, { report }) {
    const plugins = NETWORK_PLUGINS.map((plugin) => cluster.get(`spec.networking.${plugin}`));
    if (!plugins.every(({ isAbsent }) => isAbsent)) return;
    const bare = plugins.find(({ isWritten }) => isWritten);
    if (bare) {
      const message = `${bare.name} has no value, so kOps selects no network plugin. Write ${bare.name}: {}.`;
      return report({ at: bare, on: "key", message, fixes: [unsafeFix(`Write ${bare.name}: {}`, set(bare, {}))] });
    }
    const at = cluster.get("spec.networking");
    // A misspelt plugin has a finding of its own, and a Cluster without etcd is only an excerpt.
    if ((!cluster.respell && at.children.length > 0) || !cluster.get("spec.etcdClusters").isSet) return;
    report({
      at,
      message:
        "No network plugin is selected, so nodes never become ready. Select one, or cni: {} to install your own.",
      releases: { since: "1.26" },
    });
  },
});
