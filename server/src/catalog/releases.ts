import type { Minor } from "../base/minors";
import { table } from "./data";

export interface KopsRelease {
  release: Minor;
  newestPatch: string;
  oldestKubernetes?: Minor;
  oldestRecommendedKubernetes?: Minor;
  /** Known from an alpha and draft notes, so never assumed while a finished release will do. */
  prerelease?: boolean;
}

interface ClusterApiRelease {
  release: Minor;
  oldestKubernetes: Minor;
  newestKubernetes: Minor;
}

export const kopsReleases = (): KopsRelease[] => table("kops/releases");

export const clusterApiReleases = (): ClusterApiRelease[] => table("cluster-api/releases");

export const newestKubernetes = (): Minor => table<{ newest: Minor }>("kubernetes/releases").newest;
