import { describe, test } from "vitest";
import {
  changing,
  cluster,
  clusterClass,
  controlPlane,
  controlPlaneTemplate,
  documents,
  edited,
  hazard,
  infrastructure,
  inTemplate,
  machine,
  ownedCluster,
  replacing,
  resourceSet,
  V1BETA1,
} from "./objects";

const ranges = (pods, services = "10.96.0.0/12", metadata = "") =>
  cluster(
    `infrastructureRef: {kind: AWSCluster, name: main}\nclusterNetwork:\n  pods: {cidrBlocks: [${pods}]}\n  services: {cidrBlocks: [${services}]}`,
    { metadata },
  );
const topology = (pools) =>
  cluster(
    `topology:\n  classRef: {name: main}\n  workers:\n    machineDeployments:\n${pools.map((pool) => `    - ${pool}`).join("\n")}`,
  );

test("address ranges must lie apart", () => {
  const { finds, silent } = hazard("overlapping-ranges");
  const aws = (spec) => infrastructure("AWSCluster", "v1beta2")(spec);
  finds(ranges("10.0.0.0/8"), "services", "warning: the pod range").fix(
    'Use "192.168.0.0/16"',
    replacing("10.96.0.0/12", "192.168.0.0/16"),
  );
  finds(documents(ranges("10.0.0.0/16"), aws("region: a")), "pods", "warning: default network");
  silent(documents(ranges("10.0.0.0/16"), aws("network: {vpc: {id: vpc-1}}")));
  silent(documents(ranges("10.0.0.0/16", undefined, "labels: {cni: aws-vpc}"), aws("region: a")));
});

test("a live endpoint stays, and a second name goes into the certificate", () => {
  const { finds, silent } = hazard("endpoint-changed");
  const before = documents(
    ownedCluster("controlPlaneEndpoint: {host: old.example.com, port: 6443}"),
    controlPlane("replicas: 3"),
  );
  finds(changing(before, "old.", "new."), "new.", 'warning: from "old.example.com"').fix(
    'Keep the old host, and add "new.example.com" to certSANs',
    `${before}  kubeadmConfigSpec:\n    clusterConfiguration:\n      apiServer:\n        certSANs:\n        - new.example.com\n`,
  );
  silent(edited(before.replace("old.example.com", '""'), before));
});

test("a live network stays, though a default may be spelled out", () => {
  const { finds, silent } = hazard("network-changed");
  const gcp = infrastructure("GCPCluster")("region: a");
  finds(changing(gcp, "region: a", "region: a\n  network: {name: other}"), "other", "warning").fix(
    "Revert: remove name",
    gcp,
  );
  finds(changing(ranges("10.0.0.0/16"), "10.0.", "10.1."), "pods", "warning: 10.0.0.0/16");
  silent(changing(gcp, "region: a", "network: {name: default}"));
});

describe("topology pools", () => {
  const [a, b] = ["{name: a, class: small}", "{name: b, class: large}"];

  test("are deleted by a rename or a removal", () => {
    const { finds, silent } = hazard("topology-pool-removed");
    finds(edited(topology([a]), topology([b])), "name: b", 'warning: "a" becomes "b"').fix(
      "Keep both pools",
      topology([b, "name: a\n      class: small"]),
    );
    finds(edited(topology([a, b]), topology([b])), "machineDeployments", 'warning: "a" is removed');
    silent(edited(topology(["{name: a, replicas: 0}", b]), topology([b])));
    silent(edited(topology([a]), topology(['{name: "${POOL}"}'])));
  });

  test("must go before their class", () => {
    const { finds, silent } = hazard("worker-class-removed-early");
    const classes = (...names) =>
      clusterClass(`workers:\n  machineDeployments:\n${names.map((name) => `  - class: ${name}`).join("\n")}`);
    const after = documents(classes("large"), topology([b]));
    finds(
      edited(documents(classes("small", "large"), topology([a, b])), after),
      "machineDeployments",
      "warning: refused",
    ).fix('Put worker class "small" back', documents(classes("large", "small"), topology([b])));
    silent(edited(documents(classes("small", "large"), topology([b])), after));
  });
});

test("a topology's kubeadm control plane is odd, unless etcd is external", () => {
  const { finds, silent } = hazard("even-topology-replicas");
  const even = cluster("topology:\n  classRef: {name: main}\n  controlPlane: {replicas: 2}");
  const withEtcd = (etcd) =>
    documents(
      even,
      clusterClass("controlPlane:\n  templateRef: {kind: KubeadmControlPlaneTemplate, name: main}"),
      controlPlaneTemplate(inTemplate(`kubeadmConfigSpec: {clusterConfiguration: {etcd: {${etcd}: {}}}}`)),
    );
  finds(withEtcd("local"), "replicas", "warning").fix("Use 3", replacing("replicas: 2", "replicas: 3"));
  silent(withEtcd("external"));
  silent(even);
});

test("a control plane does not go back", () => {
  const { finds, silent } = hazard("control-plane-downgrade");
  const before = controlPlane("version: v1.33.1");
  finds(changing(before, "33.1", "32.9"), "32.9", "warning").fix('Revert version to "v1.33.1"', before);
  finds(changing(before, "33.1", "33.0"), "33.0", "info");
  silent(changing(before, "v1.33.1", "1.33.1"));
});

test("a pause holds back edits", () => {
  const { finds, silent } = hazard("paused");
  finds(ownedCluster("paused: true"), "paused", "warning").fix("End the pause", ownedCluster());
  const annotated = controlPlane("replicas: 3", { metadata: 'annotations: {cluster.x-k8s.io/paused: "false"}' });
  finds(changing(annotated, "replicas: 3", "replicas: 5"), "paused", "warning: the edit to replicas");
  silent(ownedCluster("paused: false"));
});

describe("resource sets", () => {
  const naming = (kind, more = "") => resourceSet(`resources:\n- {kind: ${kind}, name: cni}\n${more}`);
  const resource = (kind) => `apiVersion: v1\nkind: ${kind}\nmetadata: {name: cni}\ndata: {mtu: small}\n`;

  test("apply once unless they reconcile", () => {
    const { finds, silent } = hazard("resource-set-applies-once");
    const before = documents(naming("ConfigMap"), resource("ConfigMap"));
    const reconciling = before.replace("cni}\n", "cni}\n  strategy: Reconcile\n");
    const found = finds(changing(before, "small", "large"), "- {kind", "warning: data.mtu");
    found.fix(
      'Recreate the set as "main-v2" with Reconcile',
      reconciling.replace("main", "main-v2").replace("small", "large"),
    );
    found.fix('Revert ConfigMap "cni"', before);
    silent(changing(reconciling, "small", "large"));
  });

  test("read only Secrets of their type", () => {
    const { finds, silent } = hazard("resource-set-secret-type");
    finds(documents(naming("Secret"), resource("Secret")), "- {kind", "warning: Opaque").fix(
      "Set the Secret's type",
      (text) => `${text}type: addons.cluster.x-k8s.io/resource-set\n`,
    );
    silent(documents(naming("ConfigMap"), resource("ConfigMap")));
    silent(naming("Secret"));
  });
});

test("fields that conversion drops do nothing from Cluster API 1.11", () => {
  const { finds, silent } = hazard("dropped-field");
  const text = controlPlane(
    "replicas: 3\nkubeadmConfigSpec:\n  clusterConfiguration:\n    networking: {dnsDomain: a.local}",
    V1BETA1,
  );
  finds(text, "networking", "info").fix(
    "Remove networking",
    controlPlane("replicas: 3\nkubeadmConfigSpec: {}", V1BETA1),
  );
  finds(changing(text, "a.local", "b.local"), "networking", "warning: the edit does nothing");
  finds(machine("infrastructureRef: {namespace: far}", { ...V1BETA1, metadata: "namespace: near" }), "far", "warning");
  silent(text, { clusterApi: "1.10" });
});
