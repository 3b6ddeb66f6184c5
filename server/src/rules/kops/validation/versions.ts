import { table } from "../../../catalog/data";
import { type Minor, type Range, within } from "../../../catalog/minors";

/** Major, minor and patch of a semantic version with no `v`. */
export function strictVersion(text: string): number[] | undefined {
  const match = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-[\da-z.-]+)?(?:\+[\da-z.-]+)?$/i.exec(text);
  return match?.slice(1).map(Number);
}

/** As kOps reads most versions: a `v`, leading zeros and missing parts are forgiven. */
export function looseVersion(text: string): number[] | undefined {
  const match = /^\s*v?(\d+)(?:\.(\d+)(?:\.(\d+)(?:-[\da-z.-]+)?(?:\+[\da-z.-]+)?)?)?\s*$/i.exec(text);
  return match?.slice(1).map((part) => Number(part ?? 0));
}

export const compareVersions = (a: number[], b: number[]): number =>
  a.map((part, index) => part - (b[index] ?? 0)).find(Boolean) ?? 0;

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
    .sort((a, b) => compareVersions(looseVersion(a) ?? [], looseVersion(b) ?? []));

/** The one default for this Kubernetes version, or all of the release's where that is not known. */
export function defaultEtcdVersions(release: Minor, kubernetes: Minor | undefined): string[] {
  const reached = bundled()
    .etcdDefaults.filter((row) => row.release === release)
    .filter(({ kubernetesFrom }) => !kubernetes || within(kubernetes, { since: kubernetesFrom }))
    .map(({ version }) => version);
  return kubernetes ? reached.slice(-1) : reached;
}
