import { memoize } from "../../base/memoize";
import { closest } from "../../base/similar";
import { type Cloud, catalogueOf, keyIn, regionKey, regionNamed } from "../../catalog/clouds";
import { table } from "../../catalog/data";

interface NamePatterns {
  /** What a real machine type looks like, listed or not. */
  machine: string;
  /** Matches types of old families, which gain no more sizes. Its groups are the family. */
  settledFamily: string;
  /** Its group is the zone's region. Azure only numbers its zones. */
  zone?: string;
}

const patternsOf = memoize((cloud: Cloud) => {
  const { machine, settledFamily, zone } = table<Record<Cloud, NamePatterns>>("clouds/names")[cloud];
  return {
    machine: new RegExp(machine),
    settledFamily: new RegExp(settledFamily),
    zone: zone ? new RegExp(zone) : undefined,
  };
});

const bare = (name: string): string => name.toLowerCase().replaceAll(/[^a-z\d]|^standard_/g, "");

const sameButForPunctuation = (name: string, listed: string[]): string | undefined =>
  listed.find((candidate) => bare(candidate) === bare(name));

const machineNames = (cloud: Cloud): string[] => Object.keys(catalogueOf(cloud).machines);

/** What an unlisted type was meant to be. One that looks like a real name may be a new type, and gets no guess. */
export const likelyMachine = (cloud: Cloud, name: string): string | undefined =>
  sameButForPunctuation(name, machineNames(cloud)) ??
  (patternsOf(cloud).machine.test(keyIn(cloud, name)) ? undefined : closest(name, machineNames(cloud), 2));

/** The listed types of a name's family, where the cloud no longer adds sizes to it. */
export function settledSiblingsOf(cloud: Cloud, name: string): string[] {
  const familyOf = (type: string): string | undefined =>
    patternsOf(cloud).settledFamily.exec(keyIn(cloud, type))?.slice(1).join();
  const family = familyOf(name);
  return family ? machineNames(cloud).filter((type) => familyOf(type) === family) : [];
}

export const regionOfZone = (cloud: Cloud, zone: string): string | undefined => patternsOf(cloud).zone?.exec(zone)?.[1];

const wordsOf = (name: string): string[] => name.match(/[a-z]{3,}/g) ?? [];

/** The word in the regions of mock clouds, such as `us-test-1`. */
const MOCK_WORD = "test";

/** What an unlisted region was meant to be. A new region reuses the words of others, as `sa-west-1` would. */
export function likelyRegion(cloud: Cloud, name: string): string | undefined {
  if (regionNamed(cloud, name)) return undefined;
  const listed = Object.keys(catalogueOf(cloud).regions);
  const known = new Set([MOCK_WORD, ...listed.flatMap(wordsOf)]);
  const key = regionKey(cloud, name);
  const hasStrangeWord = wordsOf(key).some((word) => !known.has(word));
  return sameButForPunctuation(name, listed) ?? (hasStrangeWord ? closest(key, listed, 1) : undefined);
}
