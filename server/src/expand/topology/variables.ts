import { childShape, type Shape } from "../../catalog/shape";
import { definitionsOf } from "../../model/cluster-api/variables";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import { isNull, type Traced, type TracedEntry, type TracedMap, tracedAt, tracedMap, tracedUnknown } from "../traced";
import { GENERATED, tracedOf } from "./data";
import { holdsPlaceholder } from "./placeholders";

const TYPES: Partial<Record<Shape["type"], string>> = { integer: "number", object: "map", any: undefined };

function hasType(value: Traced, { type }: Shape): boolean {
  if (value.kind === "unknown" || !["string", "integer", "number", "boolean", "object", "map", "list"].includes(type))
    return true;
  return (value.kind === "scalar" ? typeof value.value : value.kind) === (TYPES[type] ?? type);
}

/** Where a value stands in its variable's schema. */
interface SchemaPosition {
  name: string;
  /** With the origins of its defaults. */
  schema: Traced | undefined;
  shape: Shape | undefined;
  /** No Cluster is in view, so what has no default may be anything. */
  isAlone: boolean;
}

function inside({ name, schema, shape, isAlone }: SchemaPosition, step: string | number): SchemaPosition {
  const inner =
    typeof step === "number"
      ? tracedAt(schema, ["items"])
      : (tracedAt(schema, ["properties", step]) ?? tracedAt(schema, ["additionalProperties"]));
  return { name: `${name}.${step}`, schema: inner, shape: childShape(shape, step), isAlone };
}

/**
 * A value with the defaults of its schema. What the Cluster's webhook refuses is reported by the rules for variables,
 * and is unknown here so that it gives no second finding.
 */
function defaulted(given: Traced | undefined, position: SchemaPosition, isRequired: boolean): Traced | undefined {
  const { name, schema, shape, isAlone } = position;
  const value = given && !isNull(given) ? given : tracedAt(schema, ["default"]);
  const unknown = (): Traced => tracedUnknown(name, GENERATED);
  if (!value || isNull(value)) return isRequired || isAlone ? unknown() : undefined;
  if (isAlone && value.kind === "scalar" && value.value === "") return unknown();
  if (shape && !hasType(value, shape)) return holdsPlaceholder(value) ? value : unknown();
  if (value.kind === "list") {
    return {
      ...value,
      items: value.items.map((item, index) => defaulted(item, inside(position, index), true) as Traced),
    };
  }
  if (value.kind !== "map") return value;
  const fields = shape?.fields ?? {};
  const hasStrayKey =
    shape?.fields && !shape.open && [...value.entries.keys()].some((key) => !Object.hasOwn(fields, key));
  const entries = new Map<string, TracedEntry>();
  for (const key of new Set([...value.entries.keys(), ...Object.keys(value.open ? {} : fields)])) {
    const [entry, inner] = [value.entries.get(key), inside(position, key)];
    const child = defaulted(entry?.value, inner, hasStrayKey === true || inner.shape?.required === true);
    if (child) entries.set(key, { value: child, keyTrace: entry?.keyTrace ?? child.trace });
  }
  return { ...value, entries };
}

const hasExternalVariables = (clusterClass: Manifest): boolean =>
  clusterClass.root.each("spec.patches[].external.discoverVariablesExtension").some(({ isWritten }) => isWritten);

/** Whether the class's own list of variables is all that there are. */
export const definesAllVariables = (clusterClass: Manifest): boolean =>
  clusterClass.get("spec.variables").isComplete &&
  clusterClass.root.each("spec.variables[].name").every(({ isSet }) => isSet) &&
  !hasExternalVariables(clusterClass);

/** The variables of a Cluster's list, or of a list of overrides. With no list, the class's defaults alone. */
export function variablesFrom(clusterClass: Manifest, list: Value | undefined, isOverride = false): TracedMap {
  const given = new Map((list?.children ?? []).map((item) => [item.child("name").text, tracedOf(item.child("value"))]));
  const definitions = definitionsOf(clusterClass);
  const isUnsure =
    list !== undefined && (!list.isComplete || list.children.some((item) => item.child("name").isUnknown));
  const hasStrayName = [...given.keys()].some((name) => name === undefined || !definitions.has(name));
  const isSlip = hasStrayName && definesAllVariables(clusterClass);
  const variables = tracedMap([], GENERATED);
  for (const [name, value] of given) if (name !== undefined && value) variables.entries.set(name, { value });
  for (const [name, { at, shape }] of definitions) {
    if (isOverride && !given.has(name) && !isUnsure) continue;
    const position = { name, schema: tracedOf(at.get("schema.openAPIV3Schema")), shape, isAlone: list === undefined };
    const written = given.get(name) ?? (isUnsure ? tracedUnknown(name, GENERATED) : undefined);
    const value = defaulted(written, position, isSlip || at.get("required").boolean === true);
    if (value) variables.entries.set(name, { value });
  }
  variables.open = !definesAllVariables(clusterClass) || undefined;
  return variables;
}

/** The steps of a `valueFrom.variable`, such as `servers[0].name`. */
export const stepsOfVariable = (path: string): string[] => path.replaceAll(/\[(\d+)\]/g, ".$1").split(".");

/** What a `valueFrom.variable` names. Undefined if that is not set. */
export function variableAt(variables: Traced, steps: string[]): Traced | undefined {
  return steps.reduce<Traced | undefined>(
    (at, step) => (at && holdsPlaceholder(at) ? tracedUnknown(steps.join("."), at.trace) : tracedAt(at, [step])),
    variables,
  );
}
