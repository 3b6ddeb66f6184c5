import type { Minor } from "../base/minors";
import { table } from "./data";

export interface KopsRelease {
  release: Minor;
  newestPatch: string;
  oldestKubernetes?: Minor;
  oldestRecommendedKubernetes?: Minor;
  /**
   * Its data comes from an alpha and draft notes, so it is assumed to be in use only where no finished release fits.
   */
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
