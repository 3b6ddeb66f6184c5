import { once } from "../../base/memoize";
import type { Minor } from "../../base/minors";
import { table } from "../../catalog/data";
import type { Value } from "../../syntax/value";
import { isUnset } from "./effective";

interface Distribution {
  name: string;
  vendor: string;
  /** What marks this release in one of the vendor's image names. */
  pattern: string;
  /** Releases of kOps. */
  deprecated?: Minor;
  removed?: Minor;
}

interface ImageTable {
  /** What marks a vendor's own images. A private image may hold anything, whatever it is called. */
  vendors: Record<string, string>;
  distributions: Distribution[];
}

const compiled = once(() => {
  const { vendors, distributions } = table<ImageTable>("kops/images");
  return {
    vendors: Object.entries(vendors).map(([vendor, pattern]) => ({ vendor, matcher: new RegExp(pattern, "i") })),
    distributions: distributions.map((row) => ({ row, matcher: new RegExp(row.pattern, "i") })),
  };
});

const vendorOf = (image: string): string | undefined =>
  compiled().vendors.find(({ matcher }) => matcher.test(image))?.vendor;

/** kOps's default image, or one that its vendor publishes. */
export const isPublicImage = (image: Value): boolean => isUnset(image) || vendorOf(image.string ?? "") !== undefined;

export function distributionOf(image: string): Distribution | undefined {
  const vendor = vendorOf(image);
  return compiled().distributions.find(({ row, matcher }) => row.vendor === vendor && matcher.test(image))?.row;
}

type Architecture = "amd64" | "arm64";

export function architectureOfImage(image: string): Architecture | undefined {
  if (/arm64|aarch64/i.test(image)) return "arm64";
  return /amd64|x86_64/i.test(image) ? "amd64" : undefined;
}

/** In the name of an EC2 type, a `g` right after the generation stands for Graviton. */
export function architectureOfType(type: string): Architecture | undefined {
  const [, series, generation, options = ""] = /^([a-z]+)(\d+)([a-z]*)(?:-flex)?\.[\w-]+$/.exec(type) ?? [];
  if (!series || series === "mac") return undefined;
  return options.startsWith("g") || `${series}${generation}` === "a1" ? "arm64" : "amd64";
}
