import { memoize } from "../../../catalog/data";
import { addressesOf } from "../../../catalog/places";
import type { Value } from "../../../manifest/value";
import type { Manifest } from "../../../workspace/manifest";

const addresses = memoize((field: string) => addressesOf("cluster-api", field));

/** Every place of a `Type.path` in an object, written or not. */
export const placesIn = (manifest: Manifest, field: string): Value[] =>
  addresses(field).flatMap(({ kind, pattern }) => (kind === manifest.kind ? manifest.root.each(pattern) : []));
