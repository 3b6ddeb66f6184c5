import {
  aboutChange,
  bootstrapRefOf,
  clusterApi,
  clusterOf,
  commaSeparated,
  compareMinors,
  controlPlaneOf,
  defineRule,
  differs,
  follow,
  isTopologyOwned,
  type Manifest,
  minorOf,
  quote,
  type Report,
  SKIP_PREFLIGHT_CHECKS,
  set,
  shown,
  unsafeFix,
  type Value,
  type View,
  versionFieldOf,
} from "../../../api";

const MOST_MINORS_BEHIND = 3;

function controlPlaneVersion(view: View, cluster: Manifest): Value | undefined {
  const source = cluster.get("spec.topology").isSet ? cluster : controlPlaneOf(view, cluster);
  return source && versionFieldOf(source);
}

function maySkip(view: View, pool: Manifest, check: string): boolean {
  const own = pool.annotation(SKIP_PREFLIGHT_CHECKS);
  const annotation = own.isAbsent
    ? (follow(view, bootstrapRefOf(pool))?.annotation(SKIP_PREFLIGHT_CHECKS) ?? own)
    : own;
  return annotation.isUnknown || commaSeparated(annotation).some((name) => name === "All" || name === check);
}

/** The check that keeps a pool from making machines although its kubelets are within the supported skew. */
function failingPreflight(pool: Manifest, cluster: Manifest, minorsAhead: number): string | undefined {
  if (pool.kind === "MachinePool") return undefined;
  if (minorsAhead !== 0 && bootstrapRefOf(pool).get("kind").string === "KubeadmConfigTemplate")
    return "KubeadmVersionSkew";
  return cluster.get("spec.topology").isSet ? "ControlPlaneVersionSkew" : undefined;
}

export const workerVersionSkew = defineRule({
  id: "cluster-api/worker-version-skew",
  severity: "warning",
  summary: "Workers ask for a Kubernetes version that does not suit their control plane.",
  why:
    "Admission takes any worker version. A kubelet may be no newer than the API server and at most three minors older, " +
    "and preflight checks hold back new machines, repairs included, while the versions differ.",
  steps: [
    "Upgrade the control plane by one minor, and wait for it.",
    "Bring the workers to the same version before the next step.",
  ],
  link: "https://github.com/kubernetes-sigs/cluster-api/issues/6040",
  example: {
    bad: "spec.topology.version: v1.33.2\n---\nkind: MachineDeployment\nspec: {clusterName: main, template: {spec: {version: v1.33.1}}}",
    good: "kind: MachineDeployment\nspec.template.spec.version: v1.33.2",
  },
  watches: {
    "cluster-api": ["MachineDeployment", "MachineSet", "MachinePool"].map(
      (kind) => `${kind}.spec.template.spec.version`,
    ),
  },
  appliesTo: clusterApi("MachineDeployment", "MachineSet", "MachinePool"),

  check(pool, context) {
    const version = versionFieldOf(pool);
    const minor = minorOf(version?.string);
    // The topology controller orders its own upgrades, and a deployment keeps emptied sets from earlier versions.
    if (
      !version ||
      !minor ||
      isTopologyOwned(pool) ||
      (pool.kind === "MachineSet" && pool.get("spec.replicas").number === 0)
    )
      return;
    const { workspace } = context;
    const cluster = clusterOf(workspace, pool);
    const leading = cluster && controlPlaneVersion(workspace, cluster);
    const leadingMinor = minorOf(leading?.string);
    if (
      !cluster ||
      !leading ||
      !leadingMinor ||
      leading.string?.replace(/^v/, "") === version.string?.replace(/^v/, "")
    )
      return;

    const report = (outcome: string, remedy: string, more?: Partial<Report>): void => {
      const follow = unsafeFix(`Use the control plane's ${quote(leading.string)}`, set(version, leading.string ?? ""));
      const old = context.baseline && versionFieldOf(context.baseline);
      const edit = old && differs({ now: version, old }) ? { now: version, old } : undefined;
      context.report({
        ...(edit ? aboutChange(edit, follow) : { at: version, fixes: [follow] }),
        message: `${outcome}: the control plane is at ${leading.string} and these workers at ${version.string}${edit ? ` (was ${shown(edit.old)})` : ""}. ${remedy}`,
        related: [{ at: leading, message: "The control plane's version." }],
        ...more,
      });
    };
    const minorsAhead = compareMinors(minor, leadingMinor);
    const preflight = failingPreflight(pool, cluster, minorsAhead);
    if (minorsAhead > 0) {
      report("New machines are held back, or cannot join", "Upgrade the control plane first.");
    } else if (minorsAhead < -MOST_MINORS_BEHIND) {
      report("No new machine is made, since kubelets may lag by three minors at most", "Upgrade the workers.");
    } else if (preflight && !maySkip(workspace, pool, preflight)) {
      const outcome = `The ${preflight} check keeps this pool from scaling up or replacing a machine`;
      report(outcome, "Let the workers follow.", {
        severity: "info",
        releases: { since: preflight === "KubeadmVersionSkew" ? "1.9" : "1.10" },
      });
    }
  },
});
