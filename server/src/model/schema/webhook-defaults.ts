import { goRegExp } from "../../base/go-regexp";
import { atLeast, type Minor } from "../../base/minors";
import { own, table } from "../../catalog/data";
import { tableNamesAt } from "../../catalog/field-tables";
import type { Shape } from "../../catalog/shape";
import type { Path } from "../../syntax/path";
import type { Value } from "../../syntax/value";
import { type Manifest, manifestOf } from "../../workspace/index/manifest";

type Effect = "filled" | "overwritten" | "emptyInV1beta1" | "prefixedWithV";

interface Defaults extends Partial<Record<Effect, string[]>> {
  /** Fields filled in by a webhook that has since gone, by the last release that had it. */
  filledUntil?: Record<Minor, string[]>;
  /** The kinds that a webhook writes back whole. */
  rewritten?: string[];
}

const defaultsOf = (project: string): Defaults =>
  own(table<Record<string, Defaults>>("webhook-defaults"), project) ?? {};

/** Whether a defaulting webhook fills in or overwrites a field before the schema sees it, by default in the newest release. */
export function isDefaulted({ schema }: Manifest, path: Path, effect: Effect, release?: Minor): boolean {
  if (!schema) return false;
  const { id } = schema.project;
  const { [effect]: current = [], filledUntil = {} } = defaultsOf(id);
  const former = Object.entries(filledUntil).flatMap(([until, gone]) =>
    release && atLeast(until, release) ? gone : [],
  );
  const fields = effect === "filled" ? [...current, ...former] : current;
  return tableNamesAt(schema, path).some((name) => fields.includes(name));
}

/** A v1beta1 object that a webhook changes is converted to v1beta2 and back, which loses its empty optional strings. */
export function isDroppedIfEmpty(value: Value): boolean {
  const manifest = manifestOf(value);
  return manifest.apiVersion.endsWith("/v1beta1") && isDefaulted(manifest, value.path, "emptyInV1beta1");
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
export const arrivesEmpty = (manifest: Manifest, field: Shape): boolean => isRewritten(manifest) && acceptsZero(field);

/** Whether a provider's webhook writes a kind back whole, which drops nulls and may add empty objects. */
export const isRewritten = ({ schema, kind }: Pick<Manifest, "schema" | "kind">): boolean =>
  defaultsOf(schema?.project.id ?? "").rewritten?.includes(kind) === true;

/** Fields of a template, from `spec.template`, with `*` for any item. */
interface Additions {
  /** By API version, what Go writes although it was left out: structs that are no pointers, and zero values. */
  written?: Record<string, string[]>;
  /** What the webhook may fill in, with all that is under it. */
  defaulted?: string[];
}

/** What a template that is written back whole holds afterwards, if the field's parent is there. */
export function additionsTo({ kind, apiVersion }: Manifest): { written: string[]; defaulted: string[] } {
  const { written, defaulted = [] } =
    own(table<Record<string, Additions>>("cluster-api/template-additions"), kind) ?? {};
  return { written: own(written, apiVersion.split("/")[1] ?? "") ?? [], defaulted };
}
