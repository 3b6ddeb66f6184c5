import type { ASTNode } from "@marcbachmann/cel-js";
import { closest, didYouMean, quote, type Shape, type ShapeType, TYPE_NAMES } from "../api";
import { parseRule } from "./engine";
import { celNames } from "./input";

/** Names that need no declaration: types, and the namespaces of Kubernetes' libraries. */
const GLOBALS =
  "bool bytes cel double dyn format google int ip list lists map math net null_type optional optional_type sets string strings type uint base64 kubernetes".split(
    " ",
  );

const LOOPS = ["all", "exists", "exists_one", "existsOne", "map", "filter"];
const OTHER_BINDERS = ["bind", "optMap", "optFlatMap", "sortBy", "transformList", "transformMap", "transformMapEntry"];
const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="];
const SCANS = ["matches", "contains"];
const FAMILIES: Partial<Record<ShapeType, string>> = {
  string: "text",
  integer: "number",
  number: "number",
  boolean: "truth",
};
const LITERALS: Record<string, ShapeType> = {
  string: "string",
  bigint: "integer",
  number: "number",
  boolean: "boolean",
};

/** Undefined stands for a type that is not worked out here. */
type Names = ReadonlyMap<string, Shape | undefined>;

interface Bindings {
  names: Names;
  /** Inside a loop over a list or map whose size has no bound. */
  isUnbounded: boolean;
}

class CompileProblem extends Error {}

const TOO_COSTLY =
  "its cost has no bound. Give the lists, maps and strings that it reads maxItems, maxProperties and maxLength.";

const isNode = (part: unknown): part is ASTNode => typeof part === "object" && part !== null && "op" in part;

const lacksBound = (shape: Shape | undefined, type: ShapeType, limit: string): boolean =>
  shape?.type === type && shape.limits?.[limit] === undefined && !shape.enum && !shape.format;

function fieldShape(holder: Shape | undefined, name: string): Shape | undefined {
  if (holder?.type === "map") return holder.items;
  if (holder && (FAMILIES[holder.type] || holder.type === "list")) {
    throw new CompileProblem(`it reads ${quote(name)} from ${TYPE_NAMES[holder.type]}, which has no fields.`);
  }
  if (holder?.type !== "object" || holder.open) return undefined;
  const fields = new Map(
    Object.entries(holder.fields ?? {}).flatMap(([key, field]) => celNames(key).map((each) => [each, field] as const)),
  );
  if (fields.has(name)) return fields.get(name);
  throw new CompileProblem(`the schema has no field ${quote(name)}.${didYouMean(closest(name, fields.keys()))}`);
}

function checkMethod([method, receiver, parameters]: [string, ASTNode, ASTNode[]], bindings: Bindings): void {
  const target = shapeOf(receiver, bindings);
  const isLoop = LOOPS.includes(method);
  const isUnbounded = isLoop && (lacksBound(target, "list", "maxItems") || lacksBound(target, "map", "maxProperties"));
  if (bindings.isUnbounded && (isUnbounded || (SCANS.includes(method) && lacksBound(target, "string", "maxLength")))) {
    throw new CompileProblem(TOO_COSTLY);
  }
  const binds = isLoop || OTHER_BINDERS.includes(method);
  const bound = binds ? parameters.slice(0, -1).flatMap(({ op, args }) => (op === "id" ? args : [])) : [];
  const item = isLoop && bound.length === 1 && target?.type === "list" ? target.items : undefined;
  const names = new Map([...bindings.names, ...bound.map((name) => [name, item] as const)]);
  for (const parameter of parameters) shapeOf(parameter, { names, isUnbounded: bindings.isUnbounded || isUnbounded });
}

function shapeOf(node: ASTNode, bindings: Bindings): Shape | undefined {
  if (node.op === "value") {
    const type = LITERALS[typeof node.args];
    return type && { type, enum: [node.args] };
  }
  if (node.op === "id") {
    if (bindings.names.has(node.args) || GLOBALS.includes(node.args)) return bindings.names.get(node.args);
    throw new CompileProblem(`${quote(node.args)} is not declared. The value is called self.`);
  }
  if (node.op === ".") return fieldShape(shapeOf(node.args[0], bindings), node.args[1]);
  if (node.op === "rcall") {
    checkMethod(node.args, bindings);
    return node.args[0] === "size" ? { type: "integer" } : undefined;
  }
  const operands = [node.args as unknown]
    .flat(2)
    .filter(isNode)
    .map((operand) => shapeOf(operand, bindings));
  // A format can make a string a timestamp, a duration or bytes.
  const [left, right] = operands.map((shape) => (shape?.type === "string" && shape.format ? undefined : shape?.type));
  if (
    COMPARISONS.includes(node.op) &&
    left &&
    right &&
    FAMILIES[left] &&
    FAMILIES[right] &&
    FAMILIES[left] !== FAMILIES[right]
  ) {
    throw new CompileProblem(`it compares ${TYPE_NAMES[left]} with ${TYPE_NAMES[right]}.`);
  }
  return undefined;
}

/** Why Kubernetes would certainly not compile an expression about a value of this shape. It finds more than this. */
export function compileProblem(expression: string, self: Shape, result: "boolean" | "string"): string | undefined {
  const { ast, problem } = parseRule(expression);
  if (!ast) return problem && `${problem}.`;
  try {
    // With optionalOldSelf the old value has another type.
    const names: Names = new Map([
      ["self", self],
      ["oldSelf", undefined],
    ]);
    const type = shapeOf(ast, { names, isUnbounded: false })?.type;
    return type && FAMILIES[type] && type !== result ? `it must give ${TYPE_NAMES[result]}.` : undefined;
  } catch (error) {
    if (error instanceof CompileProblem) return error.message;
    throw error;
  }
}
