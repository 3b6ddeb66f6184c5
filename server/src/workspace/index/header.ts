import { once } from "../../base/memoize";
import { slipsBetween } from "../../base/similar";
import { own } from "../../catalog/data";
import { bundledKinds, bundledSchema, groupOf, isOurGroup, versionOf } from "../../catalog/kinds";
import type { Value } from "../../syntax/value";
import type { Manifest } from "./manifest";

/** What is wrong with the `apiVersion` of an object that is evidently ours. */
export interface HeaderSlip {
  /** As written, perhaps under another key. Absent if the line is missing. */
  at: Value;
  kind: string;
  /** What it most likely should be. */
  apiVersion: string;
}

const KIND_LINE = /(?:^\uFEFF?["'“‘]?|")(?:kind|knid|kidn|kin|ind)\W*:[^\w\n]*(\w+)/im;
const VERSION_LINE = /(?:^\uFEFF?["']?|")apiVersion["']?[ \t]*:[ \t]*([^\n,#]*)/m;
const VERSION_AT_END = /(?:^|[^a-z\d])(v\d+(?:(?:alpha|beta)\d*)?)$/;
const COMMON_LABELS = new Set(["cluster", "cluster-api", "x-k8s", "k8s", "sigs", "io"]);
/** Cluster API's first version, which other machine controllers still serve. */
const FOREIGN_VERSION = "cluster.k8s.io/v1alpha1";
/** Kinds of these names exist in other projects too. */
const COMMON_KIND = /^(?:Cluster|Machine\w*|IPAddress\w*)$/;

const kindsByLowerName = once(() => {
  const kinds = new Map<string, ReturnType<typeof bundledKinds>>();
  for (const known of bundledKinds())
    kinds.set(known.kind.toLowerCase(), [...(kinds.get(known.kind.toLowerCase()) ?? []), known]);
  return kinds;
});

/** Without spaces and quotes of any kind around it. */
export const bare = (text: string): string => text.replaceAll(/^[\s"'`“”„‘’«»]+|[\s"'`“”„‘’«»]+$/g, "");

function partsOf(apiVersion: string): { group: string; version: string } {
  const text = bare(apiVersion).toLowerCase();
  if (text.includes("/")) return { group: groupOf(text), version: versionOf(text) };
  const match = VERSION_AT_END.exec(text);
  return { group: groupOf(`${text.slice(0, match?.index)}/`), version: match?.[1] ?? "" };
}

const ownLabelsOf = (group: string): string =>
  group
    .split(".")
    .filter((label) => !COMMON_LABELS.has(label))
    .join(".");

const resembles = (written: string, group: string): boolean =>
  slipsBetween(written, group) <= 2 || (/k8s|^kops\./.test(written) && ownLabelsOf(written) === ownLabelsOf(group));

/** The API versions, oldest first, that a kind may have been meant to have. */
function candidatesFor(kind: string, apiVersion: string): ReturnType<typeof bundledKinds> {
  const { group } = partsOf(apiVersion);
  const all = bare(apiVersion) === FOREIGN_VERSION ? [] : (kindsByLowerName().get(kind.toLowerCase()) ?? []);
  return all.filter((known) => group === "" || resembles(group, groupOf(known.apiVersion)));
}

/** A cheap test for a text whose `apiVersion` lines name no group of ours. */
export function mayHoldHeaderSlip(text: string): boolean {
  return text.split(/^---/m).some((piece) => {
    const kind = KIND_LINE.exec(piece)?.[1];
    return kind !== undefined && candidatesFor(kind, VERSION_LINE.exec(piece)?.[1] ?? "").length > 0;
  });
}

/** The entry with this key, or with a slip of it. */
export const headerEntry = ({ root }: Manifest, key: "apiVersion" | "kind"): Value =>
  (root.child(key).isWritten
    ? undefined
    : root.children.find((child) => slipsBetween(bare(String(child.key)), key) <= (key === "kind" ? 1 : 2))) ??
  root.child(key);

/** How many keys of an object's `spec` a kind has. */
export function fitOf({ root }: Manifest, apiVersion: string, kind: string): number {
  const fields = bundledSchema(apiVersion, kind)?.shape.fields?.spec?.fields;
  return root.child("spec").children.filter(({ key }) => own(fields, String(key))).length;
}

/**
 * Whether the keys of an object's `spec` show that it is of this kind, although no API group says so. Patches and ytt
 * overlays never count, since they may leave out `apiVersion` on purpose.
 */
function isEvident(manifest: Manifest, { apiVersion, kind }: { apiVersion: string; kind: string }): boolean {
  const { root, partial, document, name } = manifest;
  if (partial || name === undefined || /^\s*#@/m.test(document.text)) return false;
  const least = Math.max(COMMON_KIND.test(kind) ? 2 : 1, root.child("spec").children.length * 0.75);
  return fitOf(manifest, apiVersion, kind) >= least;
}

export function headerSlipOf(manifest: Manifest): HeaderSlip | undefined {
  if (manifest.schema) return undefined;
  const at = headerEntry(manifest, "apiVersion");
  const kind = bare(headerEntry(manifest, "kind").string ?? "");
  const written = at.isAbsent ? "" : at.string;
  if (written === undefined || !["metadata", "spec"].some((key) => manifest.root.child(key).isWritten))
    return undefined;
  const { group, version } = partsOf(written);
  const candidates = candidatesFor(kind, written);
  // The group is a bundled one, so an unknown kind or version in it is no slip in the header.
  if (manifest.isOurs && bundledKinds().some(({ apiVersion }) => groupOf(apiVersion) === manifest.group))
    return undefined;
  // Of the versions that fit equally well the newest is taken, but for kOps the one that every release reads.
  const score = ({ apiVersion, kind, project }: (typeof candidates)[number]): number =>
    (versionOf(apiVersion) === version && group !== "" ? 1000 : 0) +
    fitOf(manifest, apiVersion, kind) +
    (project.id === "kops" && versionOf(apiVersion) === "v1alpha2" ? 0.5 : 0);
  const [best] = candidates.toReversed().toSorted((a, b) => score(b) - score(a));
  if (best)
    return group !== "" || isEvident(manifest, best) ? { at, kind: best.kind, apiVersion: best.apiVersion } : undefined;
  // A provider's kind that is not bundled.
  const isSlip = !manifest.isOurs && kind !== "" && isOurGroup(group) && version !== "";
  return isSlip ? { at, kind, apiVersion: `${group}/${version}` } : undefined;
}
