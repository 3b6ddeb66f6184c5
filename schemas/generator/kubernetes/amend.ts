import { addMinors, atLeast, type Minor } from "../../../server/src/base/minors";
import {
  type Flag,
  type Gate,
  isRefused,
  isTooNew,
  type Lifetime,
  stageAt,
} from "../../../server/src/catalog/kubernetes";
import type { FoundFlag } from "./read-flags";

/** A table after a release, with a line for each thing that the release told. */
export interface Amended<Row> {
  rows: Record<string, Row>;
  changes: string[];
}

/** A row after a release, and the words for the change. Without a row, the name never shipped. */
type Change<Row> = [row: Row | undefined, words: string];

export interface Release<Row, Found> {
  minor: Minor;
  found: Map<string, Found>;
  /** Whether a name that was not found may be there all the same. */
  isOutOfSight?: (name: string) => boolean;
  /** Amends the columns that only this table has. */
  detail?: (row: Row, found: Found, minor: Minor) => Change<Row> | undefined;
}

function whenFound<Row extends Lifetime>(row: Row | undefined, minor: Minor): Change<Row> | undefined {
  if (!row) return [{ added: minor } as Row, "added"];
  if (row.never || isTooNew(row, minor))
    return [{ ...row, never: undefined, added: minor, addedAfter: undefined }, "added"];
  if (!isRefused(row, minor)) return undefined;
  const refusedIn = (row.refusedIn ?? []).filter((refusing) => refusing !== minor);
  for (let gone = row.removed ?? minor; !atLeast(gone, minor); gone = addMinors(gone, 1)) refusedIn.push(gone);
  const back = { removed: undefined, removedAfter: undefined, refusedIn: refusedIn.length > 0 ? refusedIn : undefined };
  return [{ ...row, ...back }, "is there, though the table refused it"];
}

function whenAbsent<Row extends Lifetime>(row: Row, minor: Minor): Change<Row> | undefined {
  const isBracketed = row.removedAfter !== undefined && !atLeast(row.removedAfter, minor);
  if (isRefused(row, minor) || isBracketed || !atLeast(minor, row.added ?? minor)) return undefined;
  return row.added === minor
    ? [undefined, "is not there, though the table had it as new"]
    : [{ ...row, removed: minor }, "removed"];
}

/** Keeps a row's columns in the order that the tables have. */
const ordered = <Row extends Lifetime>(row: Row): Row =>
  Object.assign({ type: undefined, added: undefined, addedAfter: undefined, removed: undefined }, row);

/** Makes a table agree with a release. Advice in its rows, and what they say of earlier minors, stays. */
export function amend<Row extends Lifetime, Found>(
  table: Record<string, Row>,
  release: Release<Row, Found>,
): Amended<Row> {
  const { minor, found, isOutOfSight, detail } = release;
  const amended: Amended<Row> = { rows: {}, changes: [] };
  for (const name of [...new Set([...Object.keys(table), ...found.keys()])].sort()) {
    let row = table[name];
    const apply = (change: Change<Row> | undefined): void => {
      if (!change) return;
      row = change[0] && ordered(change[0]);
      amended.changes.push(`${name}: ${change[1]}`);
    };
    const facts = found.get(name);
    if (facts !== undefined) {
      apply(whenFound(row, minor));
      apply(row && detail?.(row, facts, minor));
    } else {
      const change = row && whenAbsent(row, minor);
      if (change && !isOutOfSight?.(name)) apply(change);
    }
    if (row) amended.rows[name] = row;
  }
  return amended;
}

export function withStage(gate: Gate, stage: string, minor: Minor): Change<Gate> | undefined {
  const wordsAt = (at: Minor): string | undefined => gate.stages?.[stageAt(gate, at)?.since ?? ""];
  if (wordsAt(minor) === stage) return undefined;
  const { [minor]: _drafted, ...earlier } = gate.stages ?? {};
  const stages = wordsAt(addMinors(minor, -1)) === stage ? earlier : { ...earlier, [minor]: stage };
  return [{ ...gate, stages }, wordsAt(minor) ? `${stage}, where the table had ${wordsAt(minor)}` : stage];
}

/** Only fills in what a row lacks: a type that was measured says more than the name of a Go method. */
export function withFlagFacts(flag: Flag, found: FoundFlag, minor: Minor): Change<Flag> | undefined {
  const facts = Object.entries({
    type: found.type,
    deprecated: found.isDeprecated ? minor : undefined,
    movedToConfigFile: found.movedToConfigFile && !flag.deprecated ? true : undefined,
  }).filter(([column, value]) => value !== undefined && flag[column as keyof Flag] === undefined);
  return facts.length > 0
    ? [{ ...flag, ...Object.fromEntries(facts) }, facts.map((fact) => fact.join(" ")).join(", ")]
    : undefined;
}
