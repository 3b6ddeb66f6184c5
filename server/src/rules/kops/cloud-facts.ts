import { cloudOf, type Manifest, ofCluster } from "../api";
import type { DerivedFacts } from "../constraints/conditions";

/** A fact about an object's Cluster, for a table. */
export function clusterFact(read: (cluster: Manifest) => string | boolean | undefined): DerivedFacts[string] {
  const query = ofCluster(read);
  return (manifest, { workspace }) => query(workspace, manifest);
}

/** `$cloud` in kOps's tables. */
export const cloudFacts: DerivedFacts = { cloud: clusterFact(cloudOf) };
