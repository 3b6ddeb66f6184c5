import { compareMinors, minorOf } from "../../base/minors";
import { dialectOf } from "../../catalog/dialects";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../index/manifest";
import type { View } from "../index/view";
import { clusterOf } from "./membership";
import { follow, usersOf } from "./relations";

const MACHINE_GROUPS = new Set(["MachineSet", "MachineDeployment", "MachinePool"]);

/** The field in which an object states its own Kubernetes version, if its kind has one. */
export function versionFieldOf(manifest: Manifest): Value | undefined {
  const { kind } = manifest;
  if (kind === "Cluster") return manifest.get(dialectOf(manifest).clusterVersionField);
  if (MACHINE_GROUPS.has(kind)) return manifest.get("spec.template.spec.version");
  return kind === "Machine" || kind.endsWith("ControlPlane") ? manifest.get("spec.version") : undefined;
}

function newestOf(versions: Array<Value | undefined>): Value | undefined {
  const readable = versions.filter((version) => minorOf(version?.string));
  return readable.sort((a, b) => compareMinors(minorOf(a?.string) ?? "", minorOf(b?.string) ?? "")).at(-1);
}

/** For each user of an object, the field that decides which Kubernetes it runs on; undefined where none is in view. */
export function kubernetesVersionsOf(view: View, manifest: Manifest, stepsLeft = 4): Array<Value | undefined> {
  const stated = versionFieldOf(manifest);
  if (stated?.isWritten || stepsLeft === 0) return [stated];
  const through = (other: Manifest | undefined): Array<Value | undefined> =>
    other && other !== manifest ? kubernetesVersionsOf(view, other, stepsLeft - 1) : [undefined];
  if (dialectOf(manifest).namesWithinCluster) return through(clusterOf(view, manifest));
  if (manifest.kind === "Cluster") return through(follow(view, manifest.get("spec.controlPlaneRef")));
  const users = usersOf(view, manifest);
  if (users.length > 0) return users.flatMap(through);
  // Workers may lag behind their control plane, so a bootstrap config with no user in view has no known version.
  return through(manifest.group.startsWith("bootstrap.") ? undefined : clusterOf(view, manifest));
}

/** The version that an object is judged by. A template shared by several takes the newest. */
export function kubernetesVersionOf(view: View, manifest: Manifest): Value | undefined {
  const versions = kubernetesVersionsOf(view, manifest);
  return versions.length === 1 ? versions[0] : newestOf(versions);
}
