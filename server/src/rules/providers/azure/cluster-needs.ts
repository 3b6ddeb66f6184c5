import { type Context, clusterOf, defineRule, follow, type Manifest, own, quote, usersOf } from "../../api";
import { specOf } from "../spec";
import { azure, clusterWith, poolOf, referenceTo } from "./objects";

/** For the kinds that come in pairs: the Cluster's other reference, and the kind that it must name. */
const PARTNERS: Record<string, [field: string, kind: string]> = {
  AzureManagedControlPlane: ["infrastructureRef", "AzureManagedCluster"],
  AzureManagedCluster: ["controlPlaneRef", "AzureManagedControlPlane"],
  AzureASOManagedControlPlane: ["infrastructureRef", "AzureASOManagedCluster"],
  AzureASOManagedCluster: ["controlPlaneRef", "AzureASOManagedControlPlane"],
};

const RKE2_PORT = 9345;

function checkPartner(manifest: Manifest, { report, workspace }: Context): void {
  const [field, kind] = own(PARTNERS, manifest.kind) ?? [];
  const at = field ? clusterOf(workspace, manifest)?.get(`spec.${field}.kind`) : undefined;
  if (at?.string === undefined || at.string === kind) return;
  const message = `The cluster will never come up: an ${manifest.kind} works only with an ${kind}. Refer to one here.`;
  report({ at, check: "partner-kind", severity: "error", message });
}

function checkIdentity(manifest: Manifest, { report, workspace }: Context): void {
  const at = manifest.get("spec.identityRef.name");
  const allowed = follow(workspace, manifest.get("spec.identityRef"))?.get("spec.allowedNamespaces");
  if (!allowed?.isCertain) return;
  const namespace = manifest.get("metadata.namespace").string;
  const list = allowed.get("list");
  const isLeftOut =
    namespace !== undefined &&
    list.isSet &&
    allowed.get("selector").isAbsent &&
    list.children.every(({ string }) => string !== namespace);
  if (!allowed.isAbsent && !isLeftOut) return;
  const message = isLeftOut
    ? `The cluster will not be provisioned: its identity does not allow the namespace ${quote(namespace)}. Add that to the identity's allowedNamespaces.`
    : "The cluster will not be provisioned: an identity without allowedNamespaces serves no namespace, not even its own. List this one there, or write {} for all.";
  report({ at, check: "namespace-not-allowed", message });
}

function checkRke2Port(manifest: Manifest, { report, workspace }: Context): void {
  const reference = clusterOf(workspace, manifest)?.get("spec.controlPlaneRef");
  if (reference?.get("kind").string !== "RKE2ControlPlane") return;
  const method = follow(workspace, reference)?.get("spec.registrationMethod").or("control-plane-endpoint");
  const { values, complete } = manifest.root.all("spec.networkSpec.additionalAPIServerLBPorts[].port");
  if (method !== "control-plane-endpoint" || !complete || values.some(({ number }) => number === RKE2_PORT)) return;
  report({
    at: manifest.get("spec.networkSpec.additionalAPIServerLBPorts"),
    check: "rke2-port",
    message: `Only the first RKE2 node will come up: the others register on port ${RKE2_PORT}, which the load balancer does not forward. Add it to networkSpec.additionalAPIServerLBPorts, and allow it in the control plane's security group.`,
  });
}

function checkSubnetChoice(manifest: Manifest, { report, workspace }: Context): void {
  const isPool = manifest.kind === "AzureMachinePool";
  const machine = isPool ? manifest.get("spec.template") : specOf(manifest);
  if (!machine.get("subnetName").isAbsent || !machine.get("networkInterfaces[0].subnetName").isAbsent) return;
  const workers = usersOf(workspace, manifest).find(
    ({ kind }) => kind === "MachineDeployment" || kind === "MachinePool",
  );
  const reference = workers && clusterOf(workspace, workers)?.get("spec.infrastructureRef");
  const roles = reference && follow(workspace, reference)?.root.all("spec.networkSpec.subnets[].role").values;
  const choices = roles?.filter(
    ({ string, isConditional }) => !isConditional && (string === "node" || (isPool && string === "cluster")),
  );
  if (!choices || choices.length < 2) return;
  report({
    at: machine.get("networkInterfaces[0].subnetName"),
    check: "subnet-not-chosen",
    severity: "error",
    message:
      "No machine will be created: the cluster has several subnets for nodes. Name one in networkInterfaces[0].subnetName.",
  });
}

const CLUSTER = clusterWith("infrastructureRef", "AzureCluster");

const namespaceNotAllowed = {
  kind: "AzureCluster",
  bad: "spec.identityRef: {kind: AzureClusterIdentity, name: main}\n---\nkind: AzureClusterIdentity\nspec.type: WorkloadIdentity",
  good: "kind: AzureClusterIdentity\nspec.allowedNamespaces: {}",
};

export const clusterNeeds = defineRule({
  id: "azure/cluster-needs",
  severity: "warning",
  summary: "An Azure object needs something that another object of its cluster does not give.",
  why: "Each object is admitted on its own, so the cluster waits for ever and only the controller's log says why.",
  link: "https://capz.sigs.k8s.io/self-managed/troubleshooting",
  example: namespaceNotAllowed,
  checks: {
    "namespace-not-allowed": namespaceNotAllowed,
    "partner-kind": {
      kind: "AzureManagedControlPlane",
      bad: `spec.location: westeurope\n${CLUSTER}\nspec.controlPlaneRef: ${referenceTo("AzureManagedControlPlane")}`,
      good: "kind: Cluster\nspec.infrastructureRef.kind: AzureManagedCluster",
    },
    "rke2-port": {
      kind: "AzureCluster",
      bad: `spec.location: westeurope\n${CLUSTER}\nspec.controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: RKE2ControlPlane, name: main}\n---\nkind: RKE2ControlPlane\nspec.registrationMethod: control-plane-endpoint`,
      good: "spec.networkSpec.additionalAPIServerLBPorts: [{name: rke2, port: 9345}]",
    },
    "subnet-not-chosen": {
      kind: "AzureMachinePool",
      bad: `spec.template.vmSize: Standard_D2s_v3\n${poolOf("AzureMachinePool")}\n${CLUSTER}\n---\nkind: AzureCluster\nspec.networkSpec.subnets: [{name: web, role: node}, {name: data, role: node}]`,
      good: "spec.template.networkInterfaces: [{subnetName: web}]",
    },
  },
  reportsOnRelated: true,
  appliesTo: azure("AzureCluster", "AzureMachineTemplate", "AzureMachinePool", ...Object.keys(PARTNERS)),

  check(manifest, context) {
    if (manifest.kind.startsWith("AzureMachine")) return checkSubnetChoice(manifest, context);
    checkPartner(manifest, context);
    checkIdentity(manifest, context);
    if (manifest.kind === "AzureCluster") checkRke2Port(manifest, context);
  },
});
