import { documents, instanceGroup, kopsCluster, object } from "../../support/manifests";

export const aws = (kind, spec) => object("infrastructure.cluster.x-k8s.io/v1beta2", kind, spec);

export const infrastructure = (kind, spec) => object("infrastructure.cluster.x-k8s.io/v1beta1", kind, spec);

export const groupOn = (cloud, spec, clusterSpec = "") =>
  documents(kopsCluster(`cloudProvider: ${cloud}\n${clusterSpec}`), instanceGroup(spec));

/** A Cluster whose infrastructure is the object named `main` of a kind. */
export const clusterWith = (kind) =>
  object(
    "cluster.x-k8s.io/v1beta2",
    "Cluster",
    `infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: ${kind}, name: main }`,
  );

export const deploymentIn = (zone) =>
  object(
    "cluster.x-k8s.io/v1beta2",
    "MachineDeployment",
    `clusterName: main\ntemplate:\n  spec:\n    failureDomain: ${zone}`,
  );
