import { atLeast, compareMinors, type Minor, minorOf } from "../../base/minors";
import type { Checker } from "../../rules/engine/checker";
import type { Finding } from "../../rules/engine/finding";
import { type Manifest, manifestOf } from "../../workspace/index/manifest";
import { kubernetesVersionsOf } from "../../workspace/relations/kubernetes-version";

/**
 * The oldest Kubernetes that an object runs on. Versions in manifests outrank stated ones here, since they are what
 * really runs. Undefined if that of any of its users is unknown.
 */
function oldestInUse(today: Checker, manifest: Manifest): Minor | undefined {
  const written = kubernetesVersionsOf(today.view(), manifest);
  const stated = today.statedKubernetesOf(manifest);
  const minors = written.map((version) => minorOf(version?.string) ?? stated);
  return minors.every((minor) => minor !== undefined) ? minors.toSorted(compareMinors)[0] : undefined;
}

/** A finding whose fixes are safe only if they are so on every Kubernetes version that reads its object. */
export function forRunningVersions<T extends Finding>(today: Checker, finding: T): T {
  if (!finding.value || !finding.fixes.some(({ safe, safeFrom }) => safe && safeFrom)) return finding;
  const manifest = manifestOf(finding.value);
  // With no version in view, the finding is one that holds for all of them.
  if (!today.targetOf(manifest).kubernetes) return finding;
  return forOldestVersion(finding, oldestInUse(today, manifest));
}

/** As `forRunningVersions`, given the oldest of them. */
export function forOldestVersion<T extends Finding>(finding: T, oldest: Minor | undefined): T {
  const fixes = finding.fixes.map((fix) => {
    if (!fix.safe || !fix.safeFrom || (oldest && atLeast(oldest, fix.safeFrom))) return fix;
    const user = oldest ? `this runs on ${oldest}` : "the version that runs this is not known";
    return { ...fix, safe: false, caveat: `it makes a difference before Kubernetes ${fix.safeFrom}, and ${user}` };
  });
  return { ...finding, fixes };
}
