import { clusterApi, defineRule, manualFix, quote, remove } from "../../../api";
import { EXPIRY_ANNOTATION, momentOf, restoreFixes } from "./annotation";

export const certificateExpiryEdited = defineRule({
  id: "cluster-api/certificate-expiry-edited",
  severity: "warning",
  summary: "An edit changes or removes the expiry date that the control plane recorded on a KubeadmConfig.",
  why:
    "The control plane reads the date from the node only while the annotation is missing. A wrong one stays for good, " +
    "and the rollout that renews the certificates comes too late or too early.",
  steps: [
    "To renew by hand, run kubeadm certs renew on the node and restart its control-plane pods.",
    "Then remove the annotation, and the control plane records the new date.",
  ],
  link: "https://github.com/kubernetes-sigs/cluster-api/issues/7216",
  example: {
    kind: "KubeadmConfig",
    before: 'metadata.annotations: {machine.cluster.x-k8s.io/certificates-expiry: "2027-03-14T09:30:00Z"}',
    bad: "",
    good: 'metadata.annotations: {machine.cluster.x-k8s.io/certificates-expiry: "2027-03-14T09:30:00Z"}',
  },
  appliesTo: clusterApi("KubeadmConfig"),

  check(config, { report, baseline }) {
    const now = config.annotation(EXPIRY_ANNOTATION);
    const old = baseline?.annotation(EXPIRY_ANNOTATION);
    if (!old || momentOf(old) === undefined) return;
    const putBack = restoreFixes(now, baseline);
    if (now.isAbsent) {
      report({
        at: now,
        severity: "info",
        message: `The Machine is not replaced for expiry until the date is read from the node again: it is removed (it was ${quote(old.string)}). That is right after a manual renewal.`,
        change: [old.string, null],
        fixes: putBack,
      });
    } else if (momentOf(now) !== undefined && momentOf(now) !== momentOf(old)) {
      report({
        at: now,
        message: `This renews nothing, and the control plane never corrects it: the expiry date was ${quote(old.string)}. Remove the annotation to have the real date read from the node.`,
        change: [old.string, now.string],
        fixes: [...putBack, manualFix("Remove the annotation", remove(now))],
      });
    }
  },
});
