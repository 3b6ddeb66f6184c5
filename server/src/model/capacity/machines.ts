// How many machines a group has and how large they are, for kOps and Cluster API alike.

import { GIB, MIB, quantityOf } from "../../base/amounts";
import { memoizeOn } from "../../base/memoize";
import { type MachineType, machineType } from "../../catalog/clouds";
import { own, table } from "../../catalog/data";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import type { View } from "../../workspace/index/view";
import { allMembersOf } from "../../workspace/relations/membership";
import { follow } from "../../workspace/relations/relations";
import { machineTypesIn } from "../clouds/fields";
import { cloudFor } from "../clouds/placement";
import { groupsIn, POOL_KINDS, sizeOf } from "../cluster-api/autoscaler";
import { infrastructureRefsOf } from "../cluster-api/fields";
import { controlPlaneOf, poolOf } from "../cluster-api/pools";
import { specOf } from "../cluster-api/spec";
import { roleOf, sizesOf } from "../kops/effective";
import { unconditional } from "../values";

/** Where a provider's kind states sizes and addresses. Paths start at the spec, and serve its template too. */
interface KindFields {
  /** Their product is the number of CPUs. */
  cpus?: string[];
  /** The provider raises a lower number to this. */
  leastCpus?: number;
  memoryMiB?: string;
  /** A quantity. */
  memory?: string;
  /** Addresses on the machines' network, or that machines must reach. */
  addresses?: string[];
  /** References to address pools. */
  pools?: string;
  /** What all machines take their addresses from. `chosenBy` is a machine's way out. */
  subnets?: { at: string; ranges: string; chosenBy: string; unless?: string };
  /** Ranges that the provider asks the cloud for. */
  created?: { cloud: string; ranges: string[]; unless?: string };
}

export const fieldsOfKind = ({ kind }: { kind: string }): KindFields =>
  own(table<Record<string, KindFields>>("capacity/kinds"), kind.replace(/(?<=Machine)Template$/, "")) ?? {};

export interface Machine {
  /** For messages. */
  name: string;
  cpus?: number;
  /** In bytes. */
  memory?: number;
  /** Of the disk that the kubelet keeps its files on, in bytes. */
  disk?: number;
  diskAt?: Value;
  cpusAt: Value;
  memoryAt: Value;
  type?: MachineType;
}

function statedMachine(manifest: Manifest): Machine[] {
  const { cpus, leastCpus = 0, memoryMiB, memory = "" } = fieldsOfKind(manifest);
  if (!cpus) return [];
  const spec = specOf(manifest);
  const factors = cpus.map((path) => spec.get(path));
  const product = factors.reduce((total, { number = 0 }) => total * number, 1);
  const memoryAt = spec.get(memoryMiB ?? memory);
  const bytes = memoryMiB ? (memoryAt.number ?? 0) * MIB : quantityOf(String(memoryAt.scalar));
  const count = product > 0 ? Math.max(product, leastCpus) : undefined;
  return [{ name: manifest.title, cpus: count, memory: bytes || undefined, cpusAt: factors.at(-1) ?? spec, memoryAt }];
}

/** Known only for a kOps group that states its size, and has no way to give the kubelet another disk. */
const rootDiskOf = memoizeOn((manifest: Manifest): Pick<Machine, "disk" | "diskAt"> => {
  const diskAt = manifest.get("spec.rootVolumeSize");
  const hasNoOther = ["volumeMounts", "additionalUserData", "hooks"].every((key) => diskAt.sibling(key).isAbsent);
  return diskAt.number && hasNoOther ? { disk: diskAt.number * GIB, diskAt } : {};
});

const namedTypesOf = memoizeOn((manifest: Manifest): Value[] => {
  const types = unconditional(machineTypesIn(manifest)).filter(({ string }) => string);
  // A list of instances takes the place of the single type.
  const listed = types.filter(({ path }) => path.includes("mixedInstancesPolicy"));
  return listed.length > 0 ? listed : types;
});

/** The machines that a kOps group or a provider's object makes, as far as their size is known. */
export function machinesMadeBy(view: View, manifest: Manifest): Machine[] {
  const types = namedTypesOf(manifest);
  const cloud = types.length > 0 ? cloudFor(view, manifest) : undefined;
  if (!cloud) return statedMachine(manifest);
  const disk = rootDiskOf(manifest);
  return types.flatMap((at) => {
    const type = machineType(cloud, at.string);
    return type
      ? { name: type.name, cpus: type.cpus, memory: type.memoryMiB * MIB, cpusAt: at, memoryAt: at, type, ...disk }
      : [];
  });
}

/** What a control plane, deployment or pool makes its machines from. */
export const templateOf = (view: View, owner: Manifest): Manifest | undefined =>
  infrastructureRefsOf(owner)
    .map((reference) => follow(view, reference))
    .find(Boolean);

/** The size that a group may grow to. One that cannot be known counts as 0, so sums never overstate. */
export const mostMachinesOf = memoizeOn((owner: Manifest): number => {
  if (owner.isKops) return sizesOf(owner).max ?? 0;
  const [scaled] = groupsIn(owner);
  return poolOf(owner) ? (scaled && sizeOf(scaled.max)) || (owner.get("spec.replicas").number ?? 0) : 0;
});

const isNodeGroup = memoizeOn(
  (member: Manifest): boolean =>
    !member.partial &&
    (member.isKops
      ? member.kind === "InstanceGroup" && roleOf(member) !== "Bastion"
      : POOL_KINDS.includes(member.kind)),
);

/** A cluster's groups of nodes, with its control plane. Copies of one count once. */
export function nodeGroupsOf(view: View, cluster: Manifest): Manifest[] {
  const controlPlane = cluster.isKops ? undefined : controlPlaneOf(view, cluster);
  const groups = new Map(
    allMembersOf(view, cluster)
      .filter(isNodeGroup)
      .map((group) => [group.title, group]),
  );
  return [...(controlPlane ? [controlPlane] : []), ...groups.values()];
}
