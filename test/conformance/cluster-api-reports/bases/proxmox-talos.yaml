apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: demo
  namespace: demo
spec:
  clusterNetwork:
    pods:
      cidrBlocks:
      - 192.168.0.0/16
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: ProxmoxCluster
    name: demo
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: TalosControlPlane
    name: demo-cp
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ProxmoxCluster
metadata:
  name: demo
  namespace: demo
spec:
  controlPlaneEndpoint:
    host: 10.10.0.5
    port: 6443
  dnsServers:
  - 10.10.0.1
  ipv4Config:
    addresses:
    - 10.10.0.10-10.10.0.50
    prefix: 24
    gateway: 10.10.0.1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ProxmoxMachineTemplate
metadata:
  name: demo-cp
  namespace: demo
spec:
  template:
    spec:
      sourceNode: pve
      templateID: 100
      numCores: 2
      memoryMiB: 4096
      network:
        default:
          bridge: vmbr0
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ProxmoxMachineTemplate
metadata:
  name: demo-md
  namespace: demo
spec:
  template:
    spec:
      sourceNode: pve
      templateID: 100
      numCores: 2
      memoryMiB: 4096
      network:
        default:
          bridge: vmbr0
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
kind: TalosControlPlane
metadata:
  name: demo-cp
  namespace: demo
spec:
  replicas: 3
  version: v1.33.4
  infrastructureTemplate:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: ProxmoxMachineTemplate
    name: demo-cp
  controlPlaneConfig:
    controlplane:
      generateType: controlplane
---
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
kind: TalosConfigTemplate
metadata:
  name: demo-md
  namespace: demo
spec:
  template:
    spec:
      generateType: worker
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: demo-md
  namespace: demo
spec:
  clusterName: demo
  replicas: 2
  selector:
    matchLabels: {}
  template:
    spec:
      clusterName: demo
      version: v1.33.4
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: TalosConfigTemplate
          name: demo-md
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: ProxmoxMachineTemplate
        name: demo-md
