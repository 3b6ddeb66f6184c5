import { own, table } from "../../catalog/data";
import { addressesAt } from "../../catalog/field-tables";
import { namesOf } from "../../catalog/places";
import type { Shape } from "../../catalog/shape";
import type { Path } from "../../manifest/path";
import type { Manifest } from "../../workspace/manifest";
import { goRegExp } from "./limits";

type Effect = "filled" | "overwritten";

/** By project: the fields that its webhooks fill in or overwrite, and the kinds that they write back whole. */
const defaultsOf = (project: string): Partial<Record<Effect | "rewritten", string[]>> | undefined =>
  own(table<Record<string, Partial<Record<Effect | "rewritten", string[]>>>>("webhook-defaults"), project);

/** Whether a defaulting webhook fills in or overwrites a field before the schema sees it. */
export function isDefaulted({ schema }: Manifest, path: Path, effect: Effect): boolean {
  if (!schema) return false;
  const { id } = schema.project;
  const fields = defaultsOf(id)?.[effect] ?? [];
  return addressesAt(schema, path)
    .flatMap((address) => namesOf(id, address))
    .some(([type, field]) => fields.includes(`${type}.${field}`));
}

const ZERO_BREAKS = ["minLength", "minProperties", "minimum", "exclusiveMinimum"];

/** Whether Go's zero value suits a field. That of a list or map is null, which the API server drops again. */
function acceptsZero({ type, format, enum: allowed, limits = {}, fields = {} }: Shape): boolean {
  if (type === "list" || type === "map" || (allowed && !allowed.includes(""))) return false;
  if (ZERO_BREAKS.some((keyword) => Number(limits[keyword]) > 0)) return false;
  if (type === "string") return !format && (typeof limits.pattern !== "string" || goRegExp(limits.pattern).test(""));
  return Object.values(fields).every((field) => !field.required || field.default !== undefined || acceptsZero(field));
}

/**
 * A provider's defaulting webhook decodes the object into its Go type and writes that back, before the schema is
 * checked. So a required field that was left out arrives with its zero value, and passes if the schema allows that.
 */
export function arrivesEmpty({ schema, kind }: Manifest, field: Shape): boolean {
  return defaultsOf(schema?.project.id ?? "")?.rewritten?.includes(kind) === true && acceptsZero(field);
}
