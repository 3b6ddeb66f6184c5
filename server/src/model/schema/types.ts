import type { ShapeType } from "../../catalog/shape";
import type { Node } from "../../syntax/nodes";

export const TYPE_NAMES: Record<ShapeType, string> = {
  string: "a string",
  integer: "an integer",
  number: "a number",
  boolean: "true or false",
  "int-or-string": "an integer or a string",
  quantity: "a quantity",
  duration: "a duration such as 30s",
  object: "a mapping",
  map: "a mapping",
  list: "a list",
  any: "anything",
};

export const SCALAR_FITS: Partial<Record<ShapeType, (value: unknown) => boolean>> = {
  string: (value) => typeof value === "string",
  duration: (value) => typeof value === "string",
  integer: Number.isInteger,
  number: (value) => typeof value === "number",
  boolean: (value) => typeof value === "boolean",
  "int-or-string": (value) => typeof value === "string" || Number.isInteger(value),
  quantity: (value) => typeof value !== "boolean",
};

export function fits(node: Node, type: ShapeType): boolean {
  if (type === "any") return true;
  if (node.kind === "scalar") return node.templated || (SCALAR_FITS[type]?.(node.value) ?? false);
  return node.kind === "list" ? type === "list" : type === "object" || type === "map";
}

/** The range of a Go integer type such as `int32` or `uint8`. */
export function integerRange(format: string | undefined): [min: number, max: number] | undefined {
  const [, unsigned, bits] = /^(u?)int(\d+)$/.exec(format ?? "") ?? [];
  if (!bits) return undefined;
  return unsigned ? [0, 2 ** Number(bits) - 1] : [-(2 ** (Number(bits) - 1)), 2 ** (Number(bits) - 1) - 1];
}
