import type { SemVer } from "semver";
import type { Minor, Range } from "../../../catalog/minors";
import { looseVersion } from "../../../catalog/semver";
import { patternOf } from "../../../catalog/shape";
import { v1beta2Moves } from "../../../catalog/spellings";
import type { Value } from "../../../manifest/value";
import { type Manifest, manifestOf } from "../../../workspace/manifest";
import type { Target } from "../../../workspace/target";
import { clusterApi, type ObjectRule } from "../../rule";
import { isV1beta1 } from "../fields";

/** The named kinds, or all, in the API versions whose webhooks these rules describe. */
export function admitted(...kinds: string[]): ObjectRule["appliesTo"] {
  const isNamed = clusterApi(...kinds);
  return (manifest) => isNamed(manifest) && !/v1alpha[234]$/.test(manifest.apiVersion);
}

/** For what older releases let through but nobody means: an error, unless the user has named such a release. */
export const unlessPinnedBefore = (since: Minor, { pin }: Target): Range | undefined => pin && { since };

/** Whether conversion from v1beta1 throws a field away before any webhook sees it. */
export function isDropped(value: Value): boolean {
  const manifest = manifestOf(value);
  if (!isV1beta1(manifest)) return false;
  const pattern = patternOf(manifest.schema?.shape, value.path);
  return v1beta2Moves(manifest.kind).some(({ from, transform }) => transform === "remove" && from === pattern);
}

/** Whether a webhook certainly sees something here. To Go, an empty string, list or mapping is the same as none. */
export function isFilled(value: Value): boolean {
  if (!value.isSet || isDropped(value)) return false;
  return value.node?.kind === "scalar"
    ? value.scalar !== ""
    : value.children.some((child) => !child.entry?.conditional && isFilled(child));
}

/** Whether a webhook certainly sees nothing here. Where a template decides, a value is neither this nor filled. */
export const isBlank = (value: Value): boolean => value.isCertain && !isFilled(value);

/** For annotations that count by being there, whatever their value. */
export const lacksAnnotation = (manifest: Manifest, key: string): boolean =>
  manifest.annotation(key).isAbsent && !manifest.annotation(key).isWritten;

/** The webhooks read `_` as the `+` that an image tag cannot hold. */
export const versionOrTag = (text: string | undefined): SemVer | undefined => looseVersion(text?.replaceAll("_", "+"));
