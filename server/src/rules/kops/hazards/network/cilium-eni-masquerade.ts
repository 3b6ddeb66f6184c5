import { defineRule, kops, remove, unsafeFix } from "../../../api";

export const ciliumEniMasquerade = defineRule({
  id: "kops/cilium-eni-masquerade",
  severity: "error",
  summary: "Cilium's ENI mode is combined with disableMasquerade on kOps 1.26 to 1.35.",
  why: "These releases refuse the pair, with a message about a masquerade field that v1alpha2 does not have.",
  link: "https://github.com/kubernetes/kops/issues/18427",
  example: {
    versions: "kops=1.35",
    bad: "spec.networking.cilium: {ipam: eni, disableMasquerade: true}",
    good: "spec.networking.cilium.disableMasquerade: null",
  },
  watches: { kops: ["NetworkingSpec.cilium.disableMasquerade"] },
  appliesTo: kops("Cluster"),

  check(cluster, { report }) {
    const disabled = cluster.get("spec.networking.cilium.disableMasquerade");
    if (!disabled.boolean || cluster.get("spec.networking.cilium.ipam").string !== "eni") return;
    report({
      at: disabled,
      message: `kOps 1.26 to 1.35 refuse ${disabled.name}: true with ipam: eni. Remove it, or upgrade to kOps 1.36.`,
      releases: { since: "1.26", until: "1.35" },
      fixes: [unsafeFix(`Remove ${disabled.name}`, remove(disabled))],
    });
  },
});
