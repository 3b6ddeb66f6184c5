import { defineRule, kops } from "../../../api";
import { checkTable } from "../../../constraints/check-table";

export const wrongCloud = defineRule({
  id: "kops/wrong-cloud",
  severity: "error",
  summary: "A setting belongs to another cloud.",
  why: "kOps refuses most settings of one cloud in a cluster on another, even where they are switched off.",
  link: "https://kops.sigs.k8s.io/cluster_spec/#cloudconfig",
  example: {
    bad: "spec: {cloudProvider: gce, nodeTerminationHandler: {enabled: false}}",
    good: "spec.nodeTerminationHandler: null",
  },
  appliesTo: kops("Cluster", "InstanceGroup"),
  check: checkTable("kops/wrong-cloud"),
});
