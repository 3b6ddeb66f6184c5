import type { Example } from "../api";

const classPrinting = (expression: string): string => `apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: main}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterTemplate, name: main}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: main}
  variables:
  - {name: account, required: false, schema: {openAPIV3Schema: {type: integer, default: 123456789}}}
  - {name: team, required: false, schema: {openAPIV3Schema: {type: string}}}
  patches:
  - name: key
    definitions:
    - selector: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterTemplate, matchResources: {infrastructureCluster: true}}
      jsonPatches:
      - op: add
        path: /spec/template/spec/sshKeyName
        valueFrom:
          template: key-{{ ${expression} }}
`;

const TEMPLATES_AND_CLUSTER = `apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterTemplate
metadata: {name: main}
spec: {template: {spec: {region: eu-west-1}}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: main}
spec: {template: {spec: {kubeadmConfigSpec: {format: cloud-config}}}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: main}
spec: {topology: {classRef: {name: main}, version: v1.34.1}}
`;

/** A class whose one patch prints a template expression. */
export const classExample = (bad: string, good: string): Example => ({
  verbatim: true,
  file: "class.yaml",
  beside: { "cluster.yaml": TEMPLATES_AND_CLUSTER },
  bad: classPrinting(bad),
  good: classPrinting(good),
});
