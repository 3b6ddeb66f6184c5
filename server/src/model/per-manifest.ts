import type { Minor } from "../base/minors";
import type { Manifest } from "../workspace/index/manifest";

/** Caches a function of an object and a release, since several rules call it. Only the last release is kept. */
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
