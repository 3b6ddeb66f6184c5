import { defineRule, placesIn, type Value } from "../../../api";

/** The flags whose address must be the machine's own, by the place that holds them. */
const OWN_ADDRESS_FLAGS: Record<string, string[]> = {
  "KubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs": [
    "advertise-client-urls",
    "initial-advertise-peer-urls",
    "listen-client-urls",
    "listen-metrics-urls",
    "listen-peer-urls",
  ],
  "KubeadmConfigSpec.clusterConfiguration.controllerManager.extraArgs": ["bind-address"],
  "KubeadmConfigSpec.clusterConfiguration.scheduler.extraArgs": ["bind-address"],
  "KubeadmConfigSpec.joinConfiguration.nodeRegistration.kubeletExtraArgs": ["node-ip"],
};

const FIXED_ADDRESS = /(?:^|\/\/)(?!0\.|127\.|169\.254\.)\d+\.\d+\.\d+\.\d+(?:$|[:,])/;

/** Arguments are a map in v1beta1 and a list in v1beta2. */
const readArgument = (item: Value): { name?: string; value: Value } =>
  typeof item.key === "string"
    ? { name: item.key, value: item }
    : { name: item.get("name").string, value: item.get("value") };

const listeningOn = (address: string): string =>
  `spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs: [{name: listen-peer-urls, value: "https://${address}:2380"}]`;

export const fixedAddress = defineRule({
  id: "cluster-api/fixed-address",
  severity: "warning",
  summary: "Every machine of a control plane is given one machine's address.",
  why: "All machines share these arguments, and a component cannot listen on an address that its machine does not have.",
  link: "https://github.com/kubernetes/kubeadm/issues/1468",
  example: {
    kind: "KubeadmControlPlane",
    bad: `spec.replicas: 3\n${listeningOn("10.0.0.11")}`,
    good: listeningOn("0.0.0.0"),
  },
  appliesTo: ({ kind }) => kind === "KubeadmControlPlane",

  check(controlPlane, { report }) {
    if ((controlPlane.get("spec.replicas").number ?? 1) < 2) return;
    for (const [place, flags] of Object.entries(OWN_ADDRESS_FLAGS)) {
      for (const item of placesIn(controlPlane, place).flatMap(({ children }) => children)) {
        const { name = "", value } = readArgument(item);
        if (!flags.includes(name) || !FIXED_ADDRESS.test(value.string ?? "")) continue;
        report({
          at: value,
          message: `The control plane will not grow: all its machines get this ${name}, and only one can have the address. Remove the argument, so that each uses its own.`,
        });
      }
    }
  },
});
