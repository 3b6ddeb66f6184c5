apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: atlas-cp
  namespace: fleet
spec:
  replicas: 3
  version: v1.33.4
  machineTemplate:
    metadata:
      labels:
        tier: control
    spec:
      infrastructureRef:
        kind: DockerMachineTemplate
        name: atlas-cp
        apiGroup: infrastructure.cluster.x-k8s.io
      readinessGates:
        - conditionType: example.com/Enrolled
      deletion:
        nodeDrainTimeoutSeconds: 900
        nodeVolumeDetachTimeoutSeconds: 300
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        certSANs:
          - api.atlas.example.com
    initConfiguration:
      timeouts:
        controlPlaneComponentHealthCheckSeconds: 1200
    joinConfiguration:
      timeouts:
        controlPlaneComponentHealthCheckSeconds: 1200
  rollout:
    before:
      certificatesExpiryDays: 30
    after: "2026-05-04T20:00:00Z"
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 0
  remediation:
    maxRetry: 3
    retryPeriodSeconds: 120
    minHealthyPeriodSeconds: 7200
  machineNaming:
    template: "{{ .kubeadmControlPlane.name }}-{{ .random }}"
