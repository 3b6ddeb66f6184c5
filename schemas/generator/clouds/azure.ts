import type { Architecture, Catalogue, MachineRow } from "../../../server/src/catalog/clouds";
import { AUTOSCALER, type Checkouts } from "./checkouts";
import { kopsImages } from "./kops-images";

const KARPENTER = "Azure+karpenter-provider-azure/pkg";

const SIZE =
  /InstanceType: "(.+)",\s+SkuFamily: .*\s+VCPU: +(\d+),\s+MemoryMb: +(\d+),\s+GPU: +(\d+),\s+Architecture: "(\w+)"/g;

interface Location {
  name: string;
  displayName: string;
  metadata: { regionType: string };
  availabilityZoneMappings?: Array<{ logicalZone: string }>;
}

export function azureCatalogue(checkouts: Checkouts): Catalogue {
  const machines = checkouts
    .matches(`${AUTOSCALER}/azure/azure_instance_types.go`, SIZE)
    .map(([name = "", cpus, memory, gpus, architecture]): [string, MachineRow] => [
      name,
      [architecture as Architecture, Number(cpus), Number(memory), Number(gpus)],
    ]);
  const prices = `${KARPENTER}/providers/pricing/zz_generated.pricing.go`;
  const priced = checkouts.matches(prices, /Prices\["(\w+)"\]/g).map(([name]) => [name, { zones: [] }]);
  const located = checkouts
    .json<Location[]>(`${KARPENTER}/fake/locations.json`)
    .filter(({ metadata }) => metadata.regionType === "Physical")
    .map(({ name, displayName, availabilityZoneMappings = [] }) => [
      name,
      { title: displayName, zones: availabilityZoneMappings.map(({ logicalZone }) => logicalZone).sort() },
    ]);
  return {
    machines: Object.fromEntries(machines),
    otherMachines: [
      ...checkouts.matches(`${KARPENTER}/providers/instancetype/known_skus.yaml`, /^- name: (\S+)/gm),
      ...checkouts.matches(prices, /"((?:Standard|Basic)_[\w-]+)":/g),
    ].flat(),
    kopsImages: kopsImages(checkouts, "azure"),
    regions: Object.fromEntries([...priced, ...located]),
  };
}
