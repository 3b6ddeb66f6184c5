/** A chart of one kOps group, by the paths of its files. */
export const CHART = {
  "chart/Chart.yaml": "apiVersion: v2\nname: groups\nversion: 1.0.0\n",
  "chart/values.yaml": "group:\n  role: Node\n  size: 2\n  extra:\n    rootVolumeSize: 50\n",
  "chart/templates/_helpers.tpl": '{{- define "sizes" -}}\nminSize: {{ .Values.group.size }}\nmaxSize: 9\n{{- end }}\n',
  "chart/templates/group.yaml": `apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: nodes
  labels:
    kops.k8s.io/cluster: prod.example.com
spec:
  role: {{ .Values.group.role }}
  {{- include "sizes" . | nindent 2 }}
  {{- with .Values.group.image }}
  image: {{ . }}
  {{- end }}
  {{- toYaml .Values.group.extra | nindent 2 }}
`,
};

export const releaseWith = (values) => `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: prod
spec:
  chart:
    spec:
      chart: ./chart
      sourceRef: { kind: GitRepository, name: own }
  values:
${values.replaceAll(/^(?=.)/gm, "    ")}`;

export const CLASS = `apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: standard
spec:
  infrastructure:
    templateRef: { apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterTemplate, name: base }
  controlPlane:
    templateRef: { apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: base }
  variables:
    - name: scheme
      required: true
      schema: { openAPIV3Schema: { type: string } }
  patches:
    - name: scheme
      definitions:
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AWSClusterTemplate
            matchResources: { infrastructureCluster: true }
          jsonPatches:
            - op: add
              path: /spec/template/spec/controlPlaneLoadBalancer/scheme
              valueFrom: { variable: scheme }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterTemplate
metadata:
  name: base
spec:
  template:
    spec:
      region: eu-west-1
      controlPlaneLoadBalancer: { crossZoneLoadBalancing: true }
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata:
  name: base
spec:
  template:
    spec:
      kubeadmConfigSpec: { format: cloud-config }
`;

export const clusterWith = (scheme, name = "prod") => `apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: ${name}
spec:
  topology:
    classRef: { name: standard }
    version: v1.33.1
    variables:
      - name: scheme
        value: ${scheme}
`;
