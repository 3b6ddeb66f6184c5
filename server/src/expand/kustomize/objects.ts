import { mayConcernUs } from "../../workspace/index/source-file";
import type { Traced, TracedMap } from "../traced";
import { isNull } from "../traced";
import type { Build } from "./build";
import { childOf, itemsIn, spelt } from "./data";
import { asObject, documentsOfFile, type LazyDocument } from "./documents";
import { idOf, Resource } from "./resource";
import { gap, refusal, Stop } from "./stops";

/** The data of a document. The rules on YAML report a broken one if its file concerns us. */
export function contentOf(document: LazyDocument, entry: Traced, isChecked = false): Traced[] {
  if (document.isTemplate) throw gap(entry.trace, "This is a template that something else renders first");
  const [problem] = document.read.problems;
  if (!problem) return document.read.documents;
  if (isChecked) throw new Stop();
  const at = problem.origin ? { origin: problem.origin, relation: "derived" as const, via: [] } : entry.trace;
  throw refusal(at, "this is not valid YAML");
}

/** The objects in a document, which may be a list of them. */
export function objectsIn(document: Traced, needsName = true): TracedMap[] {
  if (document.kind === "list") return document.items.flatMap((item) => objectsIn(item, needsName));
  if (document.kind !== "map") {
    if (isNull(document)) return [];
    throw refusal(document.trace, "this is not an object");
  }
  if (document.entries.size === 0) return [];
  const { kind, name } = idOf(document);
  if (kind.endsWith("List") && document.entries.has("items"))
    return itemsIn(document, "items").flatMap((item) => objectsIn(item));
  const at = childOf(document, "kind")?.trace ?? [...document.entries.values()][0]?.keyTrace;
  if (kind === "") throw refusal(at, "this has no kind");
  if (name === "" && needsName) throw refusal(at, "this has no metadata.name");
  return [asObject(document) as TracedMap];
}

/** The objects of a file that `resources` names. Of those that no rule reads, only the header is parsed. */
export function resourcesInFile(build: Build, entry: Traced, path: string, text: string): Resource[] {
  const isChecked = mayConcernUs(text);
  return documentsOfFile(path, text).flatMap((document) => {
    const concernsUs = isChecked && mayConcernUs(document.source.text);
    const header = concernsUs ? undefined : document.header;
    build.spend(header ? 10 : document.source.length / 20);
    const found = build.attempt(() =>
      header && spelt(childOf(childOf(header, "metadata"), "name"))
        ? objectsIn(header).map((root) => new Resource(root, false, document))
        : contentOf(document, entry, isChecked).flatMap((content) =>
            objectsIn(content).map((root) => new Resource(root, concernsUs)),
          ),
    );
    if (isChecked) build.noteAbsorbed(path, found !== undefined);
    return found ?? [];
  });
}
