# kOps 1.36 takes nearly all of this without a word. The faults are on purpose.
apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata:
  name: prod.example.com
spec:
  kubernetesVersion: 1.32.9
  kubeAPIServer:
    authorizationRbacSuperUser: admin
    featureGates:
      APIListChunking: "true"
  # Once this file is committed, uncomment these lines to see the token issuer change.
  # serviceAccountIssuerDiscovery:
  #   discoveryStore: s3://example-oidc/prod
  cloudConfig:
    awsEBSCSIDriver:
      enabled: false
  api:
    loadBalancer:
      class: Network
      type: Public
  authorization:
    rbac: {}
  channel: stable
  cloudProvider: aws
  configBase: s3://example-kops-state/prod.example.com
  etcdClusters:
  - name: main
    etcdMembers:
    - name: a
      instanceGroup: control-plane-a
  - name: events
    etcdMembers:
    - name: a
      instanceGroup: control-plane-a
  iam:
    legacy: false
  kubelet:
    anonymousAuth: false
  kubernetesApiAccess:
  - 203.0.113.0/24
  networkCIDR: 172.20.0.0/16
  networking:
    cilium: {}
  nonMasqueradeCIDR: 100.64.0.0/10
  subnets:
  - name: eu-west-1a
    cidr: 172.20.32.0/19
    type: Public
    zone: eu-west-1a
---
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: control-plane-a
  labels:
    kops.k8s.io/cluster: prod.example.com
spec:
  machineType: m6i.large
  maxSize: 1
  minSize: 1
  role: Master
  subnets:
  - eu-west-1a
---
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: nodes
  labels:
    kops.k8s.io/cluster: prod.example.com
spec:
  machineType: m6i.large
  maxSize: 10
  minSize: 3
  role: Node
  rootVolume:
    size: 200
  subnets:
  - eu-west-1a
