import type { StoredProject, StoredShape } from "../../server/src/catalog/kinds";
import { typesAt } from "../../server/src/catalog/places";
import type { Shape } from "../../server/src/catalog/shape";

/** Stores each distinct set of fields once, under a name. */
export class TypeStore {
  readonly types: StoredProject["types"] = {};
  private readonly names = new Map<string, string>();

  constructor(private readonly project: string) {}

  store({ fields, items, ...facts }: Shape, kind: string, pattern = ""): StoredShape {
    const stored = Object.entries(fields ?? {}).map(([name, field]): [string, StoredShape] => [
      name,
      this.store(field, kind, pattern ? `${pattern}.${name}` : name),
    ]);
    const { type, ...rest } = facts;
    return {
      type,
      of: stored.length > 0 ? this.nameFor(Object.fromEntries(stored), kind, pattern) : undefined,
      items: items && this.store(items, kind, `${pattern}[]`),
      ...rest,
    };
  }

  private nameFor(fields: Record<string, StoredShape>, kind: string, pattern: string): string {
    const content = JSON.stringify(fields);
    const known = this.names.get(content);
    if (known) return known;
    const goName = this.project === "kops" ? typesAt("kops", { kind, pattern })[0] : undefined;
    const base = goName ?? [kind, pattern.replaceAll("[]", "").split(".").at(-1)].filter(Boolean).join(".");
    let name = base;
    for (let variant = 2; name in this.types; variant++) name = `${base}~${variant}`;
    this.names.set(content, name);
    this.types[name] = fields;
    return name;
  }
}

/** JSON with a line for each entry down to a depth, so that a new field is one line of a diff. */
export function printed(value: unknown, depth: number, indent = ""): string {
  if (depth === 0 || typeof value !== "object" || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const lines = Object.entries(value)
    .filter(([, child]) => child !== undefined)
    .map(([key, child]) => {
      const label = isList ? "" : `${JSON.stringify(key)}: `;
      return `${indent} ${label}${printed(child, depth - 1, `${indent} `)}`;
    });
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}
