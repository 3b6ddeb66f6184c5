import { atLeast, type Minor, within } from "../base/minors";
import { table } from "./data";
import { entryAt } from "./field-tables";
import type { KindSchema } from "./kinds";
import type { FieldTable } from "./places";
import { shapeAt } from "./shape";

/**
 * What kOps does with a component's field: passes a `flag`, writes a config `key`, or with neither, drops it.
 * A field that differs between releases has a list of these.
 */
interface Rendering {
  since?: Minor;
  flag?: string;
  key?: string;
  /** This value renders nothing. */
  omittedWhen?: string;
}

/** Gives the rendering of a field by kOps release: none for a release that lacks the field. */
export type Renderings = (release: Minor) => Rendering | undefined;

export function renderingsAt(schema: KindSchema, path: ReadonlyArray<string | number>): Renderings | undefined {
  const shape = shapeAt(schema.shape, path);
  const entry = shape && entryAt(table<FieldTable<string | Rendering[]>>("kops/flags"), schema, path);
  if (!shape || !entry) return undefined;
  const runs: Rendering[] = typeof entry === "string" ? [{ flag: entry }] : entry;
  return (release) =>
    within(release, shape) ? runs.findLast(({ since }) => !since || atLeast(release, since)) : undefined;
}
