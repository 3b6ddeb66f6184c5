import { readFileSync } from "node:fs";

/** A table under `schemas/`, such as `kops/releases`. It is read on first use and kept. */
export function table<T>(name: string): T {
  return require(`#schemas/${name}.json`) as T;
}

export const textFile = (name: string): string => readFileSync(require.resolve(`#schemas/${name}`), "utf8");

/** For tables that only some projects have. */
export function optionalTable<T>(name: string): T | undefined {
  try {
    return table<T>(name);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "MODULE_NOT_FOUND") return undefined;
    throw error;
  }
}

/** Looks up a key from a manifest, which may be `constructor` or the like. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
