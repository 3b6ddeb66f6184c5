{{/* Labels: for every object, "quoted" or not. */}}
{{- define "chart.labels" -}}
app: {{ .Chart.Name }}
{{- if .Values.team }}
team: {{ .Values.team | quote }}
{{- end }}
{{- end -}}

{{- define "chart.script" -}}
#!/bin/sh
echo "it's: not: YAML" [
{{- end }}

{{- define "chart.controlPlane" }}
{{- $name := include "chart.name" . }}
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: {{ $name }}
  labels: {{- include "chart.labels" . | nindent 4 }}
  annotations:
    {{- range $key, $value := .Values.annotations }}
    {{ $key }}: {{ $value | quote }}
    {{- end }}
spec:
  replicas: {{ if .Values.small }}1{{ else }}3{{ end }}
  version: v1.31.4
  rolloutBefore:
    certificatesExpiryDays: 21
  machineTemplate:
    infrastructureRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      name: {{ printf "%s-%s" $name (include "chart.hash" (dict "data" .Values.machine
        "salt" .Release.Name)) }}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        certSANs: [{{ range $i, $san := .Values.sans }}{{ if $i }}, {{ end }}{{ $san | quote }}{{ end }}]
        extraArgs:
          {{- with .Values.oidc }}
          oidc-issuer-url: {{ .url }}
          {{- end }}
          audit-log-maxage: "30"
        extraVolumes:
          {{- if .Values.audit }}
          - name: audit
          {{- else }}
          - name: policy
          {{- end }}
            hostPath: /etc/audit
            mountPath: /etc/audit
    joinConfiguration:
      nodeRegistration:
        name: '{{ "{{" }} ds.meta_data.local_hostname {{ `}}` }}'
    files:
      - path: /etc/setup.sh
        content: |
          {{- if .Values.setup }}
{{ include "chart.script" . | indent 10 }}
{{- end }}
      {{- toYaml .Values.files | nindent 6 }}
{{- end }}

{{- define "chart.cluster" }}
{{- if .Values.newApi }}
apiVersion: cluster.x-k8s.io/v1beta2
{{- else }}
apiVersion: cluster.x-k8s.io/v1beta1
{{- end }}
kind: Cluster
metadata:
  name: {{ .Release.Name }}
spec:
  paused: false
  controlPlaneRef:
    {{- if .Values.newApi }}
    apiGroup: controlplane.cluster.x-k8s.io
    {{- else }}
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    {{- end }}
    kind: KubeadmControlPlane
    name: {{ .Release.Name }}
{{- end }}

{{- define "chart.machines" }}
{{- if eq .Values.cloud "aws" }}
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: {{ .Release.Name }}
spec:
  template:
    spec:
      instanceType: {{ .Values.type | default "t3.large" }}
{{- else }}
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata:
  name: {{ .Release.Name }}
spec:
  template:
    spec:
{{ toYaml .Values.azure | indent 6 }}
{{- end }}
{{- end }}
