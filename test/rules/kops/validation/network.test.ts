import { aws, byExample, on } from "./examples";

const ranged = (spec) => aws(`networkCIDR: 10.0.0.0/16\n${spec}`);

byExample("kops/address-ranges", [
  [
    "a bare address",
    aws("sshAccess:\n- 10.0.0.1\n#! error"),
    { fix: ['Use "10.0.0.1/32"', "10.0.0.1", "10.0.0.1/32"] },
  ],
  ["the cluster's range over the network", ranged("nonMasqueradeCIDR: 10.0.0.0/8\n#! error: networkCIDR 10.0.0.0/16")],
  [
    "a network inside the default range, once",
    aws("networkCIDR: 100.64.0.0/16\n#! error: default nonMasqueradeCIDR\nsubnets: [{ cidr: 100.64.0.0/20 }]"),
  ],
  ["pods in the network itself", ranged("nonMasqueradeCIDR: 10.0.0.0/8\nnetworking: { amazonvpc: {} }")],
  ["an additional range", ranged("additionalNetworkCIDRs:\n- 100.64.0.0/16\n#! error")],
  ["an additional range before kOps checked it", ranged("additionalNetworkCIDRs:\n- 100.64.0.0/16"), { kops: "1.26" }],
  [
    "a network that an edit drops",
    `${aws("subnets: [{ cidr: 10.0.0.0/20 }]")}#- before cluster.yaml\n${ranged("subnets: [{ cidr: 10.0.0.0/20 }]")}`,
  ],
  ["pods outside", aws("podCIDR: 10.244.0.0/16\n#! error: inside the default nonMasqueradeCIDR")],
  ["the controller's range outside", aws("kubeControllerManager: { clusterCIDR: 10.244.0.1/16 }\n#! error")],
  ["a subnet outside the default network", aws("subnets: [{ cidr: 10.0.0.0/20 }]\n#! error: 172.20.0.0/16")],
  ["a subnet of an existing network", aws("networkID: vpc-1\nsubnets: [{ cidr: 10.0.0.0/20 }]")],
  ["a hidden additional range", ranged("additionalNetworkCIDRs: {{ .more }}\nsubnets: [{ cidr: 10.9.0.0/20 }]")],
  [
    "services over two subnets, once",
    ranged("serviceClusterIPRange: 10.0.0.0/16\n#! error\nsubnets: [{ cidr: 10.0.0.0/20 }, { cidr: 10.0.16.0/20 }]"),
  ],
  ["a subnet over the default pods", on("gce", "subnets: [{ cidr: 100.100.0.0/20 }]\n#! error: default podCIDR")],
  [
    "an IPv6 subnet over the services",
    aws("nonMasqueradeCIDR: ::/0\nsubnets: [{ ipv6CIDR: fd00:5e4f:ce::/64 }]\n#! error"),
  ],
  [
    "a service range only on the API server",
    aws("kubeAPIServer:\n  serviceClusterIPRange: 100.64.0.0/13\n#! error: not set"),
    { fix: ["Move to spec.serviceClusterIPRange", "kubeAPIServer:\n    ", ""] },
  ],
]);

const subnets = (...items) =>
  `subnets:\n${items.map((item) => (item.startsWith("#") ? item : `- { ${item} }`)).join("\n")}`;
const inZone = (name, zone, more = "") => `name: ${name}, type: Public, zone: ${zone}${more}`;
const inRegion = (name, region) => `name: ${name}, type: Public, region: ${region}`;

byExample("kops/subnets", [
  ["two regions on AWS", aws(subnets(inZone("a", "eu-west-1a"), inZone("b", "eu-west-2a"), "#! error: span regions"))],
  ["one region on Hetzner", on("hetzner", subnets(inZone("a", "fsn1"), inZone("b", "hel1")))],
  ["two on Hetzner", on("hetzner", subnets(inZone("a", "fsn1"), inZone("b", "ash"), "#! error"))],
  ["two on Azure", on("azure", subnets(inRegion("a", "eastus"), inRegion("b", "westus"), "#! error"))],
  [
    "some with an id",
    aws(subnets(inZone("a", "eu-west-1a", ", id: s"), inZone("b", "eu-west-1b"), "#! error: every subnet")),
  ],
  [
    "two with alias IPs",
    on("gce", `networking: { gce: {} }\n${subnets(inRegion("a", "r"), inRegion("b", "r"), "#! error: exactly one")}`),
  ],
  [
    "an empty external network on OpenStack",
    on("openstack", `cloudConfig: { openstack: { router: { externalNetwork: "" } } }\n${subnets(inZone("a", "z"))}`),
  ],
]);

const many = (count, type) => Array.from({ length: count }, () => `type: ${type}`);

byExample("kops/subnet-allocation", [
  ["room for all", ranged(subnets(...many(7, "Private"), ...many(8, "Utility")))],
  ["one block too few", ranged(subnets(...many(8, "Private"), "#! error: no free block", "type: Utility"))],
  ["a ninth Utility subnet", ranged(subnets(...many(9, "Utility"), "#! error"))],
  ["a free half", ranged(subnets("cidr: 10.0.0.0/24", "type: Public"))],
  [
    "small ranges that touch every block",
    ranged(subnets("cidr: 10.0.0.0/17", "cidr: 10.0.128.0/17", "name: c", "#! error")),
  ],
  ["existing subnets", ranged(subnets("id: a, cidr: 10.0.0.0/16", "id: b"))],
]);

const zoned = (type, more = "") => `type: ${type}, zone: eu-west-1a${more}`;
const route = (fields) =>
  ranged(subnets(zoned("Private", `, additionalRoutes: [{ ${fields} }]`), "#! error", zoned("Utility")));

byExample("kops/subnet-routes", [
  ["a route to the network itself", route("cidr: 10.0.0.0/16, target: tgw-1")],
  ["peering inside the network", route("cidr: 10.0.8.0/24, target: pcx-1")],
  ["no Utility subnet", aws(subnets(zoned("Private"), "#! error: needs a Utility subnet"))],
  ["two of them", aws(subnets(zoned("Private"), zoned("Utility"), zoned("Utility"), "#! error: second"))],
  ["egress managed elsewhere", aws(subnets(zoned("Private", ", egress: External")))],
  ["a type that a template hides", aws(subnets(zoned("Private"), zoned('"{{ .type }}"')))],
  [
    "two ways out",
    aws(subnets(zoned("Utility"), zoned("Private"), zoned("Private", ", egress: nat-1"), "#! error: same egress")),
  ],
]);

byExample("kops/dns-topology", [
  [
    "Private on Scaleway",
    on("scaleway", "topology: { dns: { type: Private } }\n#! error"),
    { fix: ['Use "None"', "Private", "None"] },
  ],
  ["the default on Azure", on("azure").replace("spec:", "spec:\n#! error: Public DNS")],
  ["gossip on Azure", on("azure").replace("example.com", "k8s.local")],
  ["an earlier release", on("azure"), { kops: "1.35" }],
]);

const fixed = (address) =>
  aws(
    `subnets: [{ name: a, type: Private, cidr: 10.0.0.0/24 }]\napi:\n  loadBalancer:\n    class: Network\n    type: Internal\n    subnets:\n    - name: a\n      privateIPv4Address: ${address}`,
  );

const secondIn = (zone, mark = "") =>
  aws(
    `subnets: [{ name: a, zone: eu-west-1a }, { name: b, zone: ${zone} }]\napi:\n  loadBalancer:\n    class: Network\n    type: Internal\n    subnets:\n    - name: a\n    - name: b${mark}`,
  );

byExample("kops/api-load-balancer", [
  ["two subnets in one zone", secondIn("eu-west-1a", "\n#! error: one subnet in each zone")],
  ["subnets in two zones", secondIn("eu-west-1b")],
  ["an address outside its subnet", fixed("10.0.1.9\n#! error: inside 10.0.0.0/24")],
  ["an address inside", fixed("10.0.0.9")],
]);

const cilium = (version) => aws(`kubernetesVersion: 1.33.0\nnetworking:\n  cilium:\n    version: ${version}`);

byExample("kops/network-plugin", [
  [
    "two plugins",
    aws("networking:\n  cilium: {}\n  calico: {}\n#! error"),
    { fix: ["Remove cilium", "    cilium: {}\n", ""] },
  ],
  ["an old Cilium", cilium("v1.16.7\n#! error: installs 1.18")],
  ["the same with the release that had it", cilium("v1.16.7"), { kops: "1.33" }],
  ["the same where either may be in use", cilium("v1.16.7\n#! warning: 1.34 or later refuses"), { kops: undefined }],
  ["no v", cilium("1.18.2\n#! error"), { fix: ['Use "v1.18.2"', "1.18.2", "v1.18.2"] }],
]);

byExample("kops/no-network-plugin", [
  [
    "a key with no value",
    aws("networking:\n  cilium:\n#! warning"),
    { fix: ["Write cilium: {}", "cilium:", "cilium: {}"] },
  ],
  ["none at all", aws("etcdClusters: []\nnetworking: {}\n#! warning: never become ready")],
  ["a template may select one", aws("etcdClusters: []\nnetworking:\n  {{ .plugin }}: {}")],
]);

const CACHE = "kubeDNS: { nodeLocalDNS: { enabled: true } }";

byExample("kops/cluster-dns", [
  ["a server outside the services", aws("kubeDNS: { serverIP: 10.0.0.10 }\n#! error: default serviceClusterIPRange")],
  [
    "a server that kubelets do not know",
    aws("kubelet:\n  clusterDNS: 100.64.0.53\nkubeDNS:\n  serverIP: 100.64.0.53\n#! error: masterKubelet.clusterDNS"),
    { fix: ["Repeat it for the kubelets", /$/, "  masterKubelet:\n    clusterDNS: 100.64.0.53\n"] },
  ],
  ["the cache's address with the cache off", aws("kubelet: { clusterDNS: 169.254.20.10 }\n#! error: 100.64.0.10")],
  ["the service's address with the cache on", aws(`${CACHE}\nkubelet: { clusterDNS: 100.64.0.10 }`)],
  [
    "the same with IPVS",
    aws(`${CACHE}\nkubeProxy: { proxyMode: ipvs }\nkubelet: { clusterDNS: 100.64.0.10 }\n#! error`),
  ],
  ["an unknown service range", aws("serviceClusterIPRange: {{ .range }}\nkubelet: { clusterDNS: 10.0.0.10 }")],
]);

byExample("kops/unknown-region", [
  [
    "a slip, once",
    aws("subnets:\n- zone: eu-wset-1a\n  #! warning: Did you mean\n- zone: eu-wset-1b"),
    { fix: ['Use "eu-west-1" in every zone', /wset/g, "west"] },
  ],
  ["a region", aws("subnets: [{ zone: us-gov-west-1a }]")],
  ["zones of two regions", aws("subnets: [{ zone: eu-wset-1a }, { zone: eu-west-1b }]")],
  ["a placeholder", aws("subnets:\n- zone: {{ .zone }}")],
  ["another cloud", on("openstack", "subnets: [{ zone: dc-north-1a }]")],
]);
