# The API server admits this. The faults are on purpose.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: web-control-plane
spec:
  replicas: 3
  version: v1.34.3
  machineTemplate:
    metadata:
      annotations:
        machine.cluster.x-k8s.io/certificates-expiry: "2030-01-01T00:00:00Z"
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: web-control-plane
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
        - name: cloud-provider
          value: external
        - name: audit-log-maxage
          value: "30"
