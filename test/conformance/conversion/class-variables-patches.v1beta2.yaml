apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: tuned
spec:
  infrastructure:
    templateRef:
      kind: DockerClusterTemplate
      name: tuned
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  controlPlane:
    templateRef:
      kind: KubeadmControlPlaneTemplate
      name: tuned
      apiVersion: controlplane.cluster.x-k8s.io/v1beta1
  variables:
    - name: auditDays
      required: false
      schema:
        openAPIV3Schema:
          type: integer
          minimum: 0
          default: 30
      deprecatedV1Beta1Metadata:
        labels:
          example.com/group: security
    - name: proxy
      required: true
      schema:
        openAPIV3Schema:
          type: object
          required:
            - url
          properties:
            url:
              type: string
            noProxy:
              type: array
              uniqueItems: true
              items:
                type: string
  patches:
    - name: audit
      enabledIf: "{{ if .auditDays }}true{{ end }}"
      definitions:
        - selector:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta1
            kind: KubeadmControlPlaneTemplate
            matchResources:
              controlPlane: true
          jsonPatches:
            - op: add
              path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/audit-log-maxage
              valueFrom:
                template: "{{ .auditDays | quote }}"
