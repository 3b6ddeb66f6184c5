apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: atlas-md-0
  namespace: fleet
spec:
  clusterName: atlas
  replicas: 5
  selector:
    matchLabels:
      pool: general
  template:
    metadata:
      labels:
        pool: general
    spec:
      clusterName: atlas
      version: v1.33.4
      failureDomain: zone-b
      bootstrap:
        configRef:
          kind: KubeadmConfigTemplate
          name: atlas-md-0
          apiGroup: bootstrap.cluster.x-k8s.io
      infrastructureRef:
        kind: DockerMachineTemplate
        name: atlas-md-0
        apiGroup: infrastructure.cluster.x-k8s.io
      minReadySeconds: 30
      deletion:
        nodeDrainTimeoutSeconds: 600
  rollout:
    after: "2026-05-04T22:00:00Z"
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 10%
        maxSurge: 2
  machineNaming:
    template: "{{ .cluster.name }}-w-{{ .random }}"
  remediation:
    maxInFlight: 1
  deletion:
    order: Oldest
