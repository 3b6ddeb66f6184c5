import { kopsValues, rangedValues } from "../../catalog/field-tables";
import { memoize, memoizeOn } from "../../catalog/memoize";
import type { Manifest } from "../../workspace/manifest";
import type { Query } from "../../workspace/object-index";
import { clusterOf } from "../../workspace/relations";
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

/** A fact about an object's Cluster. It is worked out once, and groups are checked again only when it changes. */
export function ofCluster(fact: (cluster: Manifest) => string | boolean | undefined): DerivedFacts[string] {
  const remembered = memoizeOn(fact);
  const query: Query<string | boolean | undefined> = (view, manifest) => {
    const cluster = clusterOf(view, manifest);
    return cluster && remembered(cluster);
  };
  return (manifest, { workspace }) => workspace.derive(query, manifest);
}

/** `$cloud` in kOps's tables. */
export const cloudFacts: DerivedFacts = { cloud: ofCluster(cloudOf) };
