import {
  append,
  atLeast,
  differs,
  type Fix,
  kops,
  manualFix,
  set,
  type Target,
  undo,
  unsafeFix,
  type Versions,
} from "../../../api";
import { defineEditRule, kopsMoveOf, type ObjectEdit } from "../edit-rule";
import {
  ADDITIONAL,
  alsoAccepts,
  DISCOVERY,
  INTERNAL_NAME,
  type Issuer,
  isSameIssuer,
  issuerOf,
  isUrlKnown,
  PINNED,
  written,
} from "./issuer";

export const MIGRATION_GUIDE = "https://kops.sigs.k8s.io/operations/service_account_issuer_migration/";

export const MIGRATION_STEPS = [
  "Pin kubeAPIServer.serviceAccountIssuer to the current issuer and list the new one in kubeAPIServer.additionalServiceAccountIssuers (kOps 1.28.5 and Kubernetes 1.22, or later). Update the cluster and roll the control plane.",
  "Swap the two issuers. Update the cluster and roll the control plane.",
  "Wait 24 hours, so that every pod has renewed its token.",
  "Remove additionalServiceAccountIssuers. Update the cluster and roll the control plane.",
];

const canStage = ({ release, kubernetes = release }: Target): boolean =>
  atLeast(release, "1.28") && atLeast(kubernetes, "1.22");

function firstStep({ now }: ObjectEdit, from: Issuer, to: Issuer, target: Target): Fix[] {
  if (!isUrlKnown(from) || target.release === "1.21") return [];
  const pin = set(now.get(PINNED), from.url);
  if (!canStage(target) || !isUrlKnown(to)) return [unsafeFix("Keep the current issuer by pinning it", pin)];
  const list = now.get(ADDITIONAL);
  const oldItem = list.children.find(({ string = "" }) => isSameIssuer(written(string), from));
  const listing = alsoAccepts(now, to) ? [] : [oldItem ? set(oldItem, to.url) : append(list, to.url)];
  return [unsafeFix("Start the staged migration: keep the current issuer and accept the new one", pin, ...listing)];
}

/** The edited fields that moved the issuer. With none, it is the upgrade that did. */
function causesOf(edit: ObjectEdit, from: Issuer, to: Issuer): Versions[] {
  return [...new Set([...to.inputs, ...from.inputs])].map(edit.field).filter(differs);
}

/** A discovery block that came or went goes back whole, since its other settings need the store. */
function wholeBlock(edit: ObjectEdit, cause: Versions): Versions {
  const block = edit.field(DISCOVERY);
  return cause.now.path[1] === block.now.key && block.now.isSet !== block.old.isSet ? block : cause;
}

export const issuerChange = defineEditRule({
  id: "kops/issuer-change",
  severity: "warning",
  summary: "An edit changes the issuer of service-account tokens.",
  why: "The issuer follows from the discovery store, so enabling, moving or disabling IRSA changes it. Once the control plane rolls, it rejects the tokens in every running pod: controllers and the CNI lose the API, and the roll stalls.",
  steps: [
    ...MIGRATION_STEPS,
    "Or accept an outage: replace every node at once with kops rolling-update cluster --cloudonly --force --yes.",
  ],
  link: "https://github.com/kubernetes/kops/issues/13818",
  example: {
    before: "spec.serviceAccountIssuerDiscovery: null",
    bad: "spec: {kubernetesVersion: 1.33.5, subnets: [{name: a, zone: eu-west-1a}], serviceAccountIssuerDiscovery: {discoveryStore: s3://oidc/prod}}",
    good: "spec.kubeAPIServer: {serviceAccountIssuer: https://api.internal.prod.example.com, additionalServiceAccountIssuers: [https://oidc.s3.eu-west-1.amazonaws.com/prod]}",
  },
  watches: {
    kops: [
      "ClusterSpec.serviceAccountIssuerDiscovery",
      "ClusterSpec.serviceAccountIssuerDiscovery.discoveryStore",
      "ClusterSpec.serviceAccountIssuerDiscovery.discoveryService.url",
      "KubeAPIServerConfig.serviceAccountIssuer",
    ],
  },
  supersedes: ["kops/internal-name-issuer", "kops/ignored-field"],
  appliesTo: kops("Cluster"),

  checkEdit(edit, { report, target }) {
    const releases = kopsMoveOf(edit, target);
    const [from, to] = [issuerOf(edit.old, releases.from), issuerOf(edit.now, releases.to)];
    if (!from || !to || isSameIssuer(from, to)) return;
    if (alsoAccepts(edit.old, to) !== false && alsoAccepts(edit.now, from) !== false) return;
    // Whichever kOps is in use now, the running cluster may still have the issuer that an older one gave it.
    const legacy = issuerOf(edit.old, "1.25");
    if (legacy && from.inputs.includes(INTERNAL_NAME) && edit.now.get(PINNED).string === legacy.url) return;

    const causes = causesOf(edit, from, to);
    const reverted = causes.length > 0 ? causes : [edit.field("spec.kubernetesVersion")];
    const reverting = undo(...reverted.map((cause) => wholeBlock(edit, cause)));
    const route = canStage(target)
      ? "Migrate in stages, or replace every node at once."
      : "Keep the current issuer, or replace every node at once; a staged migration needs kOps 1.28.5.";
    const assumption = [from, to].some((issuer) => issuer.isBucket && isUrlKnown(issuer))
      ? " (if the bucket is in the cluster's region)"
      : "";
    report({
      at: (causes.find(({ now }) => now.isWritten) ?? causes[0] ?? edit.field(INTERNAL_NAME)).now,
      message: `Running pods and the CNI lose the API: their token issuer changes from ${from.url} to ${to.url}${assumption}. ${route}`,
      change: [from.url, to.url],
      fixes: [
        ...firstStep(edit, from, to, target),
        ...(reverting.length > 0 ? [manualFix("Revert the change of issuer", ...reverting)] : []),
      ],
    });
  },
});
