import type { Minor } from "../base/minors";
import type { Manifest } from "../workspace/index/manifest";

/** Remembers a reading of an object for the last release asked about, since several rules share it. */
export function perManifest<T>(read: (manifest: Manifest, release: Minor) => T): typeof read {
  const known = new WeakMap<Manifest, { release: Minor; result: T }>();
  return (manifest, release) => {
    const last = known.get(manifest);
    if (last?.release === release) return last.result;
    const result = read(manifest, release);
    known.set(manifest, { release, result });
    return result;
  };
}
