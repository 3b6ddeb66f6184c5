import {
  aboutChange,
  atLeast,
  type Context,
  differs,
  kops,
  type Manifest,
  type Minor,
  networkTextOf,
  nonMasqueradeRangeOf,
  podRangeOf,
  serviceRangeOf,
  set,
  unsafeFix,
} from "../../../api";
import {
  crosses,
  defineEditRule,
  kopsMoveOf,
  kubernetesOf,
  moveOf,
  type ObjectEdit,
  revertVersion,
} from "../edit-rule";

const SERVICES = "spec.serviceClusterIPRange";
const NON_MASQUERADE = "spec.nonMasqueradeCIDR";

/** The release whose default Service range no longer follows `nonMasqueradeCIDR`. */
export const FIXED_DEFAULT_SINCE = "1.28";

function checkPods(edit: ObjectEdit, { report }: Context): void {
  const whole = moveOf(edit, (cluster) => networkTextOf(nonMasqueradeRangeOf(cluster)));
  const move = whole ?? moveOf(edit, (cluster) => networkTextOf(podRangeOf(cluster)));
  const place = edit.field(whole ? NON_MASQUERADE : "spec.podCIDR");
  if (!move || !differs(place)) return;
  report({
    ...aboutChange(place),
    message: `Running nodes, pods and Services keep their old addresses and lose their traffic, since ${place.now.name} changes from ${move.from} to ${move.to}. Moving it takes a new cluster.`,
  });
}

function checkServices(edit: ObjectEdit, { report, target }: Context): void {
  const releases = kopsMoveOf(edit, target);
  const rangeOf = (cluster: Manifest, release: Minor): string | undefined =>
    networkTextOf(serviceRangeOf(cluster, release));
  const [from, to] = [rangeOf(edit.old, releases.from), rangeOf(edit.now, releases.to)];
  if (!from || !to || from === to) return;
  const services = edit.field(SERVICES);
  const isUpgrade = crosses(releases, FIXED_DEFAULT_SINCE);
  const pin = unsafeFix(`Pin ${services.now.name} to ${from}`, set(services.now, from));
  const effect = "Existing Services, the API and DNS among them, fall outside the Service range";

  if (differs(services)) {
    // Any release that could have applied the baseline may have given it its default.
    const possible = [kubernetesOf(edit.old) ?? releases.from, ...target.releases];
    const earlier = possible.filter((release) => !isUpgrade || !atLeast(release, FIXED_DEFAULT_SINCE));
    if (earlier.some((release) => rangeOf(edit.old, release) === to)) return;
    report({
      ...aboutChange(services, ...(services.old.isSet ? [] : [pin])),
      message: `${effect}: it changes from ${from} to ${to}. Moving it takes a new cluster.`,
    });
  } else if (isUpgrade && !differs(edit.field(NON_MASQUERADE))) {
    report({
      at: edit.now.get(NON_MASQUERADE),
      message: `${effect}: with kOps 1.28 it changes from ${from} to ${to}. If an older kOps last updated this cluster, pin ${services.now.name} to ${from}.`,
      change: [from, to],
      fixes: [pin, ...revertVersion(edit)],
    });
  }
}

export const addressRangeChange = defineEditRule({
  id: "kops/address-range-change",
  severity: "warning",
  summary: "An edit or an upgrade moves the Service or pod range of a running cluster.",
  why: "kOps accepts the new range and migrates nothing. Existing Services and pods keep their addresses, while certificates and kubelets expect the new ones.",
  steps: [
    "Write down the range that is in effect, as serviceClusterIPRange, before you upgrade to kOps 1.28.",
    "For a real change, build a new cluster.",
  ],
  link: "https://github.com/kubernetes/kops/issues/4068",
  example: { before: "spec.podCIDR: null", bad: "spec.podCIDR: 100.112.0.0/12" },
  watches: { kops: ["ClusterSpec.serviceClusterIPRange", "ClusterSpec.nonMasqueradeCIDR", "ClusterSpec.podCIDR"] },
  supersedes: ["kops/derived-service-range"],
  appliesTo: kops("Cluster"),

  checkEdit(edit, context) {
    checkPods(edit, context);
    checkServices(edit, context);
  },
});
