import { counted, listed } from "../../base/wording";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import { type Assessment, type Change, type Comparison, replacedBy, type Verdict } from "./changes";
import { machinesCounted, underStrategy } from "./cluster-api";
import type { Effect } from "./table";

export const CONTROL_PLANE = Symbol("control plane");

/** The control plane, or the name of a group or class of workers. */
export type TopologyPart = typeof CONTROL_PLANE | string;

function holderOf(cluster: Manifest, part: TopologyPart): Value | undefined {
  if (part === CONTROL_PLANE) return cluster.get("spec.topology.controlPlane");
  return cluster
    .get("spec.topology.workers.machineDeployments")
    .children.find((item) => item.child("name").text === part);
}

/** The machines of some parts of a Cluster, by the sizes that it states. */
export function describeParts(parts: TopologyPart[], cluster: Manifest): string {
  const replicasOf = (part: TopologyPart): number => holderOf(cluster, part)?.child("replicas").number ?? Number.NaN;
  const known = (count: number): number | undefined => (Number.isNaN(count) ? undefined : count);
  const groups = parts.filter((part) => part !== CONTROL_PLANE);
  const workers = machinesCounted(known(groups.reduce((sum, group) => sum + replicasOf(group), 0)), "worker", "the");
  const words = [
    ...(parts.includes(CONTROL_PLANE)
      ? [machinesCounted(known(replicasOf(CONTROL_PLANE)), "control-plane machine", "the")]
      : []),
    ...(groups.length > 0 ? [`${workers} in ${counted(groups.length, "group")}`] : []),
  ];
  return listed(words, "and");
}

export function describeClassParts(parts: TopologyPart[]): string {
  const workers = parts.filter((part) => part !== CONTROL_PLANE);
  const words = [
    ...(parts.includes(CONTROL_PLANE) ? ["the control-plane machines"] : []),
    ...(workers.length > 0 ? [`the ${listed(workers, "and")} workers`] : []),
  ];
  return `${listed(words, "and")} in every cluster of this class`;
}

/** What a change does to some parts of a Cluster, each of which has its own strategy. */
export function verdictFor(
  cluster: Manifest,
  change: Change,
  effect: Effect | undefined,
  parts: TopologyPart[],
): Verdict<TopologyPart> {
  if (effect !== "replace") return { change, effect, machines: parts };
  const machines = parts.filter((part) => underStrategy(effect, holderOf(cluster, part) ?? cluster.root) === effect);
  return { change, machines, effect: machines.length > 0 ? effect : "new-machines" };
}

/**
 * Judges the fields of a topology that reach machines directly. Variables act through patches, and are judged once the
 * class is applied.
 */
export function assessTopology(
  { manifest, baseline }: Comparison,
  changes: Change[],
): Assessment<TopologyPart> | undefined {
  if (!manifest.get("spec.topology").isSet || !baseline.get("spec.topology").isSet) return undefined;
  const groups = baseline
    .get("spec.topology.workers.machineDeployments")
    .children.flatMap((group) => group.child("name").text ?? []);
  const all = ([CONTROL_PLANE, ...groups] as TopologyPart[]).filter((part) => holderOf(manifest, part));
  const verdicts = changes.map((change) => {
    const [, , section, , group] = change.path;
    const parts = all.filter((part) =>
      section === "controlPlane" ? part === CONTROL_PLANE : section !== "workers" || part === group,
    );
    return verdictFor(manifest, change, change.row?.effect, parts);
  });
  return { verdicts, replaced: describeParts(replacedBy(verdicts), baseline) };
}

/** The settings of a class that reach every Cluster as they are. */
export function assessClass(_comparison: Comparison, changes: Change[]): Assessment<TopologyPart> {
  const verdicts = changes
    .filter(({ path }) => path.at(-2) !== "templateRef" || path.at(-1) !== "apiVersion")
    .map((change): Verdict<TopologyPart> => {
      const [, section, , workerClass] = change.path;
      const part = section === "workers" ? String(workerClass) : CONTROL_PLANE;
      return { change, effect: change.row?.effect, machines: [part] };
    });
  return { verdicts, replaced: describeClassParts(replacedBy(verdicts)) };
}
