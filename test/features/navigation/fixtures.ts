import { yaml } from "../../support/fixture";

/** Puts the cursor at the `|` of a text that is found without it. */
export function cursorOn(fixture, marked) {
  const plain = marked.replace("|", "");
  if (!fixture.includes(plain)) throw new Error(`The fixture does not hold ${plain}`);
  return fixture.replace(plain, () => marked.replace("|", () => "$0"));
}

export const kopsIn = (folder) => yaml`
  #- ${folder}/cluster.yaml
  apiVersion: kops.k8s.io/v1alpha2
  kind: Cluster
  metadata:
    name: main.example.com
  spec:
    kubernetesVersion: 1.34.1
    subnets:
      - { name: eu-west-1a, zone: eu-west-1a, type: Private, cidr: 10.0.0.0/20 }
      - { name: utility, zone: eu-west-1a, type: Utility }
    api:
      loadBalancer:
        subnets:
          - name: "utility"
    etcdClusters:
      - etcdMembers:
          - instanceGroup: control-a
  #- ${folder}/groups.yaml
  apiVersion: kops.k8s.io/v1alpha2
  kind: InstanceGroup
  metadata:
    name: control-a
    labels:
      kops.k8s.io/cluster: main.example.com
  spec:
    role: Master
    nodeLabels:
      kops.k8s.io/instancegroup: control-a
    subnets:
      - eu-west-1a # near the database
  ---
  apiVersion: kops.k8s.io/v1alpha2
  kind: InstanceGroup
  metadata:
    name: bastions
    labels: { kops.k8s.io/cluster: main.example.com }
  spec:
    subnets: [utility]
`;

export const twoKopsClusters = kopsIn("prod") + kopsIn("staging");

export const workers = yaml`
  #- cluster.yaml
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: Cluster
  metadata:
    name: $CLUSTER
  ---
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: MachineDeployment
  metadata:
    name: $CLUSTER-md-0
  spec:
    clusterName: $CLUSTER
    selector:
      matchLabels:
        cluster.x-k8s.io/cluster-name: "$CLUSTER"
    template:
      spec:
        clusterName: '$CLUSTER'
        infrastructureRef:
          apiGroup: infrastructure.cluster.x-k8s.io
          kind: AWSMachineTemplate
          name: "$CLUSTER-md-0"
  #- templates.yaml
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
  kind: AWSMachineTemplate
  metadata:
    name: $CLUSTER-md-0
  spec: { template: { spec: { instanceType: m6i.large } } }
  ---
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
  kind: AWSMachineTemplate
  metadata:
    name: spare
`.replaceAll("$CLUSTER", `\${NAME}`);

export const classy = yaml`
  #- classes/standard.yaml
  apiVersion: cluster.x-k8s.io/v1beta1
  kind: ClusterClass
  metadata:
    name: standard
  spec:
    workers:
      machineDeployments:
        - class: general
          template:
            infrastructure:
              ref: { kind: AWSMachineTemplate, name: small }
      machinePools:
        - class: general
    variables:
      - name: proxy
        required: true
        schema:
          openAPIV3Schema: { type: object, description: "Where [to](x) go" }
      - name: zones
    patches:
      - enabledIf: "{{ if and (eq .zones \"a .proxy\") .proxy }}true{{ end }}"
        definitions:
          - selector:
              matchResources:
                machineDeploymentClass:
                  names: [general]
            jsonPatches:
              - valueFrom:
                  variable: proxy.url
              - valueFrom:
                  template: |
                    host: {{ .proxy.host }}
                    {{- range .zones }}
                    - {{ .proxy }} {{ $.proxy.port }}
                    {{- end }}
                    text.proxy: {{ index . "proxy" }} {{ .builtin.proxy }}
  #- prod/cluster.yaml
  apiVersion: cluster.x-k8s.io/v1beta1
  kind: Cluster
  metadata:
    name: prod
  spec:
    topology:
      class: standard
      variables:
        - { name: proxy, value: {} }
      workers:
        machineDeployments:
          - { name: md-0, class: general, variables: { overrides: [{ name: proxy }] } }
        machinePools:
          - { name: mp-0, class: general }
`;
