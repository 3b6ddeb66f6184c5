import { atLeast, type Minor } from "../base/minors";
import { clusterApiReleases, kopsReleases } from "../catalog/releases";
import type { ObjectType } from "../workspace/index/manifest";

/** The tool that reads an object. Providers' kinds count as Cluster API's. */
export interface Dialect {
  id: "kops" | "cluster-api";
  title: string;
  /** The key of its release among the pinned versions. */
  pin: "kops" | "clusterApi";
  /** Oldest first. */
  stableReleases: () => Minor[];
  /** The oldest known release that runs a Kubernetes minor, stable or not. */
  oldestReleaseFor: (kubernetes: Minor) => Minor | undefined;
  /** Whether a plan can raise it alone: only its releases change what an unedited manifest means. */
  hasOwnSteps: boolean;
}

export const KOPS: Dialect = {
  id: "kops",
  title: "kOps",
  pin: "kops",
  stableReleases: () => kopsReleases().flatMap(({ release, prerelease }) => (prerelease ? [] : release)),
  oldestReleaseFor: (kubernetes) => kubernetes,
  hasOwnSteps: true,
};

export const CLUSTER_API: Dialect = {
  id: "cluster-api",
  title: "Cluster API",
  pin: "clusterApi",
  stableReleases: () => clusterApiReleases().map(({ release }) => release),
  oldestReleaseFor: (kubernetes) =>
    clusterApiReleases().find(({ newestKubernetes }) => atLeast(newestKubernetes, kubernetes))?.release,
  hasOwnSteps: false,
};

export const dialectOf = ({ isKops }: Pick<ObjectType, "isKops">): Dialect => (isKops ? KOPS : CLUSTER_API);
