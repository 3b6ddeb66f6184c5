import { follow, type Manifest, membersOf, ofProject, type View } from "../../api";

export const REFUSED = "The Azure provider refuses this";

export const azure = ofProject("azure");

/** What each MachinePool of a cluster is built from. Undefined for one that is not in view. */
export const poolsOf = (view: View, cluster: Manifest): Array<Manifest | undefined> =>
  membersOf(view, cluster, "MachinePool").map((pool) => follow(view, pool.get("spec.template.spec.infrastructureRef")));

/** For examples: the reference to an object of the provider. */
export const referenceTo = (kind: string): string =>
  `{apiGroup: infrastructure.cluster.x-k8s.io, kind: ${kind}, name: main}`;

/** For examples: a MachinePool of the cluster `main`, built from the object of this kind. */
export const poolOf = (kind: string): string =>
  `---\nkind: MachinePool\nspec.clusterName: main\nspec.template.spec.infrastructureRef: ${referenceTo(kind)}`;

/** For examples: the cluster `main`, with a reference to the object of this kind. */
export const clusterWith = (field: string, kind: string): string =>
  `---\nkind: Cluster\nspec.${field}: ${referenceTo(kind)}`;
