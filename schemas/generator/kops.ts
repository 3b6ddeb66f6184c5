import { table } from "../../server/src/catalog/data";
import { type FieldTable, typesAt } from "../../server/src/catalog/places";
import type { Shape } from "../../server/src/catalog/shape";
import { v1alpha3Paths } from "../../server/src/catalog/spellings";

/**
 * kOps decodes with its Go types, not its CRDs: nothing is required or bounded, durations and quantities are parsed,
 * and the types reach further back and forward than the CRDs. `kops/decoder.json` holds the differences.
 */
export function asKopsDecodes(shape: Shape, kind: string, pattern = ""): Shape {
  const { required: _required, limits: _limits, keys: _keys, earlier: _earlier, ...kept } = shape;
  const [type = ""] = typesAt("kops", { kind, pattern });
  const corrections = table<FieldTable<Partial<Shape>>>("kops/decoder")[type] ?? {};
  const names = new Set([...Object.keys(shape.fields ?? {}), ...Object.keys(corrections)]);
  const fields = [...names].map((name): [string, Shape] => {
    const field = asKopsDecodes(shape.fields?.[name] ?? { type: "any" }, kind, pattern ? `${pattern}.${name}` : name);
    return [name, { ...field, ...corrections[name] }];
  });
  return {
    ...kept,
    fields: shape.type === "object" ? Object.fromEntries(fields) : undefined,
    items: shape.items && asKopsDecodes(shape.items, kind, `${pattern}[]`),
  };
}

/** The fields that hold the last key of a pattern, made where they are missing. */
function holderOf(root: Shape, pattern: string): [fields: Record<string, Shape>, key: string] {
  const steps = pattern.split(".");
  let fields = root.fields ?? {};
  for (const step of steps.slice(0, -1)) {
    const name = step.replace("[]", "");
    const field = fields[name] ?? { type: "object", fields: {} };
    fields[name] = field;
    fields = (field.items ?? field).fields ?? {};
  }
  return [fields, steps.at(-1) ?? ""];
}

const depthOf = (pattern: string): number => pattern.split(".").length;

/** v1alpha3 has no CRD, so its layout is derived from the table of paths. */
export function asV1alpha3(v1alpha2: Shape, kind: string): Shape {
  const root = JSON.parse(JSON.stringify(v1alpha2)) as Shape;
  const changed = table<Record<string, Shape>>("kops/v1alpha3-shapes");
  const taken = v1alpha3Paths(kind)
    .toSorted((a, b) => depthOf(b.v1alpha2) - depthOf(a.v1alpha2))
    .map((row) => {
      const [fields, key] = holderOf(root, row.v1alpha2);
      const shape = structuredClone(changed[row.v1alpha3]) ?? fields[key];
      delete fields[key];
      return { to: row.v1alpha3, shape };
    });
  if (kind === "Cluster") delete root.fields?.spec?.fields?.configStore;
  for (const { to, shape } of taken.sort((a, b) => depthOf(a.to) - depthOf(b.to))) {
    const [fields, key] = holderOf(root, to);
    if (shape) fields[key] = shape;
  }
  return root;
}
