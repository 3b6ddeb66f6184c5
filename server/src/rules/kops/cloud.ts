import type { Manifest } from "../../workspace/manifest";
import { clusterOf } from "../../workspace/relations";
import type { DerivedFacts } from "../constraints/conditions";

/** The cloud of a Cluster, by its v1alpha2 name. Undefined where it is missing or cannot be known. */
export function cloudOf(cluster: Manifest | undefined): string | undefined {
  const provider = cluster?.get("spec.cloudProvider");
  if (provider?.node?.kind !== "map") {
    return provider?.string || (cluster?.label("alpha.kops.k8s.io/cloud").string === "metal" ? "metal" : undefined);
  }
  const [only, ...others] = provider.children;
  if (!only || others.length > 0 || !provider.isComplete) return undefined;
  return only.key === "do" ? "digitalocean" : String(only.key);
}

/** `$cloud` in kOps's tables. */
export const cloudFacts: DerivedFacts = {
  cloud: (manifest, context) => cloudOf(clusterOf(context.workspace, manifest)),
};
