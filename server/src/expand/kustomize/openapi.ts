import { asList, asRecord, asText, looseDocuments } from "../../syntax/loose";
import type { Id } from "./resource";

/** A node of the schema that a kustomization's `openapi` names. It says which lists merge, and by which keys. */
export class MergeSchema {
  private readonly node: Record<string, unknown>;

  constructor(
    node: unknown,
    private readonly definitions: Record<string, unknown>,
  ) {
    const reference = asText(asRecord(node).$ref)?.split("/").at(-1);
    this.node = { ...asRecord(reference && definitions[reference]), ...asRecord(node) };
  }

  field(key: string): MergeSchema {
    return new MergeSchema(asRecord(this.node.properties)[key] ?? this.node.additionalProperties, this.definitions);
  }

  get items(): MergeSchema {
    return new MergeSchema(this.node.items, this.definitions);
  }

  /** Undefined for a list that a patch replaces, and empty for a set of scalars. */
  get keys(): string[] | undefined {
    if (!asText(this.node["x-kubernetes-patch-strategy"])?.split(",").includes("merge")) return undefined;
    const several = asList(this.node["x-kubernetes-list-map-keys"]);
    return (several.length > 0 ? several : [this.node["x-kubernetes-patch-merge-key"]]).flatMap(
      (key) => asText(key) ?? [],
    );
  }
}

export type MergeKeys = (id: Id) => MergeSchema | undefined;

function dataIn(text: string): unknown {
  try {
    // Such a schema may be megabytes long, and YAML's parser is slow.
    return JSON.parse(text);
  } catch {
    return looseDocuments(text)[0];
  }
}

export function mergeKeysIn(text: string): MergeKeys {
  const definitions = asRecord(asRecord(dataIn(text)).definitions);
  const byType = new Map<string, unknown>();
  for (const definition of Object.values(definitions)) {
    for (const type of asList(asRecord(definition)["x-kubernetes-group-version-kind"])) {
      const { group, version, kind } = asRecord(type);
      byType.set([group, version, kind].join(), definition);
    }
  }
  return ({ group, version, kind }) => {
    const definition = byType.get([group, version, kind].join());
    return definition ? new MergeSchema(definition, definitions) : undefined;
  };
}
