import { looseVersion, type Minor, type Range, table, within } from "../../api";

interface Bundled {
  etcd: Array<Range & { versions: string[] }>;
  ciliumMinors: Array<Range & { versions: string[] }>;
  /** Within a release, by rising Kubernetes version. */
  etcdDefaults: Array<{ release: Minor; kubernetesFrom: Minor; version: string }>;
}

const bundled = (): Bundled => table("kops/bundled-versions");

/** What the newest patch of a release can install, oldest first. Empty for a release that checks nothing. */
export const bundledVersions = (what: "etcd" | "ciliumMinors", release: Minor): string[] =>
  bundled()
    [what].flatMap((row) => (within(release, row) ? row.versions : []))
    .sort((a, b) => looseVersion(a)?.compareMain(looseVersion(b) ?? b) ?? 0);

/** The one default for this Kubernetes version, or all of the release's where that is not known. */
export function defaultEtcdVersions(release: Minor, kubernetes: Minor | undefined): string[] {
  const reached = bundled()
    .etcdDefaults.filter((row) => row.release === release)
    .filter(({ kubernetesFrom }) => !kubernetes || within(kubernetes, { since: kubernetesFrom }))
    .map(({ version }) => version);
  return kubernetes ? reached.slice(-1) : reached;
}
