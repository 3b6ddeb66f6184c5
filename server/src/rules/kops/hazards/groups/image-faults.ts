import {
  atLeast,
  type Context,
  ciliumKernelAt,
  cloudFor,
  type Distribution,
  describeRange,
  isIpv6,
  listedByCluster,
  type Manifest,
  networkPluginOf,
  ofCluster,
  quote,
  type Report,
  releasesWithOwnerAlias,
  roleOf,
  set,
  unconditional,
  unsafeFix,
  vendorOf,
  within,
} from "../../../api";

type Fault = Omit<Report, "at">;

const CANONICAL = "099720109477";
/** kOps's mock cloud has images of this date whose names lack their first part. */
const MOCK_IMAGE_DATE = "-20220404";
const UPDATES_FAIL = "kops update cluster cannot find this image, since";

/** From this minor, the kubelet stops on a host with cgroup v1, and kOps has no field to allow it. */
const NEEDS_CGROUP_V2 = "1.35";

/** Why EC2 finds no image by a name of the form `OWNER/NAME`. */
export function lookupFaultOf(group: Manifest, { workspace, target }: Context): Fault | undefined {
  const image = group.get("spec.image");
  const name = image.string ?? "";
  // Before 1.18 these were kOps's own default.
  if (vendorOf(name) === "kopeio" && atLeast(target.release, "1.18")) {
    return {
      message: `${UPDATES_FAIL} AWS no longer lists the kope.io images by name. Use a supported image, or this one's AMI id.`,
    };
  }
  const owner = /^([a-z][a-z\d.-]*)\//.exec(name)?.[1];
  if (!owner || cloudFor(workspace, group) !== "aws") return undefined;
  if (name.startsWith("ubuntu/images/") && !name.endsWith(MOCK_IMAGE_DATE)) {
    return {
      message: `${UPDATES_FAIL} it takes the name's first part for the owner. Put Canonical's account, ${CANONICAL}, before it.`,
      fixes: [unsafeFix("Add the owner", set(image, `${CANONICAL}/${name}`))],
    };
  }
  const known = releasesWithOwnerAlias(owner);
  if (known && within(target.release, known)) return undefined;
  const reason = known ? `only kOps ${describeRange(known)} knows` : "kOps does not know";
  return {
    message: `${UPDATES_FAIL} ${reason} the owner ${quote(owner)}. Write the owner's account id instead.`,
    releases: (release) => !known || !within(release, known),
  };
}

const pluginOf = ofCluster(networkPluginOf);
const isIpv6Cluster = ofCluster(isIpv6);

const isIpv6OnlySubnet = listedByCluster((cluster) =>
  cluster.root
    .each("spec.subnets[]")
    .filter(
      (subnet) => subnet.get("type").string === "Private" && subnet.get("cidr").isAbsent && subnet.get("id").isAbsent,
    )
    .flatMap((subnet) => subnet.get("name").string ?? []),
);

/** What the cluster needs and the group's distribution lacks. */
export function shortcomingOf(group: Manifest, distribution: Distribution, context: Context): Fault | undefined {
  const { name, kernel, lacks = [] } = distribution;
  const { workspace, target } = context;
  if (roleOf(group) === "Bastion") return undefined;
  // User data of the group's own may switch the cgroup version, or install a kernel.
  const isStock = group.get("spec.additionalUserData").isAbsent;
  if (isStock && lacks.includes("cgroup-v2") && target.kubernetes && atLeast(target.kubernetes, NEEDS_CGROUP_V2)) {
    return {
      message: `From Kubernetes ${NEEDS_CGROUP_V2}, the kubelet does not start on ${name}, which boots with cgroup v1. Use a newer image.`,
    };
  }
  const needed = ciliumKernelAt(target.release);
  if (isStock && kernel && needed && !atLeast(kernel, needed.kernel) && pluginOf(workspace, group) === "cilium") {
    return {
      message: `Pods may get no network, since kOps's Cilium needs Linux ${needed.kernel} and this image has ${kernel}. Use a newer image.`,
      releases: (release) => !atLeast(kernel, ciliumKernelAt(release)?.kernel ?? kernel),
    };
  }
  if (lacks.length === 0 || !isIpv6Cluster(workspace, group)) return undefined;
  const subnets = unconditional(group.get("spec.subnets").children);
  if (lacks.includes("ipv6-only") && subnets.some(({ string = "" }) => isIpv6OnlySubnet(workspace, group, string))) {
    return {
      message: `Nodes will never join, since ${name} does not come up in an IPv6-only subnet. Use Ubuntu 22.04 or later.`,
    };
  }
  return lacks.includes("calico-ipv6") && pluginOf(workspace, group) === "calico"
    ? {
        message: `Pods may get no network, since kOps does not support Calico with IPv6 on ${name}. Use Ubuntu 22.04 or later.`,
      }
    : undefined;
}
