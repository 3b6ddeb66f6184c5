import { own } from "../../catalog/data";
import { childShape, type Shape } from "../../catalog/shape";
import { drop, type Edit, set } from "../../syntax/edits/edit";
import type { Value } from "../../syntax/value";
import { type Manifest, manifestOf } from "../../workspace/index/manifest";
import { isDefaulted } from "../schema/webhook-defaults";
import { conversion, endsIn, movesOf, patternOfPath } from "./moves";

const isOneOf = (value: Value, ends: string[]): boolean => {
  const pattern = patternOfPath(value.path);
  return ends.some((end) => endsIn(pattern, end));
};

/** A mapping that v1beta2 lacks stays behind where it had no field to move. */
const isOldParent = (value: Value): boolean => movesOf(manifestOf(value).kind).parents.has(patternOfPath(value.path));

/** The CRD leaves the nested parts of a variable's schema open, though they have the fields of their parent. */
function shapeOf(child: Value, parent: Shape): Shape | undefined {
  const shape = childShape(parent, child.key) ?? (isOldParent(child) ? { type: "object" } : undefined);
  if (!own(parent.fields, "uniqueItems")) return shape;
  if (child.key === "properties") return { type: "map", items: parent };
  if (["allOf", "anyOf", "oneOf"].includes(String(child.key))) return { type: "list", items: parent };
  return ["items", "additionalProperties", "not"].includes(String(child.key)) ? { ...parent, required: true } : shape;
}

function isBlank(value: Value, shape: Shape, kind: string): boolean {
  const { keptEmpty, droppedFalse, droppedZero } = conversion();
  if (shape.type === "any" || value.isUnknown) return false;
  if (value.isAbsent) return true;
  if (value.boolean === false) return isOneOf(value, droppedFalse);
  if (value.number === 0) return droppedZero.some((end) => endsIn(`${kind}.${patternOfPath(value.path)}`, end));
  if (value.node?.kind === "scalar") return value.string === "" && !isOneOf(value, keptEmpty);
  const isBlankField = (child: Value): boolean => {
    const field = shape.type === "object" ? shapeOf(child, shape) : undefined;
    return field !== undefined && isBlank(child, field, kind);
  };
  return value.node?.open === false && value.children.every(isBlankField) && !isOneOf(value, keptEmpty);
}

function inUtc(value: Value): Edit[] {
  const time = Date.parse(value.string ?? "");
  const utc = Number.isNaN(time) ? undefined : new Date(time).toISOString().replace(/\.\d+/, "");
  return utc === undefined || utc === value.string ? [] : [set(value, utc)];
}

interface Tidying {
  edits: Edit[];
  dropped: Value[];
}

/** Drops the empty values that v1beta2 refuses and the defaults that its conversion leaves out, and adds what it requires. */
export function tidying(manifest: Manifest): Tidying {
  const { root, schema, kind, partial } = manifest;
  const result: Tidying = { edits: [], dropped: [] };
  const visit = (value: Value, shape: Shape | undefined, isField: boolean): void => {
    if (!shape) return;
    // In a patch, a null or an empty value deletes what the base has.
    if (isField && !partial && !shape.required && isBlank(value, shape, kind)) {
      result.dropped.push(value);
      result.edits.push(drop(value, { keepParent: true }));
      return;
    }
    if (shape.format === "date-time") result.edits.push(...inUtc(value));
    if (value.key === "strategy" && value.parent?.key === "rollout" && !partial) {
      const type = value.child("type");
      if (type.isAbsent && !isDefaulted(manifest, type.path, "filled")) result.edits.push(set(type, "RollingUpdate"));
    }
    for (const child of value.children) visit(child, shapeOf(child, shape), shape.type === "object");
  };
  const spec = root.child("spec");
  if (spec.isWritten) visit(spec, childShape(schema?.shape, "spec"), true);
  return result;
}
