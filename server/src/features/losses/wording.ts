import { counted, listedBriefly, quote } from "../../base/wording";
import type { Loss } from "../../expand/losses";
import { spelt } from "../../expand/losses/identity";
import { canBePruned, isSparedFromPruning, ownerRoleOf, statedSizeOf } from "../../model/machine-owners";
import type { Manifest } from "../../workspace/index/manifest";

const MOST_NAMED = 2;

export const ruleIdOf = (old: Manifest): string =>
  canBePruned(old) ? "cluster-api/object-removed" : `kops/${old.kind === "Cluster" ? "cluster" : "group"}-removed`;

/** A branch on an unknown leaves several marks in a row, and the reader needs one. */
const quoted = (name?: string): string => quote(spelt(name).replaceAll(/…+/g, "…"));

export const titleOf = ({ kind, name }: Manifest): string => `${kind} ${quoted(name)}`;

/** Completes a sentence that starts with the object's name. */
export function describeFate({ old, successor, isDropped }: Loss): string {
  if (!successor) return isDropped ? "is no longer among the resources" : "is removed";
  if (spelt(old.name) !== spelt(successor.name)) return `becomes ${quoted(successor.name)}`;
  const describe = ({ namespace }: Manifest): string =>
    namespace ? `namespace ${quoted(namespace)}` : "the default namespace";
  return `moves from ${describe(old)} to ${describe(successor)}`;
}

/** Completes a sentence that starts with "pruning". Undefined for an object that no tool prunes. */
export function describeDamage(old: Manifest): string | undefined {
  if (!canBePruned(old) || isSparedFromPruning(old)) return undefined;
  const size = statedSizeOf(old);
  const machines = size === undefined ? "all its machines" : `its ${counted(size, "machine")}`;
  return {
    cluster: "deletes the cluster with all its machines",
    infrastructure: "deletes the cluster's network and load balancer",
    "control plane": `deletes the control plane with ${machines} and the cluster's data`,
    pool: `deletes the pool with ${machines} at once`,
  }[ownerRoleOf(old) ?? "pool"];
}

function describeEffect({ old, successor }: Loss): string {
  if (!canBePruned(old)) {
    return successor
      ? "kOps builds a second, empty cluster while the old one keeps running"
      : `It keeps running with no manifest until you run kops delete ${old.kind.toLowerCase()}`;
  }
  const damage = describeDamage(old);
  return damage ? `Pruning ${damage}` : "A second one is built beside the old one";
}

function describeRemedy({ old, successor }: Loss): string {
  if (!successor) return "Put it back";
  if (ownerRoleOf(old) === "pool") return "Keep both until the new one is ready";
  return spelt(old.name) === spelt(successor.name) ? "Keep the namespace" : "Keep the name";
}

/** For losses with one cause. `comment` is spelt out where no file is left to offer it as a quick fix. */
export function messageOf(first: Loss, all: Loss[], comment?: string): string {
  const others = [...new Set(all.map(({ old }) => quoted(old.name)))].slice(1);
  const likewise = others.length > 0 ? ` (likewise ${listedBriefly(others, MOST_NAMED)})` : "";
  const consent = comment ? `add "${comment}" to .cluster-yaml.yaml` : "acknowledge the change";
  return `${describeEffect(first)}: ${titleOf(first.old)} ${describeFate(first)}${likewise}. ${describeRemedy(first)}, or ${consent} if you mean it.`;
}
