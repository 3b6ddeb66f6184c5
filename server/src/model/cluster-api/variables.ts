import { memoizeOn } from "../../base/memoize";
import { type OpenApiSchema, shapeFromOpenApi } from "../../catalog/openapi";
import type { Shape } from "../../catalog/shape";
import { Verbatim } from "../../syntax/data";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";

/** A variable of a ClusterClass. */
interface Definition {
  at: Value;
  /** Undefined inside a template's `if`. */
  shape: Shape | undefined;
}

/** The schemas directly inside a schema that describe parts of its value. */
export const innerSchemas = (schema: Value): Value[] =>
  [...schema.child("properties").children, schema.child("items"), schema.child("additionalProperties")].filter(
    ({ node }) => node?.kind === "map",
  );

/** A schema as data. A keyword that holds a placeholder is left out, so that it checks nothing. */
function openApiOf(schema: Value): OpenApiSchema {
  const properties = schema.child("properties");
  if (!schema.isComplete || !properties.isComplete) return {};
  const keywords = schema.children.flatMap((keyword): Array<[string, unknown]> => {
    const key = String(keyword.key);
    if (keyword.isAbsent) return [];
    if (key === "properties")
      return [[key, Object.fromEntries(keyword.children.map((field) => [field.key, openApiOf(field)]))]];
    if (keyword.node?.kind !== "scalar" && (key === "items" || key === "additionalProperties"))
      return [[key, openApiOf(keyword)]];
    if (keyword.isCertain) return [[key, keyword.data]];
    if (key === "default") return [[key, new Verbatim(keyword.text ?? "")]];
    return key === "description" ? [[key, keyword.text]] : [];
  });
  return Object.fromEntries(keywords);
}

export const shapeOfSchema = (schema: Value): Shape => shapeFromOpenApi(openApiOf(schema));

export const definitionsOf = memoizeOn((clusterClass: Manifest) => {
  const definitions = new Map<string, Definition>();
  for (const at of clusterClass.root.each("spec.variables[]")) {
    const name = at.get("name").string;
    // A template's branches may each define the name.
    const shape = at.isConditional ? undefined : shapeOfSchema(at.get("schema.openAPIV3Schema"));
    if (name !== undefined) definitions.set(name, { at, shape });
  }
  return definitions;
});
