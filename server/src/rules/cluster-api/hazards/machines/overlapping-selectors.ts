import {
  areInOneCluster,
  clusterApi,
  defineRule,
  inOrder,
  requirementsOf,
  selects,
  set,
  unsafeFix,
} from "../../../api";
import { namesakesOf } from "./namesakes";
import { nameLabelOf, selectByName } from "./selector-name";

export const overlappingSelectors = defineRule({
  id: "cluster-api/overlapping-selectors",
  severity: "warning",
  summary: "A selector also matches the machines of another MachineDeployment or MachineSet.",
  why: "Owner references keep them apart only until a restore or a move drops those. Then each adopts the other's machines.",
  link: "https://github.com/kubernetes-sigs/cluster-api/issues/6283",
  example: {
    kind: "MachineDeployment",
    bad: "spec: {clusterName: main, selector: {matchLabels: {pool: a}}}\n---\nkind: MachineDeployment\nmetadata.name: other\nspec: {clusterName: main, template: {metadata: {labels: {pool: a}}}}",
    good: "spec: {selector: {matchLabels: {cluster.x-k8s.io/deployment-name: main}}, template: {metadata: {labels: {cluster.x-k8s.io/deployment-name: main}}}}",
  },
  appliesTo: clusterApi("MachineDeployment", "MachineSet"),

  check(owner, context) {
    const selector = owner.get("spec.selector");
    const requirements = requirementsOf(owner);
    const isUnique = ({ key }: { key: string }): boolean =>
      key === nameLabelOf(owner) || key === "machine-template-hash";
    // An empty selector is given the name label.
    if (!requirements?.length || requirements.some(isUnique)) return;
    const { report, workspace } = context;
    const matched = namesakesOf(workspace, owner)
      .candidatesFor(requirements)
      .filter(
        (pool) =>
          selects(requirements, pool) && pool.owner.name !== owner.name && /Deployment|Set/.test(pool.owner.kind),
      )
      .map((pool) => pool.owner);
    const other = inOrder(matched).find((candidate) => areInOneCluster(workspace, owner, candidate));
    if (!other) return;
    report({
      at: selector,
      message: `After a restore or a move this selector may adopt the machines of ${other.title}, which it also matches. Select on ${nameLabelOf(owner)} too.`,
      related: [{ at: other.get("spec.template"), message: "Their labels come from here." }],
      fixes: [
        unsafeFix(`Select on ${nameLabelOf(owner)}`, ...selectByName(owner)),
        ...(context.baseline ? [] : [unsafeFix("Empty the selector, so that it is filled in", set(selector, {}))]),
      ],
    });
  },
});
