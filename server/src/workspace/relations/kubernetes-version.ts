import { compareMinors, minorOf } from "../../base/minors";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../index/manifest";
import type { View } from "../index/view";
import { clusterOf } from "./membership";
import { follow, usersOf } from "./relations";

const MACHINE_GROUPS = new Set(["MachineSet", "MachineDeployment", "MachinePool"]);

/** The field in which an object states its own Kubernetes version, if its kind has one. */
export function versionFieldOf(manifest: Manifest): Value | undefined {
  const { kind, isKops } = manifest;
  if (kind === "Cluster") return manifest.get(isKops ? "spec.kubernetesVersion" : "spec.topology.version");
  if (MACHINE_GROUPS.has(kind)) return manifest.get("spec.template.spec.version");
  return kind === "Machine" || kind.endsWith("ControlPlane") ? manifest.get("spec.version") : undefined;
}

function newestOf(versions: Array<Value | undefined>): Value | undefined {
  const readable = versions.filter((version) => minorOf(version?.string));
  return readable.sort((a, b) => compareMinors(minorOf(a?.string) ?? "", minorOf(b?.string) ?? "")).at(-1);
}

/** The field that decides which Kubernetes an object runs on. A template shared by several takes the newest. */
export function kubernetesVersionOf(view: View, manifest: Manifest, stepsLeft = 4): Value | undefined {
  const stated = versionFieldOf(manifest);
  if (stated?.isWritten || stepsLeft === 0) return stated;
  const through = (other: Manifest | undefined): Value | undefined =>
    other && other !== manifest ? kubernetesVersionOf(view, other, stepsLeft - 1) : undefined;
  if (manifest.isKops) return through(clusterOf(view, manifest));
  if (manifest.kind === "Cluster") return through(follow(view, manifest.get("spec.controlPlaneRef")));
  const users = usersOf(view, manifest);
  if (users.length > 0) return newestOf(users.map(through));
  // Workers may lag behind their control plane, so a bootstrap config with no user in view has no known version.
  return manifest.group.startsWith("bootstrap.") ? undefined : through(clusterOf(view, manifest));
}
