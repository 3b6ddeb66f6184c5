import { defineRule } from "../../api";
import { checkTable } from "../../constraints/check-table";

const WIDEST_SPREAD = 100;

export const machinePool = defineRule({
  id: "aws/machine-pool",
  severity: "error",
  summary: "The AWS provider refuses an Auto Scaling pool, or a lifecycle hook.",
  why: "The provider's webhook checks more than its schema states.",
  link: "https://cluster-api-aws.sigs.k8s.io/topics/machinepools",
  example: { kind: "AWSMachinePool", bad: "spec.defaultCoolDown: -5m", good: "spec.defaultCoolDown: 5m" },
  checks: {
    "healthy-range-too-wide": {
      kind: "AWSMachinePool",
      bad: "spec.refreshPreferences: {minHealthyPercentage: 50, maxHealthyPercentage: 200}",
      good: "spec.refreshPreferences.maxHealthyPercentage: 150",
    },
  },
  appliesTo: ({ kind }) => kind === "AWSMachinePool" || kind === "AWSManagedMachinePool",

  check: checkTable("aws/machine-pool", (pool, { report }) => {
    const most = pool.get("spec.refreshPreferences.maxHealthyPercentage");
    const least = most.sibling("minHealthyPercentage").number;
    if (least === undefined || most.number === undefined || most.number - least <= WIDEST_SPREAD) return;
    report({
      at: most,
      check: "healthy-range-too-wide",
      message: `The AWS provider refuses this: ${most.name} may be at most ${WIDEST_SPREAD} above minHealthyPercentage. Use ${least + WIDEST_SPREAD} or less.`,
    });
  }),
});
