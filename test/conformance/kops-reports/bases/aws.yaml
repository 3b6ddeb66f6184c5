apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata:
  name: demo.example.com
spec:
  api:
    loadBalancer:
      class: Network
      type: Public
  authorization:
    rbac: {}
  cloudProvider: aws
  configBase: s3://example-state/demo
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
  kubernetesVersion: 1.30.2
  networkCIDR: 172.20.0.0/16
  networking:
    calico: {}
  nonMasqueradeCIDR: 100.64.0.0/10
  sshAccess:
  - 203.0.113.0/24
  subnets:
  - name: a
    cidr: 172.20.32.0/19
    type: Private
    zone: eu-west-1a
  - name: utility-a
    cidr: 172.20.0.0/22
    type: Utility
    zone: eu-west-1a
  topology:
    dns:
      type: Public
---
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: control-plane-a
  labels:
    kops.k8s.io/cluster: demo.example.com
spec:
  role: Master
  image: 099720109477/ubuntu/images/hvm-ssd/ubuntu-jammy-22.04-amd64-server-20240607
  machineType: m5.large
  minSize: 1
  maxSize: 1
  subnets:
  - a
---
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: nodes
  labels:
    kops.k8s.io/cluster: demo.example.com
spec:
  role: Node
  image: 099720109477/ubuntu/images/hvm-ssd/ubuntu-jammy-22.04-amd64-server-20240607
  machineType: m5.large
  minSize: 2
  maxSize: 4
  subnets:
  - a
