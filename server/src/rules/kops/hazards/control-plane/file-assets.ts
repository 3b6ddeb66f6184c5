import { posix } from "node:path";
import { textOr, type Value } from "../../../api";

/** Where a file asset lands on its nodes. Undefined where that cannot be known. */
export function pathOfAsset(asset: Value): string | undefined {
  const name = asset.get("name").string;
  const path = textOr(asset.get("path"), name && `/srv/kubernetes/assets/${name}`);
  return path && posix.normalize(path);
}

/** `Master` counts, since a rule of its own reports that. */
export function mayReachControlPlane(asset: Value): boolean {
  const { values, complete } = asset.all("roles[]");
  return (
    !complete || values.length === 0 || values.some(({ string }) => string === "ControlPlane" || string === "Master")
  );
}
