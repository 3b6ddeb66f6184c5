import { defineExpansionRule } from "../api";

export const failed = defineExpansionRule({
  id: "expansion/failed",
  severity: "error",
  summary: "An overlay, chart, template or class does not expand.",
  why: "The tool that makes the objects stops here too, so nothing is applied. The finding is at the cause.",
  link: "https://kubectl.docs.kubernetes.io/references/kustomize/kustomization/",
  example: {
    verbatim: true,
    file: "kustomization.yaml",
    beside: {
      "group.yaml":
        "apiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata:\n  name: nodes\nspec:\n  role: Node\n  maxSize: 3\n",
    },
    bad: "resources: [group.yaml, gropus.yaml]\n",
    good: "resources: [group.yaml]\n",
  },
});
