import { kopsValues, rangedValues } from "../../catalog/field-tables";
import { memoize } from "../../catalog/memoize";
import type { Manifest } from "../../workspace/manifest";
import { ofCluster } from "../../workspace/membership";
import type { DerivedFacts } from "../constraints/conditions";

/** Bare metal is chosen by this label, not by `cloudProvider`. */
export const CLOUD_LABEL = "alpha.kops.k8s.io/cloud";

const isKnownCloud = memoize((name: string): boolean => {
  const allowed = kopsValues().ClusterSpec?.cloudProvider;
  return allowed !== undefined && rangedValues(allowed).some(({ value }) => value === name);
});

/** The cloud of a Cluster, by its v1alpha2 name. Undefined where it is missing, misspelt or cannot be known. */
export function cloudOf(cluster: Manifest | undefined): string | undefined {
  const provider = cluster?.get("spec.cloudProvider");
  if (provider?.node?.kind !== "map") {
    if (provider?.string) return isKnownCloud(provider.string) ? provider.string : undefined;
    return cluster?.label(CLOUD_LABEL).string === "metal" ? "metal" : undefined;
  }
  const [only, ...others] = provider.children;
  if (!only || others.length > 0 || !provider.isComplete) return undefined;
  return only.key === "do" ? "digitalocean" : String(only.key);
}

/** A fact about an object's Cluster, for a table. */
export function clusterFact(read: (cluster: Manifest) => string | boolean | undefined): DerivedFacts[string] {
  const query = ofCluster(read);
  return (manifest, { workspace }) => query(workspace, manifest);
}

/** `$cloud` in kOps's tables. */
export const cloudFacts: DerivedFacts = { cloud: clusterFact(cloudOf) };
