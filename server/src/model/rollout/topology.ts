import { counted, listed } from "../../base/wording";
import type { Data } from "../../syntax/data";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import { classOf } from "../../workspace/relations/relations";
import { type ClassPart, CONTROL_PLANE, writesOf } from "../cluster-api/patches";
import { canonical, keyOf, settingsOf } from "../diff/settings";
import { type Assessment, type Change, type Comparison, replacedBy, type Verdict } from "./changes";
import { partsPatchedBy, partsReading } from "./class-patches";
import { machinesCounted, underStrategy } from "./cluster-api";

/** The control plane, or the name of a group of workers. */
type ClusterPart = typeof CONTROL_PLANE | string;

const named = (list: Value, name: string | number | undefined): Value | undefined =>
  list.children.find((item) => item.child("name").text === name);

function holderOf(cluster: Manifest, part: ClusterPart): Value | undefined {
  if (part === CONTROL_PLANE) return cluster.get("spec.topology.controlPlane");
  return named(cluster.get("spec.topology.workers.machineDeployments"), part);
}

/** A variable as one part of a cluster gets it: its own override, the cluster's value, or the class's default. */
function variableFor(cluster: Manifest, part: ClusterPart, name: string, clusterClass: Manifest): Data | undefined {
  const lists = [holderOf(cluster, part)?.child("variables", "overrides"), cluster.get("spec.topology.variables")];
  const stated = lists.map((list) => list && named(list, name)).find(Boolean);
  if (stated) return stated.child("value").data;
  return named(clusterClass.get("spec.variables"), name)?.child("schema", "openAPIV3Schema", "default").data;
}

function judgeVariable(
  change: Change,
  parts: ClusterPart[],
  { manifest, baseline, view }: Comparison,
): Array<Verdict<ClusterPart>> {
  const clusterClass = classOf(view, manifest);
  const name = change.path[change.path.findLastIndex((step) => step === "variables" || step === "overrides") + 1];
  if (!clusterClass || !change.row || typeof name !== "string") return [{ change, effect: undefined, machines: [] }];
  const valuesFor = (part: ClusterPart): [old: Data | undefined, current: Data | undefined] => [
    variableFor(baseline, part, name, clusterClass),
    variableFor(manifest, part, name, clusterClass),
  ];
  const changed = parts.filter((part) => new Set(valuesFor(part).map(canonical)).size > 1);
  const machines = changed.filter((part) => {
    const classPart = part === CONTROL_PLANE ? part : (holderOf(manifest, part)?.child("class").text ?? "");
    return partsReading(clusterClass, name, ...valuesFor(part)).includes(classPart);
  });
  return changed.length === 0 ? [] : [{ change, effect: machines.length > 0 ? "replace" : undefined, machines }];
}

function describeParts(parts: ClusterPart[], baseline: Manifest): string {
  const replicasOf = (part: ClusterPart): number => holderOf(baseline, part)?.child("replicas").number ?? Number.NaN;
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

/** A Cluster that a class shapes. */
export function assessTopology(comparison: Comparison, changes: Change[]): Assessment | undefined {
  const { manifest, baseline } = comparison;
  if (!manifest.get("spec.topology").isSet || !baseline.get("spec.topology").isSet) return undefined;
  const groups = baseline
    .get("spec.topology.workers.machineDeployments")
    .children.flatMap((group) => group.child("name").text ?? []);
  const all = ([CONTROL_PLANE, ...groups] as ClusterPart[]).filter((part) => holderOf(manifest, part));
  const verdicts = changes
    .flatMap((change) => {
      const [, , section, , group] = change.path;
      const parts = all.filter((part) =>
        section === "controlPlane" ? part === CONTROL_PLANE : section !== "workers" || part === group,
      );
      const isVariable = change.row?.field.endsWith(".variables");
      return isVariable
        ? judgeVariable(change, parts, comparison)
        : [{ change, effect: change.row?.effect, machines: parts }];
    })
    .map((verdict): Verdict<ClusterPart> => {
      if (verdict.effect !== "replace") return verdict;
      const machines = verdict.machines.filter(
        (part) => underStrategy("replace", holderOf(manifest, part) ?? manifest.root) === "replace",
      );
      return { ...verdict, machines, effect: machines.length > 0 ? "replace" : "new-machines" };
    });
  return { verdicts, replaced: describeParts(replacedBy(verdicts), baseline) };
}

function partsOfPatch({ path }: Change, { manifest, baseline }: Comparison): ClassPart[] {
  const [old, current] = [baseline, manifest].map((version) => {
    const find = (depth: number): Value | undefined => settingsOf(version).get(keyOf(path.slice(0, depth)))?.at;
    const [group, definition] = [find(3), path[3] === "definitions" ? find(5) : undefined];
    const patches = writesOf(version).filter(
      (write) =>
        write.group.key === group?.key &&
        (path[3] !== "definitions" ||
          (write.at.path[4] === definition?.key && (path[5] !== "jsonPatches" || write.at.key === path[6]))),
    );
    const versions = group?.child("definitions").children.map((own) => own.child("selector", "apiVersion").text);
    return { parts: patches.flatMap(partsPatchedBy), versions: versions && [...new Set(versions)].join() };
  });
  // A patch that moved to another API version is spelled differently, and may well mean the same.
  const isRespelled = old?.versions && current?.versions && old.versions !== current.versions;
  return isRespelled ? [] : [...(old?.parts ?? []), ...(current?.parts ?? [])];
}

/** An edit to a class reaches every Cluster that uses it. */
export function assessClass(comparison: Comparison, changes: Change[]): Assessment {
  const verdicts = changes
    .filter(({ path }) => path.at(-2) !== "templateRef" || path.at(-1) !== "apiVersion")
    .map((change): Verdict<ClassPart> => {
      const [, section, , workerClass] = change.path;
      const effect = change.row?.effect;
      if (section !== "patches")
        return { change, effect, machines: [section === "workers" ? String(workerClass) : CONTROL_PLANE] };
      const machines = partsOfPatch(change, comparison);
      return { change, effect: effect === "replace" && machines.length === 0 ? undefined : effect, machines };
    });
  const parts = replacedBy(verdicts);
  const workers = parts.filter((part) => part !== CONTROL_PLANE);
  const words = [
    ...(parts.includes(CONTROL_PLANE) ? ["the control-plane machines"] : []),
    ...(workers.length > 0 ? [`the ${listed(workers, "and")} workers`] : []),
  ];
  return { verdicts, replaced: `${listed(words, "and")} in every cluster of this class` };
}
