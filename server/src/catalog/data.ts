import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { memoize, once } from "../base/memoize";

const folder = once(() => dirname(require.resolve("#schemas/names.json")));

export const textFile = (name: string): string => readFileSync(join(folder(), name), "utf8");

const tableNamed = memoize((name: string): unknown => JSON.parse(textFile(`${name}.json`)));

const hasTable = memoize((name: string) => existsSync(join(folder(), `${name}.json`)));

/** A table under `schemas/`, such as `kops/releases`. It is read on first use and kept. */
export const table = <T>(name: string): T => tableNamed(name) as T;

/** For tables that only some projects have. */
export const optionalTable = <T>(name: string): T | undefined => (hasTable(name) ? table<T>(name) : undefined);

/** Looks up a key from a manifest, which may be `constructor` or the like. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
