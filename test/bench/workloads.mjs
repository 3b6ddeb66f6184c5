import { readFileSync } from "node:fs";

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const ZONES = ["a", "b", "c"];

/** A starter snippet with its defaults filled in. */
export const starter = (name) =>
  readFileSync(`schemas/starters/${name}.snippet`, "utf8").replaceAll(/\$\{\d+:([^}]*)\}/g, "$1");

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

/** Defeats the copying of alike documents: each gets a comment of its own, and so does the value that is edited. */
export function unalike(text, mark = "") {
  let count = 0;
  return text
    .replaceAll(/^(?: {2}kubelet| {2}cloudLabels):\n/gm, (line) => `  # ${mark} ${count++}.\n${line}`)
    .replaceAll(": 100\n", ": 100 # Edited.\n");
}

const variable = (index) => `  - name: setting${index}
    required: false
    schema:
      openAPIV3Schema:
        type: object
        maxProperties: 100
        properties:
          size:
            type: integer
          label:
            type: string
`;

const patch = (index) => `  - name: setting${index}
    enabledIf: "{{ if .setting${index} }}true{{ end }}"
    definitions:
    - selector:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSClusterTemplate
        matchResources:
          infrastructureCluster: true
      jsonPatches:
      - op: add
        path: /spec/template/spec/additionalTags/tag${index}
        valueFrom:
          variable: setting${index}.label
`;

export const deployment = (index) =>
  starter("machine-deployment").replaceAll("workers", `workers-${index}`).replace("replicas: 3", "replicas: 100");

export const classWith = (count) =>
  starter("cluster-class").replace(
    "  patches:\n",
    `${times(count, variable).join("")}  patches:\n${times(count, patch).join("")}`,
  );

/** `edited` is the key, with the value 100, that the edits change; its last occurrence also holds the planted fault. */
export const WORKLOADS = [
  { name: "kOps, 10 groups", text: kopsFile(10), edited: "rootVolumeSize" },
  { name: "kOps, 200 groups", text: kopsFile(200), edited: "rootVolumeSize" },
  { name: "kOps, 200 groups, editing the Cluster", text: kopsFile(200), edited: "auditLogMaxAge" },
  { name: "kOps, 200 groups, no two alike", text: unalike(kopsFile(200)), edited: "rootVolumeSize" },
  {
    name: "Cluster API on AWS",
    text: [starter("control-plane"), ...times(6, deployment)].join("---\n"),
    edited: "replicas",
  },
  {
    name: "one ClusterClass",
    text: classWith(206),
    edited: "maxProperties",
  },
];
