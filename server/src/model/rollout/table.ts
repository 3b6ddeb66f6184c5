import { memoize } from "../../base/memoize";
import { fieldsOf } from "../../catalog/checks";
import type { Condition } from "../../catalog/conditions";
import { optionalTable } from "../../catalog/data";
import { addressesOf } from "../../catalog/places";
import type { Scalar } from "../../syntax/nodes";
import { EACH_ITEM, EACH_KEY, type Path, parsePath } from "../../syntax/path";
import type { Manifest } from "../../workspace/index/manifest";
import type { Role } from "../kops/effective";

export type Effect = "replace" | "new-machines" | "in-place";

/**
 * What changing a field, or anything under it, does. Of the rows about the most specific field, the first speaks whose
 * `when` certainly holds and whose `needs`, by default the table's, does not certainly fail. With none it is unknown.
 */
export interface RolloutRow {
  at: string | string[];
  when?: Condition;
  needs?: Condition;
  /** `none` is for an edit that is no change. */
  effect: Effect | "none" | "unknown";
  /** In place of the effect's usual words. */
  says?: string;
  /** When the machines are replaced, in words, where that is not at once. Removing such a field replaces none. */
  timing?: string;
  /** kOps: the roles whose configuration holds it. By default all that run Kubernetes. */
  roles?: Role[];
  /** kOps: each item's own `roles` narrow those. */
  byItemRoles?: true;
  /** kOps: the field of an instance group that outranks this one. */
  groupField?: string;
}

/** What the tool fills in itself: a value, the values of several clouds, or a value for each role. */
type Default = Scalar | Scalar[] | Record<Role, Scalar>;

/** A file under `schemas/rollouts/`. */
interface RolloutTable extends Pick<RolloutRow, "needs"> {
  rows: RolloutRow[];
  defaults?: Record<string, Default>;
}

/** A row at one of the fields that it names. */
export interface FieldRow extends RolloutRow {
  field: string;
}

interface KindTable {
  /** The most specific field first. */
  rows: FieldRow[];
  defaults: Array<{ field: string; stated: Default }>;
}

export const isWildcard = (step: Path[number] | undefined): boolean => step === EACH_KEY || step === EACH_ITEM;

/** A named key outranks a wildcard at the same depth. */
const rankOf = ({ field }: FieldRow): number => 2 * parsePath(field).length - Number(field.endsWith(EACH_KEY));

const tableFor = memoize((project: string) =>
  memoize((kind: string): KindTable | undefined => {
    const { rows = [], defaults = {}, needs } = optionalTable<RolloutTable>(`rollouts/${project}`) ?? {};
    const fieldsAt = (named: string): string[] =>
      addressesOf(project, named).flatMap((address) => (address.kind === kind ? address.pattern : []));
    const placed = rows.flatMap((row) =>
      fieldsOf(row)
        .flatMap(fieldsAt)
        .map((field) => ({ needs, ...row, field })),
    );
    if (placed.length === 0) return undefined;
    return {
      rows: placed.sort((a, b) => rankOf(b) - rankOf(a)),
      defaults: Object.entries(defaults).flatMap(([named, stated]) =>
        fieldsAt(named).map((field) => ({ field, stated })),
      ),
    };
  }),
);

export const tableOf = ({ schema, kind }: Manifest): KindTable | undefined =>
  schema && tableFor(schema.project.id)(kind);

export const isUnder = (path: Path, pattern: string): boolean =>
  parsePath(pattern).every((step, index) => index < path.length && (isWildcard(step) || step === path[index]));
