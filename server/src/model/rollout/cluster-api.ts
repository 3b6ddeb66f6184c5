import { counted } from "../../base/wording";
import type { Value } from "../../syntax/value";
import { usersOf } from "../../workspace/relations/relations";
import type { Assessment, Change, Comparison } from "./changes";
import type { Effect } from "./table";

/** "3 machines", or "its machines" where an autoscaler or a template decides. */
export const machinesCounted = (replicas: number | undefined, noun: string, owner = "its"): string =>
  replicas === undefined ? `${owner} ${noun}s` : counted(replicas, noun);

/** With OnDelete, old machines stay until someone deletes them. */
export const underStrategy = (effect: Effect | undefined, holder: Value): Effect | undefined =>
  effect === "replace" && holder.get("rollout.strategy.type").string === "OnDelete" ? "new-machines" : effect;

/** A control plane, MachineDeployment or MachineSet. */
export function assessMachineOwner({ manifest, baseline }: Comparison, changes: Change[]): Assessment {
  const verdicts = changes.map((change) => ({
    change,
    effect: underStrategy(change.row?.effect, manifest.get("spec")),
    machines: [],
  }));
  const replicas = baseline.get("spec.replicas");
  const isControlPlane = manifest.kind === "KubeadmControlPlane";
  return {
    verdicts,
    replaced: isControlPlane
      ? machinesCounted(replicas.or(1), "control-plane machine")
      : machinesCounted(replicas.number, "machine"),
  };
}

/** A MachineDeployment does not notice an edit to its bootstrap template, but a class does. */
export function assessBootstrapTemplate({ manifest, view }: Comparison, changes: Change[]): Assessment | undefined {
  const users = usersOf(view, manifest).map(({ kind }) => kind);
  const isInClass = users.includes("ClusterClass");
  if (!isInClass && !users.includes("MachineDeployment") && !users.includes("MachineSet")) return undefined;
  return {
    verdicts: changes.map((change) => ({
      change,
      effect: change.row && isInClass ? "replace" : change.row?.effect,
      machines: [],
    })),
    replaced: "the workers that use it in every cluster of its class",
  };
}
