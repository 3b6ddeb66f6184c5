import { indented, kopsCluster, object } from "../../support/manifests";

const KUBEADM_BLOCKS = {
  "kube-apiserver": ["clusterConfiguration", "apiServer", "extraArgs"],
  "kube-controller-manager": ["clusterConfiguration", "controllerManager", "extraArgs"],
  "kube-scheduler": ["clusterConfiguration", "scheduler", "extraArgs"],
  kubelet: ["joinConfiguration", "nodeRegistration", "kubeletExtraArgs"],
};

export const kubeadmComponents = Object.keys(KUBEADM_BLOCKS);

/** A control plane around the lines of its `kubeadmConfigSpec`. */
export const controlPlane = (minor, config, version = "v1beta1") =>
  object(
    `controlplane.cluster.x-k8s.io/${version}`,
    "KubeadmControlPlane",
    `version: v${minor}.0\nkubeadmConfigSpec:\n${indented(config)}`,
  );

/** A control plane around the lines of one component's arguments. */
export const withArguments = (minor, component, lines, version = "v1beta1") =>
  controlPlane(
    minor,
    KUBEADM_BLOCKS[component].reduceRight((inner, key) => `${key}:\n${indented(inner)}`, lines),
    version,
  );

export const clusterAt = (minor, spec) => kopsCluster(`kubernetesVersion: ${minor}.0\n${spec}`);
