import { dirname, join, sep } from "node:path";
import { memoize, once } from "../base/memoize";
import { installedFiles, installedText, isInstalled } from "../host/installed";

const folder = once(() => dirname(require.resolve("#schemas/names.json")));

export const textFile = (name: string): string => installedText(join(folder(), name));

const tableNamed = memoize((name: string): unknown => JSON.parse(textFile(`${name}.json`)));

const hasTable = memoize((name: string) => isInstalled(join(folder(), `${name}.json`)));

/** A table under `schemas/`, such as `kops/releases`. It is read on first use and kept. */
export const table = <T>(name: string): T => tableNamed(name) as T;

/** For tables that only some projects have. */
export const optionalTable = <T>(name: string): T | undefined => (hasTable(name) ? table<T>(name) : undefined);

/** The names of the tables under a folder of `schemas/`, from that folder. */
export const tablesUnder = (name: string): string[] =>
  installedFiles(join(folder(), name))
    .filter((path) => path.endsWith(".json"))
    .map((path) => path.slice(0, -".json".length).replaceAll(sep, "/"))
    .sort();

/** Looks up a key from a manifest, which may be `constructor` or the like. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
