import { type Architecture, type Cloud, machineType } from "../../catalog/clouds";
import type { Value } from "../../syntax/value";
import { architectureOfImage } from "../kops/images";
import { unconditional } from "../values";
import type { Machines } from "./fields";

export interface Strays {
  /** That of the image or, where it is unknown, of the first type. */
  wanted: Architecture;
  /** The types of the other architecture. */
  strays: Value[];
  /** Whether the list of alternative types holds both architectures. */
  isMixed: boolean;
}

/** The machine types that cannot boot the image which they share. */
export function straysOf(cloud: Cloud, { types, image }: Machines): Strays | undefined {
  const architectureAt = ({ string }: Value): Architecture | undefined => machineType(cloud, string)?.architecture;
  const known = unconditional(types).filter(architectureAt);
  const wanted = architectureOfImage(image ?? "") ?? known.map(architectureAt)[0];
  const strays = known.filter((type) => architectureAt(type) !== wanted);
  const alternatives = known.filter(({ path }) => path.some((step) => typeof step === "number"));
  const isMixed = new Set(alternatives.map(architectureAt)).size > 1;
  return wanted && strays.length > 0 ? { wanted, strays, isMixed } : undefined;
}
