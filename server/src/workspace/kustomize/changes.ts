import { asList, asRecord, asText, looseDocuments } from "../../syntax/loose";
import { type Path, pointerKeys } from "../../syntax/path";

/** Which objects a patch is for. What is left out matches all. */
export interface Selector {
  kind?: string;
  name?: string;
}

/** What a kustomization writes into the objects that it selects. The empty path stands for anything. */
export interface Change extends Selector {
  paths: Path[];
}

const IDENTITY = new Set(["apiVersion", "kind", "metadata.name"]);

/** Kinds and names are regular expressions in a target, and only a literal one narrows it here. */
export function selectorOf(target: unknown): Selector {
  const literal = (data: unknown): string | undefined => asText(data)?.match(/^[\w.-]+$/)?.[0];
  const { kind, name } = asRecord(target);
  return { kind: literal(kind), name: literal(name) };
}

/** A path as far as its first list item, since patches may shift the items. */
export function upToList(steps: string[]): Path {
  const item = steps.findIndex((step) => /^(?:\d+$|[-*]$|\[)/.test(step));
  return item < 0 ? steps : steps.slice(0, item);
}

export function leavesOf(data: unknown, path: string[]): Path[] {
  const entries = Object.entries(asRecord(data));
  if (entries.length === 0 || entries.some(([key]) => key.startsWith("$"))) return [path];
  return entries.flatMap(([key, value]) => leavesOf(value, [...path, key]));
}

const pointerOf = (operation: unknown): Path => upToList(pointerKeys(asText(asRecord(operation).path) ?? ""));

/** The changes in the text of a strategic merge patch or a JSON patch. */
export function changesIn(text: string): Change[] {
  return looseDocuments(text).flatMap((patch) => {
    if (Array.isArray(patch)) return { paths: asList(patch).map(pointerOf) };
    const { kind, metadata } = asRecord(patch);
    if (!kind) return [];
    const paths = leavesOf(patch, []).filter((path) => !IDENTITY.has(path.join(".")));
    return { kind: asText(kind), name: asText(asRecord(metadata).name), paths };
  });
}

/** A patch may know the object by the name that a prefix or suffix has given it. */
export const selects = ({ kind, name }: Selector, object: Selector): boolean =>
  (kind === undefined || kind === object.kind) && (name === undefined || name.includes(object.name ?? ""));
