import { defineRule } from "../../../api";
import { checkTable } from "../../../constraints/check-table";
import { BOOK } from "../../links";
import { admitted } from "../scope";

export const invalidTaint = defineRule({
  id: "cluster-api/invalid-taint",
  severity: "error",
  summary: "A Machine has a taint that it may not set.",
  why: "Kubernetes and Cluster API keep some taint keys for themselves, the control plane's taint is refused on workers, and a MachinePool takes no taints.",
  link: `${BOOK}/reference/api/reference`,
  example: {
    kind: "MachinePool",
    bad: "spec.template.spec.taints: [{key: gpu}]",
    good: "spec.template.spec.taints: null",
  },
  appliesTo: admitted(),
  check: checkTable("cluster-api/invalid-taint"),
});
