apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata:
  name: demo.example.com
spec:
  api:
    loadBalancer:
      type: Public
  authorization:
    rbac: {}
  cloudProvider: gce
  configBase: gs://example-state/demo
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
  kubernetesVersion: 1.18.2
  networking:
    calico: {}
  nonMasqueradeCIDR: 100.64.0.0/10
  sshAccess:
  - 203.0.113.0/24
  subnets:
  - name: a
    cidr: 10.0.16.0/20
    type: Public
    region: us-central1
  topology:
    dns:
      type: Public
    masters: public
    nodes: public
  project: example
---
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: control-plane-a
  labels:
    kops.k8s.io/cluster: demo.example.com
spec:
  role: Master
  image: cos-cloud/cos-stable-81-12871-119-0
  machineType: e2-standard-2
  minSize: 1
  maxSize: 1
  subnets:
  - a
  zones:
  - us-central1-a
---
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: nodes
  labels:
    kops.k8s.io/cluster: demo.example.com
spec:
  role: Node
  image: cos-cloud/cos-stable-81-12871-119-0
  machineType: e2-standard-2
  minSize: 2
  maxSize: 4
  subnets:
  - a
  zones:
  - us-central1-a
  associatePublicIP: false
