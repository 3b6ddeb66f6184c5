import type { Minor } from "../base/minors";
import { docAt } from "../catalog/field-tables";
import { factsAt, fieldsAt, type Shape, type ShapeType } from "../catalog/shape";
import { isDefaulted } from "../model/schema/webhook-defaults";
import type { Value } from "../syntax/value";
import { type Manifest, manifestOf } from "../workspace/index/manifest";
import { knownValues } from "./field-description";
import { plainText } from "./markdown";

type JsonSchema = Record<string, unknown>;

const JSON_TYPES: Record<ShapeType, string[] | undefined> = {
  string: ["string"],
  duration: ["string"],
  integer: ["integer"],
  number: ["number"],
  boolean: ["boolean"],
  "int-or-string": ["integer", "string"],
  quantity: ["number", "string"],
  object: ["object"],
  map: ["object"],
  list: ["array"],
  any: undefined,
};

function objectKeywords(value: Value, shape: Shape, release: Minor): JsonSchema {
  const fields = fieldsAt(shape, release);
  const isFilled = (key: string): boolean => isDefaulted(manifestOf(value), [...value.path, key], "filled");
  const required = fields
    .filter(([key, field]) => factsAt(field, release).required && field.default === undefined && !isFilled(key))
    .map(([key]) => key);
  const properties = fields.map(([key, field]) => [
    key,
    convert(value.child(key), field, release, !required.includes(key)),
  ]);
  return {
    properties: Object.fromEntries(properties),
    required: required.length > 0 ? required : undefined,
    additionalProperties: factsAt(shape, release).open ? undefined : false,
    ...(fields.some(([key]) => isFilled(key)) && { minProperties: undefined }),
  };
}

/** A null is as good as a missing key to both tools, so optional fields take it. */
function convert(value: Value, shape: Shape, release: Minor, isOptional: boolean): JsonSchema {
  const facts = factsAt(shape, release);
  const { schema } = manifestOf(value);
  const types = JSON_TYPES[facts.type];
  const { values, isEnforced } = knownValues(value, facts, release);
  const doc = schema && docAt(schema, value.path)?.doc;
  const member = (step: string | number): JsonSchema | undefined =>
    shape.items && convert(value.child(step), shape.items, release, step !== 0);
  return {
    description: doc && plainText(doc),
    type: types && (isOptional ? [...types, "null"] : types.length === 1 ? types[0] : types),
    ...(values.length > 0 && (isEnforced ? { enum: isOptional ? [...values, null] : values } : { examples: values })),
    default: facts.default,
    ...facts.limits,
    ...(facts.type === "object" && objectKeywords(value, shape, release)),
    ...(facts.type === "map" && { additionalProperties: member("*") }),
    ...(facts.type === "list" && { items: member(0) }),
  };
}

/** A kind as one release has it, in JSON Schema draft 7, for tools that know nothing of releases. */
export function jsonSchemaOf({ schema, root, kind, apiVersion }: Manifest, release: Minor): JsonSchema {
  if (!schema) return {};
  const { properties, required = [], ...rest } = convert(root, schema.shape, release, false);
  const versions = apiVersion === "kops.k8s.io/v1alpha2" ? [apiVersion, "kops/v1alpha2"] : [apiVersion];
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: `${kind} (${apiVersion}, ${schema.project.title} ${release})`,
    ...rest,
    required: ["apiVersion", "kind", ...(required as string[])],
    properties: { ...(properties as JsonSchema), apiVersion: { enum: versions }, kind: { const: kind } },
  };
}
