import { memoize } from "../base/memoize";
import type { Range } from "../base/minors";
import { own, table } from "./data";

/** The clouds that have a catalogue, by kOps's names for them. */
export const CLOUDS = { aws: "AWS", gce: "GCE", azure: "Azure" } as const;

export type Cloud = keyof typeof CLOUDS;

export type Architecture = "amd64" | "arm64";

/** A machine type as the catalogue stores it. The last three columns are given only for AWS. */
export type MachineRow = [
  architecture: Architecture,
  cpus: number,
  memoryMiB: number,
  gpus: number,
  localDiskGB?: number,
  nitro?: 0 | 1,
  interfaces?: number,
  addressesPerInterface?: number,
];

export interface Region {
  title?: string;
  /** The zones seen there. The list may lag behind the cloud, and on AWS differs between accounts. */
  zones: string[];
}

export interface Catalogue {
  machines: Record<string, MachineRow>;
  /** Types that exist or once did, of which only the name is known. */
  otherMachines: string[];
  regions: Record<string, Region>;
  /** What kOps boots by default, each for a range of Kubernetes minors. */
  kopsImages: Array<{ name: string } & Range>;
}

export interface MachineType {
  name: string;
  architecture: Architecture;
  cpus: number;
  memoryMiB: number;
  gpus: number;
  /** Instance storage or bundled local SSDs. Unknown on Azure. */
  localDiskGB?: number;
  /** Whether EBS volumes appear as NVMe devices. */
  isNitro?: boolean;
  /** On the default network card. */
  interfaces?: number;
  /** IPv4 addresses. */
  addressesPerInterface?: number;
}

type Bounds = [least: number, most: number];

export interface VolumeType {
  title: string;
  sizeGiB?: Bounds;
  /** Missing where the type takes no such setting. */
  iops?: Bounds;
  throughputMiB?: Bounds;
  mostIopsPerGiB?: number;
  /** The IOPS that a volume of any size may have, even beyond the limit for its size. */
  includedIops?: number;
  mostThroughputPerIops?: number;
  cannotBoot?: true;
  /** A pattern for the machine types that cannot attach it. */
  notOn?: string;
}

export const isCloud = (name: string | undefined): name is Cloud => name !== undefined && Object.hasOwn(CLOUDS, name);

export const catalogueOf = (cloud: Cloud): Catalogue => table(`clouds/catalogues/${cloud}`);

export const volumeTypesOf = (cloud: Cloud): Record<string, VolumeType> =>
  table<Record<Cloud, Record<string, VolumeType>>>("clouds/volumes")[cloud];

/** Azure ignores case in the names of sizes and locations. */
export const keyIn = (cloud: Cloud, name: string): string => (cloud === "azure" ? name.toLowerCase() : name);

const machineNamesByKey = memoize((cloud: Cloud) => {
  const { machines, otherMachines } = catalogueOf(cloud);
  return new Map([...otherMachines, ...Object.keys(machines)].map((name) => [keyIn(cloud, name), name]));
});

export const isListedMachine = (cloud: Cloud, name: string): boolean =>
  machineNamesByKey(cloud).has(keyIn(cloud, name));

/** A GCE type such as `n2-custom-4-8192` gives its own CPUs and memory. Without a series it is an N1. */
function customGceType(name: string): MachineType | undefined {
  const [, series = "n1", cpus, memory] = /^(?:(\w+)-)?custom-(\d+)-(\d+)(?:-ext)?$/.exec(name) ?? [];
  const sibling = cpus ? machineType("gce", `${series}-standard-4`) : undefined;
  return sibling && { ...sibling, name, cpus: Number(cpus), memoryMiB: Number(memory) };
}

/** Undefined for a type that the catalogue lacks, which may well exist, and on a cloud without a catalogue. */
export function machineType(cloud: string | undefined, written: string | undefined): MachineType | undefined {
  if (!isCloud(cloud) || !written) return undefined;
  const name = machineNamesByKey(cloud).get(keyIn(cloud, written)) ?? written;
  const row = own(catalogueOf(cloud).machines, name);
  if (!row) return cloud === "gce" ? customGceType(name) : undefined;
  const [architecture, cpus, memoryMiB, gpus, localDiskGB, nitro, interfaces, addressesPerInterface] = row;
  const isNitro = nitro === undefined ? undefined : nitro === 1;
  return { name, architecture, cpus, memoryMiB, gpus, localDiskGB, isNitro, interfaces, addressesPerInterface };
}

/** How many pods get a VPC address, without prefix delegation. Each interface keeps one address for itself. */
export const podAddressesOf = ({ interfaces, addressesPerInterface }: MachineType): number | undefined =>
  interfaces && addressesPerInterface ? interfaces * (addressesPerInterface - 1) : undefined;

/** Azure also takes a location's title, such as `West Europe`. */
export const regionKey = (cloud: Cloud, name: string): string =>
  cloud === "azure" ? name.toLowerCase().replaceAll(" ", "") : name;

export const regionNamed = (cloud: Cloud, name: string): Region | undefined =>
  own(catalogueOf(cloud).regions, regionKey(cloud, name));
