import { own, table } from "../../catalog/data";
import type { Scalar } from "../../syntax/nodes";
import { EACH_KEY, type Path, parsePath } from "../../syntax/path";
import type { Manifest } from "../../workspace/index/manifest";
import type { Role } from "../kops/effective";

export type Effect = "replace" | "new-machines" | "in-place";

/** What changing a field, or anything under it, does. The longest match wins, and `*` is any key or item. */
export interface Row {
  field: string;
  effect: Effect | "unknown";
  /** When the machines are replaced, in words, where that is not at once. Removing such a field replaces none. */
  timing?: string;
  /** MachinePool: the kinds of infrastructure for which this is known. */
  infrastructure?: string[];
  /** kOps: the roles whose configuration holds it. By default all that run Kubernetes. */
  roles?: Role[];
  /** kOps: each item's own `roles` narrow those. */
  byItemRoles?: boolean;
  /** kOps: the clouds for which this is known. */
  clouds?: string[];
  /** kOps: by cloud, a default of a group's field that the other clouds do not share. */
  defaultOn?: Record<string, Scalar>;
  /** kOps: by cloud, what to say of a group's field in place of the effect's usual words. */
  wordsOn?: Record<string, string>;
  /** kOps: the field of an instance group that outranks this one. */
  groupField?: string;
}

interface KindTable {
  fields: Row[];
  /** What the tool fills in itself: a value, the values of several clouds, or a value for each role. */
  defaults?: Record<string, Scalar | Scalar[] | Record<Role, Scalar>>;
}

function tableFor(project: string | undefined, kind: string): KindTable | undefined {
  if (project === undefined) return undefined;
  const name =
    project === "kops" || project === "cluster-api" ? `${project}/rollouts` : "cluster-api/provider-rollouts";
  return own(table<Record<string, KindTable>>(name), kind);
}

export const tableOf = ({ schema, kind }: Manifest): KindTable | undefined => tableFor(schema?.project.id, kind);

export const isUnder = (path: Path, pattern: string): boolean =>
  parsePath(pattern).every((step, index) => index < path.length && (step === EACH_KEY || step === path[index]));

export function rowFor(kindTable: KindTable | undefined, path: Path): Row | undefined {
  // A named key outranks a wildcard at the same depth.
  const rank = ({ field }: Row): number => 2 * parsePath(field).length - Number(field.endsWith(EACH_KEY));
  return kindTable?.fields.filter(({ field }) => isUnder(path, field)).sort((a, b) => rank(b) - rank(a))[0];
}
