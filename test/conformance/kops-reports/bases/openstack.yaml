apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata:
  name: demo.example.com
spec:
  api:
    loadBalancer:
      type: Internal
  authorization:
    rbac: {}
  cloudProvider: openstack
  configBase: swift://example-state/demo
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
    zone: nova
  - name: utility-a
    cidr: 172.20.0.0/22
    type: Utility
    zone: nova
  topology:
    dns:
      type: None
  cloudConfig:
    openstack:
      router:
        externalNetwork: public
      loadbalancer:
        floatingNetwork: public
        useOctavia: true
---
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: control-plane-a
  labels:
    kops.k8s.io/cluster: demo.example.com
spec:
  role: Master
  image: ubuntu-22.04
  machineType: m1.large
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
  image: ubuntu-22.04
  machineType: m1.large
  minSize: 2
  maxSize: 4
  subnets:
  - a
