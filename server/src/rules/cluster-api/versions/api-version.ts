import {
  addMinors,
  atLeast,
  bundledKinds,
  bundledSchema,
  dialectOf,
  groupOf,
  type KindSchema,
  type Minor,
  type ObjectType,
  table,
} from "../../api";

/** Removals that upstream has announced and not yet made. One goes once the generated schemas show it. */
interface Announcements {
  versions: Record<string, { unservedSince: Minor; plannedFor: string }>;
  kinds: Record<string, { removedIn: Minor; replacement: string }>;
}

export const announced = (): Announcements => table("cluster-api/announced-removals");

export const appliesTo = (type: ObjectType): boolean => type.schema !== undefined && dialectOf(type).usesApiServer;

export const unservedSince = ({ unservedSince, until }: KindSchema): Minor | undefined =>
  unservedSince ?? (until && addMinors(until, 1));

/** The served version of a kind, if any, that is not deprecated in a release. */
export function successorOf({ apiVersion, kind, project }: KindSchema, release: Minor): string | undefined {
  const isCurrent = (other: KindSchema | undefined): boolean =>
    other !== undefined &&
    (!other.since || atLeast(release, other.since)) &&
    [other.deprecatedSince, unservedSince(other)].every((end) => !end || !atLeast(release, end));
  const group = groupOf(apiVersion).replace(/^exp\./, "");
  return bundledKinds()
    .filter((other) => other.project.id === project.id && other.kind === kind && groupOf(other.apiVersion) === group)
    .map((other) => other.apiVersion)
    .filter((other) => isCurrent(bundledSchema(other, kind)))
    .sort()
    .at(-1);
}

export const adviceToMove = (successor: string | undefined): string => (successor ? ` Move to ${successor}.` : "");
