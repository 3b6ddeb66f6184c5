import { own, table } from "./data";

interface KopsCloud {
  /** The `networkCIDR` of a network that kOps makes. */
  defaultNetwork?: string;
  /** The DNS types that kOps does not offer there, with `Gossip` as one. */
  lacksDns?: string[];
  /** By zone, where a zone's name does not give its region. */
  regions?: Record<string, string>;
}

export const kopsCloud = (name = ""): KopsCloud => own(table<Record<string, KopsCloud>>("kops/clouds"), name) ?? {};
