import { aboutChange, type Context, describeChange, isKubeProxyOn, kops, manualFix, set, undo } from "../../../api";
import { defineEditRule, moveOf, type ObjectEdit } from "../edit-rule";

const PROXY = "spec.kubeProxy.enabled";
const NODE_PORT = "spec.networking.cilium.enableNodePort";
const BPF = "spec.networking.calico.bpfEnabled";

/** What a plugin's switch has become, where the plugin is there on both sides and the switch has moved. */
const switchedTo = (edit: ObjectEdit, path: string): boolean | undefined =>
  moveOf(edit, (cluster) => (cluster.get(path).parent?.isSet ? cluster.get(path).or(false) : undefined))?.to;

function reportSwitch(edit: ObjectEdit, path: string, effect: string, { report }: Context): void {
  const place = edit.field(path);
  report({
    ...aboutChange(place),
    message: `${effect}: ${describeChange(place)}. Replace every node at once with a cloud-only roll, or revert.`,
    fixes: [manualFix(`Revert ${place.now.name}`, ...undo(place, edit.field(PROXY)))],
  });
}

function checkNewCilium(edit: ObjectEdit, { report }: Context): void {
  const cilium = edit.field("spec.networking.cilium");
  if (!cilium.old.isAbsent || !cilium.now.isSet || moveOf(edit, isKubeProxyOn)?.to !== false) return;
  const [proxy, nodePort] = [edit.field(PROXY), edit.now.get(NODE_PORT)];
  // kOps refuses the replacement beside kube-proxy.
  const postpone = nodePort.boolean ? [set(nodePort, false)] : [];
  report({
    ...aboutChange(proxy),
    message:
      "The roll never validates: kube-proxy goes in the same edit that first installs Cilium, so the first replaced node has nothing that routes Services. Install Cilium first, and remove kube-proxy in a later change.",
    fixes: [manualFix("Keep kube-proxy for this step", ...undo(proxy), ...postpone)],
  });
}

export const kubeProxyChange = defineEditRule({
  id: "kops/kube-proxy-change",
  severity: "warning",
  summary: "An edit changes what routes Services in a way that a rolling update cannot follow.",
  why: "The plugin's DaemonSet changes on all nodes at once, while kube-proxy changes only as nodes are replaced. Nodes in between have nothing that routes Services. Only switching on enableNodePort where Cilium already runs is safe.",
  steps: [
    "Install the plugin and roll the cluster with kube-proxy still on. Remove kube-proxy in a later change.",
    "To go back to kube-proxy, or to change Calico's data plane, plan downtime and run kops rolling-update cluster --cloudonly --yes.",
  ],
  link: "https://github.com/kubernetes/kops/issues/9447",
  example: { before: "spec.networking.calico.bpfEnabled: true", bad: "spec.networking.calico: {}" },
  watches: {
    kops: ["KubeProxyConfig.enabled", "NetworkingSpec.cilium.enableNodePort", "NetworkingSpec.calico.bpfEnabled"],
  },
  appliesTo: kops("Cluster"),

  checkEdit(edit, context) {
    checkNewCilium(edit, context);
    if (switchedTo(edit, NODE_PORT) === false) {
      const effect = "Cilium stops routing Services at once, while running nodes have no kube-proxy";
      reportSwitch(edit, NODE_PORT, effect, context);
    }
    if (switchedTo(edit, BPF) !== undefined) {
      const effect = "Services break during the roll, since kOps cannot change Calico's data plane node by node";
      reportSwitch(edit, BPF, effect, context);
    }
  },
});
