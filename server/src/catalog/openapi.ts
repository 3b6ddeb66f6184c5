import type { CelRule, Shape, ShapeType } from "./shape";

/** The part of OpenAPI v3 that CRDs and ClusterClass variables use. */
export interface OpenApiSchema {
  type?: string;
  format?: string;
  description?: string;
  properties?: Record<string, OpenApiSchema>;
  additionalProperties?: OpenApiSchema | boolean;
  items?: OpenApiSchema;
  required?: string[];
  enum?: unknown[];
  default?: unknown;
  "x-kubernetes-int-or-string"?: boolean;
  "x-kubernetes-preserve-unknown-fields"?: boolean;
  "x-kubernetes-embedded-resource"?: boolean;
  "x-kubernetes-list-type"?: string;
  "x-kubernetes-list-map-keys"?: string[];
  "x-kubernetes-validations"?: CelRule[];
  [keyword: string]: unknown;
}

const BOUNDS = ["minimum", "maximum", "multipleOf", "minLength", "maxLength", "pattern"];
const COUNTS = ["minItems", "maxItems", "minProperties", "maxProperties"];
const COMBINATIONS = ["allOf", "anyOf", "oneOf", "not"];
const SCALARS = ["string", "integer", "number", "boolean"];

const isSchema = (value: unknown): value is OpenApiSchema => typeof value === "object" && value !== null;

function typeOf(schema: OpenApiSchema): ShapeType {
  if (schema["x-kubernetes-int-or-string"]) return "int-or-string";
  if (schema.type === "array") return "list";
  if (schema.type === "object" || schema.properties) return isSchema(schema.additionalProperties) ? "map" : "object";
  return SCALARS.includes(schema.type ?? "") ? (schema.type as ShapeType) : "any";
}

function limitsOf(schema: OpenApiSchema): Record<string, unknown> | undefined {
  // An int-or-string spells out its two types with anyOf, which the type already says.
  const keywords = [...BOUNDS, ...COUNTS, ...(schema["x-kubernetes-int-or-string"] ? [] : COMBINATIONS)];
  const limits = keywords
    .filter((keyword) => schema[keyword] !== undefined && schema[keyword] !== null)
    .map((keyword): [string, unknown] => {
      // OpenAPI flags a bound as exclusive; JSON Schema has a keyword for it.
      if (keyword === "minimum" && schema.exclusiveMinimum) return ["exclusiveMinimum", schema.minimum];
      if (keyword === "maximum" && schema.exclusiveMaximum) return ["exclusiveMaximum", schema.maximum];
      return [keyword, schema[keyword]];
    });
  return limits.length > 0 ? Object.fromEntries(limits) : undefined;
}

function keysOf(schema: OpenApiSchema): string[] | undefined {
  if (schema["x-kubernetes-list-type"] === "set" || schema.uniqueItems) return [];
  return schema["x-kubernetes-list-type"] === "map" ? schema["x-kubernetes-list-map-keys"] : undefined;
}

/** A schema that is still being typed can hold anything. */
function rulesOf({ "x-kubernetes-validations": rules }: OpenApiSchema): CelRule[] | undefined {
  return Array.isArray(rules) ? rules.filter((entry) => typeof entry?.rule === "string") : undefined;
}

export function shapeFromOpenApi(schema: OpenApiSchema): Shape {
  const type = typeOf(schema);
  const items = type === "map" ? schema.additionalProperties : schema.items;
  const required = Array.isArray(schema.required) ? schema.required : [];
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]): [string, Shape] => [
    name,
    { ...shapeFromOpenApi(isSchema(field) ? field : {}), required: required.includes(name) || undefined },
  ]);
  const open =
    schema["x-kubernetes-preserve-unknown-fields"] ||
    schema["x-kubernetes-embedded-resource"] ||
    schema.additionalProperties === true;
  return {
    type,
    format: schema.format,
    enum: Array.isArray(schema.enum) ? schema.enum : undefined,
    default: schema.default,
    limits: limitsOf(schema),
    keys: keysOf(schema),
    open: (type === "object" && open) || undefined,
    fields: type === "object" ? Object.fromEntries(fields) : undefined,
    items: isSchema(items) ? shapeFromOpenApi(items) : undefined,
    description: typeof schema.description === "string" ? schema.description : undefined,
    rules: rulesOf(schema),
  };
}

export interface CustomResourceDefinition {
  spec: {
    group: string;
    names: { kind: string };
    version?: string;
    validation?: { openAPIV3Schema?: OpenApiSchema };
    versions?: Array<{
      name: string;
      served?: boolean;
      deprecated?: boolean;
      schema?: { openAPIV3Schema?: OpenApiSchema };
    }>;
  };
}

export interface DefinedKind {
  apiVersion: string;
  kind: string;
  served: boolean;
  deprecated: boolean;
  shape: Shape;
}

/** Each version that a CRD has a schema for, less the fields that all objects share. */
export function kindsFromCrd({ spec }: CustomResourceDefinition): DefinedKind[] {
  return (spec.versions ?? [{ name: spec.version ?? "" }]).flatMap((version) => {
    const schema = version.schema?.openAPIV3Schema ?? spec.validation?.openAPIV3Schema;
    if (!schema) return [];
    const shape = shapeFromOpenApi(schema);
    for (const shared of ["apiVersion", "kind", "metadata", "status"]) delete shape.fields?.[shared];
    return {
      apiVersion: `${spec.group}/${version.name}`,
      kind: spec.names.kind,
      served: version.served !== false,
      deprecated: version.deprecated === true,
      shape,
    };
  });
}
