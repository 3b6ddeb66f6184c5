import type { Value } from "../../../manifest/value";
import type { Manifest } from "../../../workspace/manifest";

/** The reference to the template of a control plane's or a pool's machines. */
export const infrastructureRefOf = (owner: Manifest): Value =>
  owner.get(
    owner.kind === "KubeadmControlPlane"
      ? "spec.machineTemplate.spec.infrastructureRef"
      : "spec.template.spec.infrastructureRef",
  );

export const bootstrapRefOf = (pool: Manifest): Value => pool.get("spec.template.spec.bootstrap.configRef");

/** The topology controller writes this object from a Cluster and its class. */
export const isTopologyOwned = (manifest: Manifest): boolean =>
  manifest.label("topology.cluster.x-k8s.io/owned").isWritten;

export const book = (page: string): string =>
  `https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/docs/book/src/${page}.md`;
