import { memoizeOn } from "../../base/memoize";
import type { Value } from "../../syntax/value";
import { CLUSTER_API_CLUSTER_LABEL, type Manifest } from "../../workspace/index/manifest";
import type { View } from "../../workspace/index/view";
import { clusterOf } from "../../workspace/relations/membership";
import { follow, mayShareNamespace } from "../../workspace/relations/relations";
import { sameText } from "../similar-names";
import { AUTOSCALER_MAX, CONTROL_PLANE_LABEL } from "./metadata-keys";

/** The label in which each kind writes its own name on its Machines. */
export const NAME_LABELS: Record<string, string> = {
  MachineDeployment: "cluster.x-k8s.io/deployment-name",
  MachineSet: "cluster.x-k8s.io/set-name",
  MachinePool: "cluster.x-k8s.io/pool-name",
};

/** Machines that are made alike: a control plane, a deployment, a set, a pool, or one Machine that nothing owns. */
export interface Pool {
  owner: Manifest;
  /** What its Machines carry, the controllers' labels included. Undefined stands for a value that cannot be known. */
  labels: Map<string, string | undefined>;
  hasOtherLabels: boolean;
  /** Undefined where a template or the autoscaler decides. */
  size: number | undefined;
}

function readPool(owner: Manifest): Pool {
  const { kind, name } = owner;
  const isControlPlane = kind.endsWith("ControlPlane");
  const ofWorkers = kind === "Machine" ? "metadata" : "spec.template.metadata";
  const holder = isControlPlane ? "spec.machineTemplate.metadata" : ofWorkers;
  const written = owner.get(`${holder}.labels`);
  const labels = new Map(written.children.map((label) => [String(label.key), label.text]));
  labels.set(CLUSTER_API_CLUSTER_LABEL, owner.clusterName);
  if (isControlPlane) labels.set(CONTROL_PLANE_LABEL, "").set(`${CONTROL_PLANE_LABEL}-name`, name);
  if (kind === "MachineDeployment")
    labels.set("cluster.x-k8s.io/set-name", undefined).set("machine-template-hash", undefined);
  if (NAME_LABELS[kind]) labels.set(NAME_LABELS[kind], name);
  const size = owner.annotation(AUTOSCALER_MAX).isAbsent ? owner.get("spec.replicas").or(1) : undefined;
  return { owner, labels, hasOtherLabels: !written.isComplete, size };
}

/** Undefined for a Machine or MachineSet that a controller owns, since it is counted in its owner's pool. */
export const poolOf = memoizeOn((manifest: Manifest): Pool | undefined => {
  const owners = manifest.get("metadata.ownerReferences").children;
  const isMade = /^Machine(?:Set)?$/.test(manifest.kind) && owners.some((owner) => owner.get("controller").boolean);
  return isMade ? undefined : readPool(manifest);
});

export function controlPlaneOf(view: View, member: Manifest): Manifest | undefined {
  const cluster = clusterOf(view, member);
  return cluster && follow(view, cluster.root.child("spec", "controlPlaneRef"));
}

/** Without a Cluster in view, only objects of one file are taken to belong together. */
export function areInOneCluster(view: View, a: Manifest, b: Manifest): boolean {
  const cluster = clusterOf(view, a);
  return cluster ? clusterOf(view, b) === cluster : a.path === b.path && mayShareNamespace(a.namespace, b.namespace);
}

export function controlPlanePool(view: View, member: Manifest): Pool | undefined {
  const controlPlane = controlPlaneOf(view, member);
  return controlPlane && poolOf(controlPlane);
}

export interface Requirement {
  key: string;
  /** Any value will do where this is undefined. */
  values?: Array<string | undefined>;
  isNegated: boolean;
}

export function readSelector(selector: Value): Requirement[] | undefined {
  const [labels, expressions] = [selector.get("matchLabels"), selector.get("matchExpressions")];
  const isReadable = (item: Value): boolean =>
    item.get("key").isSet && item.get("operator").isSet && item.get("values").isComplete;
  if (!labels.isComplete || !expressions.isComplete || !expressions.children.every(isReadable)) return undefined;
  return [
    ...labels.children.map(({ key, text }) => ({ key: String(key), values: [text ?? ""], isNegated: false })),
    ...expressions.children.map((item) => {
      const operator = item.get("operator").string ?? "";
      const values = operator.endsWith("In") ? item.get("values").children.map(({ text }) => text) : undefined;
      return { key: item.get("key").string ?? "", values, isNegated: operator.includes("Not") };
    }),
  ];
}

/** What an object's selector demands. Undefined where a template may hide part of it. */
export const requirementsOf = memoizeOn((manifest: Manifest) => readSelector(manifest.get("spec.selector")));

function carries(
  { labels, hasOtherLabels }: Pick<Pool, "labels" | "hasOtherLabels">,
  { key, values }: Requirement,
): boolean | undefined {
  if (!labels.has(key)) return hasOtherLabels ? undefined : false;
  const carried = labels.get(key);
  if (!values || values.some((value) => value !== undefined && value === carried)) return true;
  return values.every((value) => sameText(value, carried) === false) ? false : undefined;
}

/** Whether a selector certainly matches the labels that are written in a map. */
export function selectsLabels(requirements: Requirement[], written: Value): boolean {
  const labels = new Map(written.children.map(({ key, text }) => [String(key), text ?? ""]));
  const carrier = { labels, hasOtherLabels: !written.isComplete };
  return requirements.every((requirement) => carries(carrier, requirement) === !requirement.isNegated);
}

/** Whether a selector matches a pool's Machines. Undefined where that cannot be known. */
export function selects(requirements: Requirement[], pool: Pool): boolean | undefined {
  let result: boolean | undefined = true;
  for (const requirement of requirements) {
    // Both name their cluster, and it is the same one.
    const carried = requirement.key === CLUSTER_API_CLUSTER_LABEL || carries(pool, requirement);
    if (carried === undefined) result = undefined;
    else if (carried === requirement.isNegated) return false;
  }
  return result;
}
