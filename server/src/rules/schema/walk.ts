import {
  dialectOf,
  type Facts,
  factsAt,
  fits,
  goRegExp,
  integerRange,
  isDefaulted,
  isDroppedIfEmpty,
  listed,
  type Minor,
  manifestOf,
  manualFix,
  own,
  type Path,
  quote,
  remove,
  requiredFields,
  type Shape,
  type Value,
  within,
} from "../api";
import { boundsFault, type Fault, formatFault, notAllowed, repeats } from "../constraints/value-checks";
import { limitFault } from "./bounds";
import { typeFault } from "./type-fault";

export type SchemaProblem = { at: Value } & (
  | { kind: "unknown"; holder: Shape }
  | { kind: "missing"; shape: Shape }
  | ({ kind: "type" | "value" } & Fault)
  | ({ kind: "repeat"; first: Value } & Fault)
);

type Visit = (problem: SchemaProblem) => void;

/** The children to look at: all, or only the next one on a path. */
function childrenOf(value: Value, along: Path | undefined): Value[] {
  if (!along) return value.children;
  const step = along[value.path.length];
  return step === undefined ? [] : [value.child(step)].filter(({ isWritten }) => isWritten);
}

const IMPLIED_FORMATS: Partial<Record<Facts["type"], string>> = { duration: "go-duration", quantity: "quantity" };

const isScalar = (option: unknown): option is string | number | boolean => typeof option !== "object";

/** Some webhooks put the v before a version that lacks it. */
const matchesOnceDefaulted = (value: Value, pattern: string): boolean =>
  isDefaulted(manifestOf(value), value.path, "prefixedWithV") && goRegExp(pattern).test(`v${value.text}`);

function valueFault(value: Value, shape: Shape, facts: Facts): Fault | undefined {
  const { scalar } = value;
  if (scalar === "" && isDroppedIfEmpty(value)) return undefined;
  const isListed = scalar === undefined || !facts.enum || facts.enum.includes(scalar);
  if (!isListed && !isDefaulted(manifestOf(value), value.path, "overwritten")) {
    return notAllowed(value, facts.enum?.filter(isScalar) ?? []);
  }
  const format = IMPLIED_FORMATS[facts.type] ?? facts.format;
  const wrongForm = format && (formatFault(value, format) ?? boundsFault(value, ...(integerRange(format) ?? [])));
  if (wrongForm) return wrongForm;
  const fault = facts.limits && limitFault(value, facts.limits, facts.required);
  if (fault?.keyword === "pattern" && matchesOnceDefaulted(value, String(facts.limits?.pattern))) return undefined;
  if (fault?.keyword !== "minProperties") return fault;
  const fillsIn = ([key, field]: [string, Shape]): boolean =>
    field.default !== undefined || field.required || isDefaulted(manifestOf(value), [...value.path, key], "filled");
  return Object.entries(shape.fields ?? {}).some(fillsIn) ? undefined : fault;
}

function visitRepeats(list: Value, keys: string[], items: Shape | undefined, visit: Visit): void {
  const fieldOf = (item: Value, key: string): Value | undefined => item.children.find((child) => child.key === key);
  const identityOf = (item: Value): string | undefined => {
    if (keys.length === 0) return item.text ?? (item.isCertain ? JSON.stringify(item.data) : undefined);
    const parts = keys.map((key) => fieldOf(item, key)?.text ?? own(items?.fields, key)?.default);
    return parts.includes(undefined) ? undefined : JSON.stringify(parts);
  };
  for (const { repeat, first } of repeats(list.children, identityOf)) {
    const at = fieldOf(repeat, keys[0] ?? "") ?? repeat;
    const what = keys.length > 0 ? `an item with this ${listed(keys, "and")}` : quote(repeat.text ?? "this item");
    const fixes = [manualFix("Remove this item", remove(repeat))];
    visit({ kind: "repeat", at, first, message: `${list.name} already has ${what}.`, fixes });
  }
}

function visitFields(object: Value, shape: Shape, facts: Facts, release: Minor, visit: Visit, along?: Path): void {
  const children = childrenOf(object, along);
  for (const child of children) {
    const field = own(shape.fields, String(child.key));
    if (field && within(release, field)) walkSchema(child, field, release, visit, along);
    else if (!facts.open && !String(child.key).startsWith("$")) visit({ kind: "unknown", at: child, holder: shape });
  }
  const manifest = manifestOf(object);
  if (!dialectOf(manifest).usesApiServer || manifest.partial || children.some(({ entry }) => entry?.conditional))
    return;
  for (const [key, field] of requiredFields(shape, release)) {
    const at = object.child(key);
    if (at.isAbsent && !isDefaulted(manifestOf(object), at.path, "filled", release))
      visit({ kind: "missing", at, shape: field });
  }
}

/** Compares a value and all under it with a shape as one release has it. `along` narrows that to one path. */
export function walkSchema(value: Value, shape: Shape, release: Minor, visit: Visit, along?: Path): void {
  const { node } = value;
  const facts = factsAt(shape, release);
  // Both tools drop a null field; a null list item is a zero value to kOps, and an error to the API server.
  const isNullItem = value.isAbsent && typeof value.key === "number" && dialectOf(manifestOf(value)).usesApiServer;
  if (!node || !(value.isSet || isNullItem) || (facts.type === "any" && !facts.limits && !facts.enum)) return;
  if (!fits(node, facts.type)) {
    // A template may write the dash or key that would make it fit.
    if (node.kind === "scalar" || !node.open)
      visit({ kind: "type", at: value, ...typeFault(value, facts, shape.items) });
    return;
  }
  const fault = valueFault(value, shape, facts);
  if (fault) visit({ kind: "value", at: value, message: fault.message, fixes: fault.fixes });
  if (facts.type === "object") visitFields(value, shape, facts, release, visit, along);
  if (shape.items) for (const item of childrenOf(value, along)) walkSchema(item, shape.items, release, visit, along);
  // A repeat is marked on an item or on its key.
  const mayHoldRepeat = !along || along.length <= value.path.length + 2;
  if (facts.keys && mayHoldRepeat) visitRepeats(value, facts.keys, shape.items, visit);
}
