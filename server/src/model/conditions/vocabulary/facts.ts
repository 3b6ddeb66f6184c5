import { type Scalar } from "../../../syntax/nodes";
import { type Value } from "../../../syntax/value";
import { type Manifest } from "../../../workspace/index/manifest";
import { clusterOf, membersOf, ofCluster } from "../../../workspace/relations/membership";
import { infrastructureRefsOf, placesIn } from "../../cluster-api/fields";
import { CONTROL_PLANE_LABEL } from "../../cluster-api/metadata-keys";
import { providerKind } from "../../cluster-api/providers";
import { isIpv6 } from "../../kops/address-ranges";
import { CLOUD_LABEL, cloudOf } from "../../kops/cloud";
import { dnsModeOf, roleOf, textOr } from "../../kops/effective";
import { distributionOfNodes, hasOwnNodeProfiles, hasOwnSetup } from "../../kops/nodes";
import { observe, type RuleInputs } from "../subjects";

/** Null for unset, and undefined where it cannot be known. */
type Fact = (manifest: Manifest, context: RuleInputs) => Scalar | undefined;

function clusterFact(read: (cluster: Manifest) => string | boolean | undefined): Fact {
  const query = ofCluster(read);
  return (manifest, { workspace }) => query(workspace, manifest);
}

/** Whether a group in view passes a test. */
const groupFact =
  (passes: (group: Manifest) => boolean): Fact =>
  (manifest, { workspace }) => {
    const cluster = clusterOf(workspace, manifest);
    return cluster && membersOf(workspace, cluster, "InstanceGroup").some(passes);
  };

const equals = (value: Value, wanted: string): boolean | undefined =>
  value.isUnknown ? undefined : value.string === wanted;

/** Whether any value that a pattern reaches passes a test. */
function anyOf(cluster: Manifest, pattern: string, passes: (text: string | undefined) => boolean): boolean | undefined {
  const { values, complete } = cluster.root.all(pattern);
  if (values.some(({ string }) => passes(string))) return true;
  return complete && values.length > 0 ? false : undefined;
}

/** The gate is on unless the cluster lists gates of its own; the last mention counts. */
function allowsStaticCapacity(cluster: Manifest): boolean | undefined {
  const gates = textOr(cluster.get("spec.karpenter.featureGates"), "StaticCapacity=true")?.split(",");
  return gates && /=\s*true\s*$/i.test(gates.findLast((gate) => /^\s*StaticCapacity\s*=/.test(gate)) ?? "");
}

function hasOnlyUtilitySubnets(cluster: Manifest): boolean | undefined {
  const hasOther = anyOf(cluster, "spec.subnets[].type", (type) => type !== "Utility");
  return hasOther === undefined ? undefined : !hasOther;
}

/** Even an empty name counts, and is what `kops create cluster` writes. */
function hasExternalNetwork(cluster: Manifest): boolean | undefined {
  const { isSet, isUnknown } = cluster.get("spec.cloudConfig.openstack.router.externalNetwork");
  return isUnknown ? undefined : isSet;
}

function bootstrapFormatOf(manifest: Manifest): Scalar | undefined {
  const format = observe(placesIn(manifest, "KubeadmConfigSpec.format")[0]);
  return typeof format === "symbol" ? undefined : format;
}

function hasControlPlaneLabel(manifest: Manifest): boolean | undefined {
  const label = manifest.label(CONTROL_PLANE_LABEL);
  return manifest.kind === "Machine" && (label.isUnknown ? undefined : label.isWritten);
}

const runsOnBareMetal = (owner: Manifest): boolean =>
  infrastructureRefsOf(owner).some((reference) => providerKind(reference.get("kind").string).bareMetal);

/** What `$name` stands for in a condition. */
export const facts: Record<string, Fact> = {
  // Of Cluster API objects.
  format: bootstrapFormatOf,
  controlPlaneLabel: hasControlPlaneLabel,
  bareMetal: runsOnBareMetal,
  // Of kOps objects.
  cloud: clusterFact(cloudOf),
  role: roleOf,
  ipv6: clusterFact(isIpv6),
  dns: clusterFact(dnsModeOf),
  metal: clusterFact((cluster) => equals(cluster.label(CLOUD_LABEL), "metal")),
  imported: clusterFact((cluster) => equals(cluster.annotation("kops.kubernetes.io/management"), "imported")),
  privateSubnet: clusterFact((cluster) =>
    anyOf(cluster, "spec.subnets[].type", (type) => /^private$/i.test(type ?? "")),
  ),
  onlyUtilitySubnets: clusterFact(hasOnlyUtilitySubnets),
  ciliumEtcd: clusterFact((cluster) => anyOf(cluster, "spec.etcdClusters[].name", (name) => name === "cilium")),
  externalNetwork: clusterFact(hasExternalNetwork),
  bastion: groupFact((group) => roleOf(group) === "Bastion"),
  ownControlPlaneProfile: groupFact(
    (group) => roleOf(group) === "ControlPlane" && !group.get("spec.iam.profile").isAbsent,
  ),
  ownNodeProfiles: (manifest, { workspace }) => hasOwnNodeProfiles(workspace, manifest),
  distribution: (manifest, { workspace }) => distributionOfNodes(workspace, manifest)?.name,
  preparedNodes: (manifest, { workspace }) => hasOwnSetup(workspace, manifest),
  staticCapacity: clusterFact(allowsStaticCapacity),
};
