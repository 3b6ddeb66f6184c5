import type { Manifest } from "../api";
import { hasChangingName } from "./changing-names";
import { isClusterctlTemplate } from "./clusterctl";

/** Whether an edit reaches no live object: a clusterctl template makes new clusters, and a changing name a new object. */
export function makesNewObject(manifest: Manifest): boolean {
  const { path, name, document } = manifest;
  if (hasChangingName(manifest)) return true;
  return name?.includes("${") === true && isClusterctlTemplate({ path, text: document.text, manifests: [manifest] });
}
