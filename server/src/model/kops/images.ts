import { once } from "../../base/memoize";
import { type Minor, minorOf, type Range, within } from "../../base/minors";
import type { Architecture } from "../../catalog/clouds";
import { own, table } from "../../catalog/data";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import type { View } from "../../workspace/index/view";
import { ofCluster } from "../../workspace/relations/membership";
import { cloudOf } from "./cloud";
import { isUnset } from "./effective";

export interface Distribution {
  name: string;
  vendor: string;
  /** What marks this release in one of the vendor's image names. */
  pattern: string;
  /** Minors of kOps. It is added in the first of which any patch knows it. */
  added?: Minor;
  deprecated?: Minor;
  removed?: Minor;
  /** No release of kOps supports it. */
  isUnsupported?: true;
  /** Given only where it is fixed, and too old for something. */
  kernel?: string;
  lacks?: Array<"cgroup-v2" | "ipv6-only" | "calico-ipv6">;
}

interface ImageTable {
  /** What marks a vendor's own images. A private image may hold anything, whatever it is called. */
  vendors: Record<string, string>;
  /** The first that matches counts. */
  distributions: Distribution[];
  /** The distribution of a group with no image, by the version of Kubernetes. Newest first. */
  defaults: Array<{ since: Minor; name: string }>;
  /** Names whose vendor marks only its Arm images. */
  amd64UnlessMarked: string;
  ownerAliases: Record<string, Range>;
  /** Newest first. */
  ciliumKernels: Array<{ since: Minor; kernel: string }>;
}

const imageTable = (): ImageTable => table("kops/images");

const compiled = once(() => {
  const { vendors, distributions, amd64UnlessMarked } = imageTable();
  return {
    amd64UnlessMarked: new RegExp(amd64UnlessMarked, "i"),
    vendors: Object.entries(vendors).map(([vendor, pattern]) => ({ vendor, matcher: new RegExp(pattern, "i") })),
    distributions: distributions.map((row) => ({ row, matcher: new RegExp(row.pattern, "i") })),
  };
});

export const vendorOf = (image: string): string | undefined =>
  compiled().vendors.find(({ matcher }) => matcher.test(image))?.vendor;

/** kOps's default image, or one that its vendor publishes. */
export const isPublicImage = (image: Value): boolean => isUnset(image) || vendorOf(image.string ?? "") !== undefined;

export function distributionOf(image: string): Distribution | undefined {
  const vendor = vendorOf(image);
  return compiled().distributions.find(({ row, matcher }) => row.vendor === vendor && matcher.test(image))?.row;
}

const CLOUDS_WITHOUT_DEFAULT_IMAGE = [undefined, "metal", "openstack"];

/** A channel of the user's own may name any image. */
const defaultDistribution = ofCluster((cluster) => {
  const channel = cluster.get("spec.channel");
  const isStock = isUnset(channel) || channel.string === "stable" || channel.string === "alpha";
  const kubernetes = minorOf(cluster.get("spec.kubernetesVersion").string);
  if (!isStock || !kubernetes || CLOUDS_WITHOUT_DEFAULT_IMAGE.includes(cloudOf(cluster))) return undefined;
  const { defaults, distributions } = imageTable();
  const name = defaults.find((row) => within(kubernetes, row))?.name;
  return distributions.find((row) => row.name === name);
});

/** That of the group's image or, where it names none, of kOps's default. */
export function distributionOfGroup(view: View, group: Manifest): Distribution | undefined {
  const image = group.get("spec.image");
  return isUnset(image) ? defaultDistribution(view, group) : distributionOf(image.string ?? "");
}

export function architectureOfImage(image: string): Architecture | undefined {
  const [isArm, isX86] = [/arm_?64|aarch64/i.test(image), /amd64|x86[_-]64/i.test(image)];
  if (isArm) return isX86 ? undefined : "arm64";
  return isX86 || compiled().amd64UnlessMarked.test(image) ? "amd64" : undefined;
}

/** The releases of kOps that take a word for the owner of an AWS image. Undefined if none does. */
export const releasesWithOwnerAlias = (alias: string): Range | undefined => own(imageTable().ownerAliases, alias);

/** The oldest kernel for the Cilium that a release of kOps installs, and the first release that needs it. */
export const ciliumKernelAt = (release: Minor): { since: Minor; kernel: string } | undefined =>
  imageTable().ciliumKernels.find((row) => within(release, row));
