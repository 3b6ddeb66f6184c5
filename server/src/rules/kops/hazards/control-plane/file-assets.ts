import type { Manifest, Value } from "../../../api";

export const mayWriteFiles = (manifest: Manifest): boolean =>
  ["spec.hooks", "spec.additionalUserData"].some((path) => !manifest.get(path).isAbsent);

/** `Master` counts, since a rule of its own reports that. */
export function mayReachControlPlane(asset: Value): boolean {
  const { values, complete } = asset.all("roles[]");
  return (
    !complete || values.length === 0 || values.some(({ string }) => string === "ControlPlane" || string === "Master")
  );
}
