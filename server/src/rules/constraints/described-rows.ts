import {
  addressesOf,
  atLeast,
  bundledKinds,
  bundledSchema,
  checkTableOf,
  type Example,
  fieldsOf,
  projectOfRule,
  type Row,
  rowsIn,
  servesApiVersion,
} from "../api";
import { hasField } from "./placement";

/** The first kind that a row is about, in the newest API version that it serves. */
function kindOf(row: Row, project: string): string | undefined {
  const [address] = fieldsOf(row).flatMap((field) => addressesOf(project, field));
  if (!address || project === "kops") return address?.kind;
  const serving = bundledKinds().filter(
    ({ kind, apiVersion, project: { id } }) =>
      id === project &&
      kind === address.kind &&
      servesApiVersion(row, apiVersion) &&
      hasField(bundledSchema(apiVersion, kind), address.pattern),
  );
  const group = serving[0]?.apiVersion.split("/")[0];
  return `${address.kind} ${serving.findLast(({ apiVersion }) => apiVersion.startsWith(`${group}/`))?.apiVersion}`;
}

/** A row's example, with the kind and versions that follow from the row. */
function exampleOf(row: Row, project: string): Example {
  const kubernetes = row.kubernetes?.until ?? row.kubernetes?.since;
  const newest = bundledKinds()
    .find((it) => it.project.id === project)
    ?.project.releases.at(-1);
  const release = row.until ?? (row.since && newest && (atLeast(newest, row.since) ? newest : row.since));
  const versions = [release && `${project}=${release}`, kubernetes && `kubernetes=${kubernetes}`];
  return { kind: kindOf(row, project), versions: versions.filter(Boolean).join(" "), ...row.example };
}

/** A rule's rows, with their examples filled in. This reads that one table. */
export const rowsOf = (ruleId: string): Row[] =>
  rowsIn(checkTableOf(ruleId) ?? { rows: [] }).map((row) => ({
    ...row,
    example: exampleOf(row, projectOfRule(ruleId)),
  }));
