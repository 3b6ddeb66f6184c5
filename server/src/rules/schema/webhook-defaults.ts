import { own, table } from "../../catalog/data";
import { addressesAt } from "../../catalog/field-tables";
import { namesOf } from "../../catalog/places";
import type { Path } from "../../manifest/path";
import type { Manifest } from "../../workspace/manifest";

type Effect = "filled" | "overwritten";

/** Whether a defaulting webhook fills in or overwrites a field before the schema sees it. */
export function isDefaulted({ schema }: Manifest, path: Path, effect: Effect): boolean {
  if (!schema) return false;
  const { id } = schema.project;
  const fields = own(table<Record<string, Partial<Record<Effect, string[]>>>>("webhook-defaults"), id)?.[effect] ?? [];
  return addressesAt(schema, path)
    .flatMap((address) => namesOf(id, address))
    .some(([type, field]) => fields.includes(`${type}.${field}`));
}
