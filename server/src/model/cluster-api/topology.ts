import { selectsClass } from "../../catalog/names";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import { isBlank, isFilled } from "./filled";
import { AUTOSCALER_SIZES } from "./metadata-keys";

export const WORKER_LISTS = ["machineDeployments", "machinePools"] as const;

export type WorkerList = (typeof WORKER_LISTS)[number];

export const groupsOf = (cluster: Manifest, list: WorkerList): Value[] =>
  cluster.root.each(`spec.topology.workers.${list}[]`);

export const workerClassesOf = (clusterClass: Manifest, list: WorkerList): Value =>
  clusterClass.get(["spec", "workers", list]);

export function workerClassFor(group: Value, clusterClass: Manifest, list: WorkerList): Value | undefined {
  const name = group.get("class").text;
  return workerClassesOf(clusterClass, list).children.find(
    (item) => name && !item.isConditional && item.get("class").text === name,
  );
}

/** An autoscaler size annotation of a worker group or class. Its value may be a placeholder. */
export const autoscalerSizeOf = (worker: Value | undefined): Value | undefined =>
  AUTOSCALER_SIZES.map((key) => worker?.get(["metadata", "annotations", key])).find(
    (size) => size?.text !== undefined && !size.entry?.conditional && size.parent?.isSet,
  );

/** v1beta1 keeps maxInFlight outside the health check, but conversion makes it part of it. */
const settingsOf = (owner: Value): Value[] => [
  ...owner.get("healthCheck").children.filter(({ key }) => key !== "enable" && key !== "enabled"),
  owner.get("healthCheck.remediation.maxInFlight"),
];

export const definesHealthCheck = (owner: Value): boolean => settingsOf(owner).some(isFilled);

export const lacksHealthCheck = (owner: Value): boolean =>
  owner.get("healthCheck").isComplete && settingsOf(owner).every(isBlank);

/** The topology's version as the webhook completes it. */
export const topologyVersionOf = (cluster: Manifest): string | undefined =>
  cluster.get("spec.topology.version").string?.replace(/^v?/, "v");

/** The control plane and each MachineDeployment group of a topology, with the part of the class behind it. */
export function withClassParts(cluster: Manifest, clusterClass: Manifest): Array<{ part: Value; ofClass: Value }> {
  const workers = groupsOf(cluster, "machineDeployments").flatMap((part) => {
    const ofClass = workerClassFor(part, clusterClass, "machineDeployments");
    return ofClass ? { part, ofClass } : [];
  });
  return [
    { part: cluster.get("spec.topology.controlPlane"), ofClass: clusterClass.get("spec.controlPlane") },
    ...workers,
  ];
}

export function selectsWorkerClass(
  selector: Value,
  key: "machineDeploymentClass" | "machinePoolClass",
  name: string,
): boolean {
  return selector.child("matchResources", key, "names").children.some(({ text }) => text && selectsClass(text, name));
}
