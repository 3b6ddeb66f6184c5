import { remove } from "../../../../manifest/edits/edit";
import type { Setting } from "../../../kubernetes/settings";
import { defineRule, unsafeFix } from "../../../rule";
import { placesIn } from "../../admission/scope";
import { mayBePatched } from "../class-patches";
import { argumentsNamed, hasKubeadmSettings } from "./arguments";

const isOff = ({ value }: Setting): boolean => /^(?:false|f|0)$/i.test(value.string ?? "");

export const nodeNotRegistered = defineRule({
  id: "cluster-api/node-not-registered",
  severity: "warning",
  summary: "The kubelet is told not to register its node.",
  why: "kubeadm and Cluster API both wait for the Node to appear, so the Machine never gets past provisioning.",
  link: "https://github.com/kubernetes-sigs/cluster-api/issues/6531",
  appliesTo: hasKubeadmSettings,

  check(config, { report, target }) {
    for (const { value, whole } of argumentsNamed(config, target, "kubelet", "register-node").filter(isOff)) {
      report({
        at: value,
        message: "With register-node off no Node appears, so the Machine stays in Provisioning. Remove the argument.",
        fixes: [unsafeFix("Remove register-node", remove(whole))],
      });
    }
  },
});

export const probesNeedAnonymousAuth = defineRule({
  id: "cluster-api/probes-need-anonymous-auth",
  severity: "warning",
  summary: "The API server refuses anonymous requests, which its own health probes are.",
  why: "kubeadm's probes send no credentials. They fail, and the kubelet restarts the API server in a loop.",
  link: "https://github.com/kubernetes/kubeadm/issues/798",
  appliesTo: hasKubeadmSettings,

  check(config, context) {
    const [setting] = argumentsNamed(config, context.target, "kube-apiserver", "anonymous-auth").filter(isOff);
    if (!setting) return;
    const mayReplaceProbes = /(?:liveness|startup)Probe/;
    if (mayReplaceProbes.test(config.document.text) || mayBePatched(context.workspace, config, mayReplaceProbes))
      return;
    if (placesIn(config, "KubeadmPatches.directory").some(({ isAbsent }) => !isAbsent)) return;
    context.report({
      at: setting.value,
      message:
        "With anonymous-auth off the API server's probes fail, and it restarts in a loop. Remove the argument, or patch the probes.",
      fixes: [unsafeFix("Remove anonymous-auth", remove(setting.whole))],
    });
  },
});
