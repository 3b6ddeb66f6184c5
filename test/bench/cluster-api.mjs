const [CORE, CONTROL_PLANE, BOOTSTRAP, INFRASTRUCTURE] = ["", "controlplane.", "bootstrap.", "infrastructure."].map(
  (prefix) => `${prefix}cluster.x-k8s.io`,
);

const indent = (text, width) => text.replaceAll(/^(?=.)/gm, " ".repeat(width));

const object = (group, kind, name, spec) =>
  `apiVersion: ${group}/v1beta2\nkind: ${kind}\nmetadata:\n  name: ${name}\nspec:\n${indent(spec, 2)}\n`;

const template = (group, kind, name, spec) => object(group, kind, name, `template:\n  spec:\n${indent(spec, 4)}`);

const reference = (group, kind, name) => `apiGroup: ${group}\nkind: ${kind}\nname: ${name}`;

const templateRef = (group, kind) => `templateRef:\n  apiVersion: ${group}/v1beta2\n  kind: ${kind}\n  name: standard`;

const REGISTRATION = "  nodeRegistration:\n    kubeletExtraArgs:\n    - name: cloud-provider\n      value: external";
const JOIN = `joinConfiguration:\n${REGISTRATION}`;
const KUBEADM = `kubeadmConfigSpec:\n${indent(`initConfiguration:\n${REGISTRATION}\n${JOIN}`, 2)}`;
const MACHINE = "iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io\ninstanceType: m6i.large";

const machineTemplate = (name, spec = MACHINE) => template(INFRASTRUCTURE, "AWSMachineTemplate", name, spec);

export const cluster = () =>
  [
    object(
      CORE,
      "Cluster",
      "prod",
      `controlPlaneRef:
${indent(reference(CONTROL_PLANE, "KubeadmControlPlane", "prod"), 2)}
infrastructureRef:
${indent(reference(INFRASTRUCTURE, "AWSCluster", "prod"), 2)}`,
    ),
    object(INFRASTRUCTURE, "AWSCluster", "prod", "region: eu-west-1"),
  ].join("---\n");

export const controlPlane = (machine) =>
  [
    object(
      CONTROL_PLANE,
      "KubeadmControlPlane",
      "prod",
      `replicas: 3
version: v1.36.2
machineTemplate:
  spec:
    infrastructureRef:
${indent(reference(INFRASTRUCTURE, "AWSMachineTemplate", "prod"), 6)}
${KUBEADM}`,
    ),
    machineTemplate("prod", machine),
  ].join("---\n");

export const deployment = (name, replicas = 100, machine = MACHINE) =>
  [
    object(
      CORE,
      "MachineDeployment",
      name,
      `clusterName: prod
replicas: ${replicas}
template:
  spec:
    clusterName: prod
    version: v1.36.2
    bootstrap:
      configRef:
${indent(reference(BOOTSTRAP, "KubeadmConfigTemplate", name), 8)}
    infrastructureRef:
${indent(reference(INFRASTRUCTURE, "AWSMachineTemplate", name), 6)}`,
    ),
    template(BOOTSTRAP, "KubeadmConfigTemplate", name, JOIN),
    machineTemplate(name, machine),
  ].join("---\n");

export const healthCheck = (name) =>
  object(
    CORE,
    "MachineHealthCheck",
    name,
    `clusterName: prod
selector:
  matchLabels:
    cluster.x-k8s.io/deployment-name: ${name}
checks:
  unhealthyNodeConditions:
  - type: Ready
    status: Unknown
    timeoutSeconds: 300`,
  );

const variable = (_, index) => `- name: setting${index}
  required: false
  schema:
    openAPIV3Schema:
      type: object
      maxProperties: 100
      properties:
        size:
          type: integer
        label:
          type: string`;

const patch = (_, index) => `- name: setting${index}
  enabledIf: "{{ if .setting${index} }}true{{ end }}"
  definitions:
  - selector:
      apiVersion: ${INFRASTRUCTURE}/v1beta2
      kind: AWSClusterTemplate
      matchResources:
        infrastructureCluster: true
    jsonPatches:
    - op: add
      path: /spec/template/spec/additionalTags/tag${index}
      valueFrom:
        variable: setting${index}.label`;

/** A class with so many variables, a patch for each, and its templates. */
export const classWith = (length) =>
  [
    object(
      CORE,
      "ClusterClass",
      "standard",
      `infrastructure:
${indent(templateRef(INFRASTRUCTURE, "AWSClusterTemplate"), 2)}
controlPlane:
${indent(templateRef(CONTROL_PLANE, "KubeadmControlPlaneTemplate"), 2)}
  machineInfrastructure:
${indent(templateRef(INFRASTRUCTURE, "AWSMachineTemplate"), 4)}
workers:
  machineDeployments:
  - class: worker
    bootstrap:
${indent(templateRef(BOOTSTRAP, "KubeadmConfigTemplate"), 6)}
    infrastructure:
${indent(templateRef(INFRASTRUCTURE, "AWSMachineTemplate"), 6)}
variables:
${Array.from({ length }, variable).join("\n")}
patches:
${Array.from({ length }, patch).join("\n")}`,
    ),
    template(INFRASTRUCTURE, "AWSClusterTemplate", "standard", "region: eu-west-1\nadditionalTags:\n  team: platform"),
    template(CONTROL_PLANE, "KubeadmControlPlaneTemplate", "standard", KUBEADM),
    template(BOOTSTRAP, "KubeadmConfigTemplate", "standard", JOIN),
    machineTemplate("standard"),
  ].join("---\n");

export const clusterOfClass = (name) =>
  object(
    CORE,
    "Cluster",
    name,
    `topology:
  classRef:
    name: standard
  version: v1.36.2
  controlPlane:
    replicas: 3
  workers:
    machineDeployments:
    - class: worker
      name: workers
      replicas: 3
  variables:
  - name: setting0
    value:
      label: ${name}`,
  );
