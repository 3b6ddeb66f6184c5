import { readFileSync } from "node:fs";
import { join } from "node:path";
import { classWith, controlPlane, deployment } from "./cluster-api.mjs";

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const ZONES = ["a", "b", "c"];

const etcdCluster = (name) => `  - name: ${name}
    cpuRequest: 200m
    memoryRequest: 100Mi
    etcdMembers:
${ZONES.map((zone) => `    - name: ${zone}\n      instanceGroup: control-plane-${zone}\n      encryptedVolume: true`).join("\n")}`;

const subnet = (zone, index) => `  - name: eu-west-1${zone}
    cidr: 172.20.${32 * (index + 1)}.0/19
    type: Public
    zone: eu-west-1${zone}`;

const cluster = (name) => `apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata:
  name: ${name}
spec:
  api:
    loadBalancer:
      class: Network
      type: Public
  authorization:
    rbac: {}
  channel: stable
  cloudProvider: aws
  configBase: s3://example-kops-state/${name}
  etcdClusters:
${["main", "events"].map(etcdCluster).join("\n")}
  iam:
    legacy: false
  kubeAPIServer:
    auditLogMaxAge: 100
    featureGates:
      InPlacePodVerticalScaling: "true"
  kubelet:
    anonymousAuth: false
    maxPods: 110
  kubernetesApiAccess:
  - 203.0.113.0/24
  kubernetesVersion: 1.34.3
  networkCIDR: 172.20.0.0/16
  networking:
    cilium:
      enableNodePort: false
  nonMasqueradeCIDR: 100.64.0.0/10
  sshAccess:
  - 203.0.113.0/24
  subnets:
${ZONES.map(subnet).join("\n")}
  topology:
    dns:
      type: Public
`;

function group(clusterName, index) {
  const zone = ZONES[index % ZONES.length];
  const isControlPlane = index < ZONES.length;
  const name = isControlPlane ? `control-plane-${zone}` : `nodes-${index}`;
  return `apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: ${name}
  labels:
    kops.k8s.io/cluster: ${clusterName}
spec:
  image: 099720109477/ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-amd64-server-20250610
  machineType: m6i.large
  maxSize: ${isControlPlane ? 1 : 10}
  minSize: 1
  role: ${isControlPlane ? "Master" : "Node"}
  rootVolumeSize: 100
  rootVolumeType: gp3
  cloudLabels:
    team: team-${index}
  instanceMetadata:
    httpPutResponseHopLimit: 3
    httpTokens: required
  nodeLabels:
    kops.k8s.io/instancegroup: ${name}
    pool: general
  subnets:
  - eu-west-1${zone}
`;
}

export const kopsFile = (groups, name = "prod.example.com") =>
  [cluster(name), ...times(groups, (index) => group(name, index))].join("---\n");

/** Public manifests, by their place in the folder that `BENCH_MANIFESTS` names. */
const REAL = [
  { name: "real kOps cluster", path: "kops/1.36/create_cluster-complex-private.yaml", edited: "maxSize" },
  {
    name: "real Cluster API template",
    path: "cluster-api/oci/templates/cluster-template-local-vcn-peering.yaml",
    edited: "replicas",
  },
  {
    name: "real ClusterClass",
    path: "cluster-api/docker/v1.14.0/e2e/clusterclass-quick-start.yaml",
    edited: "timeoutSeconds",
  },
];

const { BENCH_MANIFESTS } = process.env;

/** `edited` is the key whose value the edits change. */
export const WORKLOADS = [
  { name: "kOps, 10 groups", text: kopsFile(10), edited: "rootVolumeSize" },
  { name: "kOps, 200 groups", text: kopsFile(200), edited: "rootVolumeSize" },
  {
    name: "Cluster API on AWS",
    text: [controlPlane(), ...times(6, (index) => deployment(`workers-${index}`))].join("---\n"),
    edited: "replicas",
  },
  { name: "long ClusterClass", text: classWith(205), edited: "maxProperties" },
  ...(BENCH_MANIFESTS ? REAL : []).map(({ path, ...workload }) => ({
    ...workload,
    text: readFileSync(join(BENCH_MANIFESTS, path), "utf8"),
  })),
];
