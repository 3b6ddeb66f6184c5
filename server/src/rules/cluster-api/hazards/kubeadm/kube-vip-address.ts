import { clusterOf, defineRule, follow, parseIp, placesIn } from "../../../api";
import { isControlPlane } from "./arguments";

const SERVES_CONTROL_PLANE = /name: cp_enable\s+value: ["']?true/;
const ADDRESS = /name: (?:vip_)?address\s+value: ["']?([\d.]+)["']?\s/;

export const kubeVipAddress = defineRule({
  id: "cluster-api/kube-vip-address",
  severity: "warning",
  summary: "kube-vip raises another address than the control plane's endpoint.",
  why: "kubeadm and every node reach the API server at the endpoint, and wait until something answers there.",
  link: "https://kube-vip.io/docs/installation/static/",
  example: {
    kind: "KubeadmControlPlane",
    bad: `metadata.name: main
spec.kubeadmConfigSpec.files:
- path: /etc/kube-vip.yaml
  content: |
    - name: cp_enable
      value: "true"
    - name: address
      value: 10.0.0.6
---
kind: Cluster
spec.controlPlaneEndpoint: {host: 10.0.0.5, port: 6443}
spec.controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: main}`,
    good: "kind: Cluster\nspec.controlPlaneEndpoint.host: 10.0.0.6",
  },
  appliesTo: isControlPlane,

  check(controlPlane, { report, workspace }) {
    const pods = placesIn(controlPlane, "KubeadmConfigSpec.files[].content").filter(({ text }) =>
      SERVES_CONTROL_PLANE.test(text ?? ""),
    );
    const [at] = pods;
    const address = ADDRESS.exec(at?.text ?? "")?.[1];
    const cluster = at && pods.length === 1 ? clusterOf(workspace, controlPlane) : undefined;
    if (!at || !cluster || !parseIp(address) || address === "0.0.0.0") return;
    const host = [cluster, follow(workspace, cluster.get("spec.infrastructureRef"))]
      .map((holder) => holder?.get("spec.controlPlaneEndpoint.host"))
      .find((value) => !value?.isAbsent);
    if (!host?.string || !/^[\d.]+$/.test(host.string) || host.string === address) return;
    report({
      at,
      part: address,
      message: `The control plane will not come up: its endpoint is ${host.string}, but kube-vip raises another address. Make them the same, unless one is forwarded to the other.`,
      related: [{ at: host, message: "The endpoint." }],
    });
  },
});
