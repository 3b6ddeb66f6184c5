import type { Catalogue, MachineRow } from "../../../server/src/catalog/clouds";
import { AUTOSCALER, type Checkouts } from "./checkouts";
import { kopsImages } from "./kops-images";

const MOTO = "getmoto+moto/moto/ec2/resources";
const KARPENTER = "aws+karpenter-provider-aws/pkg/providers";

/** What EC2's DescribeInstanceTypes answers. */
interface Described {
  ProcessorInfo: { SupportedArchitectures: string[] };
  VCpuInfo: { DefaultVCpus: number };
  MemoryInfo: { SizeInMiB: number };
  GpuInfo?: { Gpus: Array<{ Count: number }> };
  InstanceStorageInfo?: { TotalSizeInGB: number };
  EbsInfo: { NvmeSupport: string };
  NetworkInfo: {
    DefaultNetworkCardIndex: number;
    Ipv4AddressesPerInterface: number;
    NetworkCards: Array<{ MaximumNetworkInterfaces: number }>;
  };
}

const rowOf = ({ NetworkInfo: network, ...type }: Described): MachineRow => [
  type.ProcessorInfo.SupportedArchitectures.some((name) => name.startsWith("arm64")) ? "arm64" : "amd64",
  type.VCpuInfo.DefaultVCpus,
  type.MemoryInfo.SizeInMiB,
  // EC2 gives a share of a GPU the count 0.
  type.GpuInfo?.Gpus.reduce((sum, { Count }) => sum + Math.max(Count, 1), 0) ?? 0,
  type.InstanceStorageInfo?.TotalSizeInGB ?? 0,
  // Bare metal types name no hypervisor, and are Nitro all the same.
  type.EbsInfo.NvmeSupport === "required" ? 1 : 0,
  network.NetworkCards[network.DefaultNetworkCardIndex]?.MaximumNetworkInterfaces ?? 0,
  network.Ipv4AddressesPerInterface,
];

export function awsCatalogue(checkouts: Checkouts): Catalogue {
  const described = checkouts.json<Record<string, Described>>(`${MOTO}/instance_types.json`);
  const offered = checkouts
    .files(`${MOTO}/instance_type_offerings/availability-zone`)
    .flatMap((path) => checkouts.json<Array<{ Location: string }>>(path).map(({ Location }) => Location));
  const zones = [...new Set(offered)].sort();
  const { partitions } = checkouts.json<{ partitions: Array<{ regions: Record<string, { description: string }> }> }>(
    "boto+botocore/botocore/data/partitions.json",
  );
  const regions = partitions
    .flatMap((partition) => Object.entries(partition.regions))
    .filter(([name]) => !name.endsWith("-global"))
    .map(([name, { description }]) => [
      name,
      { title: /\((.*)\)/.exec(description)?.[1], zones: zones.filter((zone) => zone.slice(0, -1) === name) },
    ]);
  return {
    machines: Object.fromEntries(Object.entries(described).map(([name, type]) => [name, rowOf(type)])),
    otherMachines: [
      ...checkouts.matches(`${AUTOSCALER}/aws/ec2_instance_types.go`, /InstanceType: "(.+)"/g),
      ...checkouts.matches(`${KARPENTER}/instancetype/zz_generated.vpclimits.go`, /^\t"(.+)": \{/gm),
      ...checkouts.matches(`${KARPENTER}/pricing/zz_generated.pricing_aws.go`, /"([\w-]+\.[\w-]+)": /g),
    ].flat(),
    kopsImages: kopsImages(checkouts, "aws"),
    regions: Object.fromEntries(regions),
  };
}
