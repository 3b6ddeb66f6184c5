import { clusterApi, defineRule, placesIn, quote, type Rule } from "../../api";

const unsortedDomains = defineRule({
  id: "cluster-api/unsorted-failure-domains",
  severity: "error",
  summary: "The failure domains of a Docker cluster are not in the order of their names.",
  why: "The Docker provider's webhook refuses any other order.",
  link: "https://github.com/kubernetes-sigs/cluster-api/tree/main/test/infrastructure/docker",
  example: {
    kind: "DockerCluster",
    bad: "spec.failureDomains: [{name: b}, {name: a}]",
    good: "spec.failureDomains: [{name: a}, {name: b}]",
  },
  appliesTo: clusterApi("DockerCluster", "DockerClusterTemplate", "DevCluster", "DevClusterTemplate"),

  check(cluster, { report }) {
    // Older API versions hold a mapping, which is sorted on conversion.
    const names = placesIn(cluster, "DockerFailureDomain.name").filter(({ parent }) => typeof parent?.key === "number");
    for (const [index, at] of names.entries()) {
      const previous = names[index - 1]?.string;
      if (previous === undefined || at.string === undefined || previous <= at.string) continue;
      return report({
        at,
        message: `The Docker provider refuses failure domains that are not sorted by name. Move this one before ${quote(previous)}.`,
      });
    }
  },
});

export const dockerRules: readonly Rule[] = [unsortedDomains];
