import {
  aboutChange,
  clusterApi,
  defineRule,
  describeChange,
  differs,
  foreignNamespacesIn,
  isV1beta1,
  remove,
  unsafeFix,
  v1beta2Moves,
} from "../../../api";
import { bookSource } from "../../links";

const SINCE_V1BETA2 = { since: "1.11" };

const INSTEAD: Record<string, string> = {
  networking: " The Cluster's clusterNetwork decides.",
  kubernetesVersion: " The version of the control plane or machine decides.",
  clusterName: " The Cluster's name decides.",
};

export const droppedField = defineRule({
  id: "cluster-api/dropped-field",
  severity: "info",
  summary: "A v1beta1 field is admitted, and then dropped.",
  why: "Objects are stored as v1beta2, which has no place for it. Setting or editing it does nothing.",
  link: bookSource("reference/versions"),
  example: {
    kind: "Machine cluster.x-k8s.io/v1beta1",
    bad: "metadata.namespace: near\nspec.infrastructureRef.namespace: far",
    good: "spec.infrastructureRef: null",
  },
  appliesTo: (manifest) => clusterApi()(manifest) && isV1beta1(manifest),

  check(manifest, context) {
    const { report } = context;
    for (const { from, transform } of v1beta2Moves(manifest.kind)) {
      if (transform !== "remove" || /\.(?:apiVersion|kind)$/.test(from)) continue;
      for (const now of manifest.root.each(from).filter(({ text, children }) => text || children.length > 0)) {
        const { baseline } = context;
        const old = baseline && isV1beta1(baseline) ? baseline.get(now.path) : undefined;
        const instead = INSTEAD[now.name] ?? "";
        const removal = unsafeFix(`Remove ${now.name}`, remove(now));
        if (old && differs({ now, old })) {
          const message = `${describeChange({ now, old })}, but the field is dropped on the way in, so the edit does nothing.${instead}`;
          report({ ...aboutChange({ now, old }), severity: "warning", message, releases: SINCE_V1BETA2 });
        } else {
          const message = `${now.name} is dropped on the way in, and does nothing.${instead}`;
          report({ at: now, on: "key", message, releases: SINCE_V1BETA2, tags: ["unnecessary"], fixes: [removal] });
        }
      }
    }
    for (const at of foreignNamespacesIn(manifest)) {
      const message =
        "A reference's namespace is dropped on the way in, so the target is looked for in this object's own namespace.";
      report({
        at,
        severity: "warning",
        message,
        releases: SINCE_V1BETA2,
        fixes: [unsafeFix("Remove namespace", remove(at))],
      });
    }
  },
});
