import { kopsCluster } from "./manifests";

export const ISSUER_CHANGE = "kops/issuer-change";

/** A cluster for tests of baselines: two different issuers give one finding, and only against a baseline. */
export const clusterIssuing = (issuer) =>
  kopsCluster(`kubernetesVersion: 1.34.1\nkubeAPIServer:\n  serviceAccountIssuer: https://${issuer}.example.com`);
