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
    kind: AzureManagedCluster
    name: demo
  controlPlaneRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedControlPlane
    name: demo-cp
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedCluster
metadata:
  name: demo
  namespace: demo
spec: {}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  name: demo-cp
  namespace: demo
spec:
  location: westeurope
  resourceGroupName: demo
  version: v1.33.4
  subscriptionID: 00000000-0000-0000-0000-000000000000
  identityRef:
    kind: AzureClusterIdentity
    name: demo
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  name: pool0
  namespace: demo
spec:
  mode: System
  sku: Standard_D2s_v3
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: pool0
  namespace: demo
spec:
  clusterName: demo
  replicas: 3
  template:
    spec:
      clusterName: demo
      bootstrap:
        dataSecretName: ''
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: pool0
