import { parse } from "yaml";
import type { Catalogue, MachineRow } from "../../../server/src/catalog/clouds";
import type { Checkouts } from "./checkouts";
import { kopsImages } from "./kops-images";

const SOURCE = "Cyclenerd+google-cloud-pricing-cost-calculator";

/** No source gives the architecture. Google marks an Arm series with an `a` after the generation, A4X aside. */
const ARM_SERIES = /^(?:[a-z]\d+a|a4x)-/;

/** Every other key of a priced type counts a model of GPU. */
const NOT_GPUS = ["cpu", "ram", "local-ssd", "type"];

interface Priced {
  region: Record<string, { location: string }>;
  compute: { instance: Record<string, Record<string, number>> };
}

export function gceCatalogue(checkouts: Checkouts): Catalogue {
  const priced = parse(checkouts.text(`${SOURCE}/build/gcp.yml`)) as Priced;
  const types = checkouts.matches(`${SOURCE}/tools/machinetypes.csv`, /^([a-z][\w-]+);(\d+);\w+;([\d.]+);/gm);
  const zones = checkouts.matches(`${SOURCE}/tools/zones.csv`, /^([a-z][\w-]+);/gm).flat();
  const machines = types.map(([name = "", cpus, memoryGiB]): [string, MachineRow] => {
    const parts = priced.compute.instance[name] ?? {};
    const gpus = Object.entries(parts).find(([key]) => !NOT_GPUS.includes(key))?.[1];
    return [
      name,
      [
        ARM_SERIES.test(name) ? "arm64" : "amd64",
        Number(cpus),
        Math.round(Number(memoryGiB) * 1024),
        Math.ceil(gpus ?? Number(/gpu-(\d+)g/.exec(name)?.[1] ?? 0)),
        parts["local-ssd"] ?? 0,
      ],
    ];
  });
  const regions = Object.entries(priced.region).map(([name, { location }]) => [
    name,
    { title: location, zones: zones.filter((zone) => zone.startsWith(`${name}-`)).sort() },
  ]);
  return {
    machines: Object.fromEntries(machines),
    otherMachines: Object.keys(priced.compute.instance),
    kopsImages: kopsImages(checkouts, "gce"),
    regions: Object.fromEntries(regions),
  };
}
