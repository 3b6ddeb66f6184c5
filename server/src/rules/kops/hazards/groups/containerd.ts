import { atLeast, type Context, clusterOf, isUnset, type Manifest, type Value } from "../../../api";

/** An object's own setting or else, for a group, that of its Cluster. Undefined where the Cluster is not in view. */
export function containerdSetting(manifest: Manifest, key: string, context: Context): Value | undefined {
  const own = manifest.get(`spec.containerd.${key}`);
  return isUnset(own) ? clusterOf(context.workspace, manifest)?.get(`spec.containerd.${key}`) : own;
}

/** Holds for kOps 1.34 and later, whose default from Kubernetes 1.32 is containerd 2. */
export function usesContainerd2(manifest: Manifest, context: Context): boolean {
  const version = containerdSetting(manifest, "version", context);
  if (!version || containerdSetting(manifest, "skipInstall", context)?.or(false) !== false) return false;
  const { kubernetes } = context.target;
  return isUnset(version)
    ? kubernetes !== undefined && atLeast(kubernetes, "1.32")
    : /^v?2\./.test(version.string ?? "");
}
