import { clusterApi, defineRule, follow, quote, remove, unsafeFix } from "../../../api";
import { ANNOTATED_KINDS, EXPIRY_ANNOTATION, expiryAnnotationOf, momentOf, restoreFixes } from "./annotation";

export const certificateExpiryOverride = defineRule({
  id: "cluster-api/certificate-expiry-override",
  severity: "warning",
  summary: "A hand-written certificates-expiry annotation hides the date on which the certificates really expire.",
  why:
    "The annotation renews nothing. On a Machine it wins over the real date on the KubeadmConfig, so a late one lets " +
    "the certificates run out, and an early one replaces the machine.",
  steps: [
    "Remove the annotation, so that the date read from the node counts again.",
    "Set certificatesExpiryDays on the control plane to replace machines before that date.",
  ],
  link: "https://github.com/kubernetes-sigs/cluster-api/issues/7216",
  example: {
    bad: 'spec.topology.controlPlane.metadata.annotations: {machine.cluster.x-k8s.io/certificates-expiry: "2027-03-14T09:30:00Z"}',
    good: "spec.topology: null",
  },
  appliesTo: clusterApi(...ANNOTATED_KINDS.filter((kind) => kind !== "KubeadmConfig")),

  check(manifest, { report, workspace, baseline }) {
    const annotation = expiryAnnotationOf(manifest);
    if (!annotation || momentOf(annotation) === undefined) return;
    const isMachine = manifest.kind === "Machine";
    const config = isMachine ? follow(workspace, manifest.get("spec.bootstrap.configRef")) : undefined;
    const real = config?.annotation(EXPIRY_ANNOTATION);
    report({
      at: annotation,
      message: isMachine
        ? `This date overrides the real one on the Machine's KubeadmConfig${real?.string ? `, ${quote(real.string)}` : ""}, ` +
          "so if it is too late, the certificates expire with no rollout. Remove it."
        : "Every present and future control-plane Machine gets this one date, so none is replaced for expiry until it nears, and then each new one is due as well. Remove it.",
      related: real?.isSet ? [{ at: real, message: "The date read from the node." }] : [],
      fixes: [...restoreFixes(annotation, baseline), unsafeFix("Remove the annotation", remove(annotation))],
    });
  },
});
