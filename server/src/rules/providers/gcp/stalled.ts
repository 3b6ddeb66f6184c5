import { type Context, clusterOf, controlPlaneOf, defineRule, type Manifest, sole, usersOf } from "../../api";
import { checkTable } from "../../constraints/check-table";

const LONGEST_NAME = 63;
const USUAL_ZONE_COUNT = 3;

/** The load balancer has an instance group in each zone, named CLUSTER-TAG-ZONE. */
function checkDerivedName(infrastructure: Manifest, { report, workspace }: Context): void {
  if (infrastructure.kind !== "GCPCluster") return;
  if (!infrastructure.annotation("cluster.x-k8s.io/managed-by").isAbsent) return;
  const name = clusterOf(workspace, infrastructure)?.get("metadata.name").string;
  const region = infrastructure.get("spec.region").string;
  const tag = infrastructure.get("spec.loadBalancer.apiServerInstanceGroupTagOverride").or("apiserver");
  if (!name || !region || !tag) return;
  const room = LONGEST_NAME - `-${tag}-${region}-a`.length;
  if (name.length <= room && /^[a-z][^.]*$/.test(name)) return;
  report({
    at: infrastructure.get("metadata.name"),
    check: "derived-name",
    message: `The load balancer will not be made: Google Cloud refuses the names that come from the Cluster's. Give the Cluster one that starts with a letter, has no dot, and has at most ${room} characters.`,
  });
}

function checkRegionalReplicas(pool: Manifest, { report, workspace }: Context): void {
  if (pool.kind !== "GCPManagedMachinePool") return;
  const isRegional = controlPlaneOf(workspace, pool)?.get("spec.location").string?.split("-").length === 2;
  const replicas = sole(usersOf(workspace, pool))?.get("spec.replicas").number;
  const locations = pool.get("spec.nodeLocations");
  const zones = locations.children.length || USUAL_ZONE_COUNT;
  if (!isRegional || replicas === undefined || !locations.isComplete || replicas % zones === 0) return;
  report({
    at: locations,
    check: "replicas-across-zones",
    message: `This pool will not be made: a regional cluster spreads it evenly over ${zones} zones, and its MachinePool has ${replicas} replicas. Use a multiple of ${zones}, or change nodeLocations.`,
  });
}

const GROUP = "apiGroup: infrastructure.cluster.x-k8s.io";

const REGIONAL_POOL = {
  kind: "GCPManagedMachinePool",
  bad: `metadata.name: main
---
kind: MachinePool
spec: {clusterName: main, replicas: 2}
spec.template.spec.infrastructureRef: {${GROUP}, kind: GCPManagedMachinePool, name: main}
---
kind: Cluster
metadata.name: main
spec.controlPlaneRef: {${GROUP}, kind: GCPManagedControlPlane, name: main}
---
kind: GCPManagedControlPlane
metadata.name: main
spec.location: europe-west1`,
  good: "kind: MachinePool\nspec.replicas: 3",
};

export const stalled = defineRule({
  id: "gcp/stalled",
  severity: "warning",
  summary: "The GCP provider admits an object that its controller, or Google Cloud, cannot act on.",
  why: "The apply succeeds, and the failure shows only later, in conditions and in the log of the controller.",
  link: "https://cluster-api-gcp.sigs.k8s.io/",
  example: REGIONAL_POOL,
  checks: {
    "replicas-across-zones": REGIONAL_POOL,
    "derived-name": {
      kind: "GCPCluster",
      bad: `metadata.name: main
spec.region: northamerica-northeast1
---
kind: Cluster
metadata.name: payments-production-primary-01
spec.infrastructureRef: {${GROUP}, kind: GCPCluster, name: main}`,
      good: "spec.loadBalancer.apiServerInstanceGroupTagOverride: api",
    },
  },
  appliesTo: ({ kind }) => kind.startsWith("GCP"),
  check: checkTable("gcp/stalled", checkDerivedName, checkRegionalReplicas),
});
