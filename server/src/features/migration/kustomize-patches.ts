// Carries a migration into the patches of the overlays that build on the migrated objects.

import { groupBy } from "../../base/groups";
import { patchStepsOf } from "../../expand/kustomize";
import type { PatchStep } from "../../expand/kustomize/steps";
import { type Plain, stringAt, toPlain, tracedAt } from "../../expand/traced";
import { allIn, leftoversIn } from "../../model/migration/leftovers";
import { Migrator } from "../../model/migration/migrate";
import { isCoreKindAt } from "../../model/migration/moves";
import { tidying } from "../../model/migration/tidy";
import { Verbatim } from "../../syntax/data";
import { type Document, parseDocument } from "../../syntax/document";
import { applyBatches } from "../../syntax/edits/batch";
import { type Edit, remove, set } from "../../syntax/edits/edit";
import { splitDocuments } from "../../syntax/split";
import type { Value } from "../../syntax/value";
import { manifestsIn } from "../../workspace/index/manifest";
import type { Output } from "../writing/outputs";
import { type Draft, rootOf } from "./draft";
import { keepsOldKind } from "./held-templates";
import { operationEdits } from "./json-operations";

/** An edit must quote a placeholder as the rest of its document does, so both ways are tried. kustomize prints them alike. */
function waysToWrite(at: Value, data: Plain): Edit[][] {
  const hasPlaceholder = typeof data === "string" && data.includes("${");
  return [...(hasPlaceholder ? [[set(at, new Verbatim(JSON.stringify(data)))]] : []), [set(at, data)]];
}

/**
 * The edits that copy the base's arguments into a patch. kustomize merges a map of arguments, but the v1beta2 list
 * replaces the base's.
 */
function inheritedArguments(draft: Draft, path: string, document: Document, { after, patch }: PatchStep): Edit[][] {
  const kind = stringAt(after, ["kind"]) ?? "";
  return allIn(leftoversIn(rootOf(path, document), kind))
    .filter(({ row, at }) => row.transform === "map-to-name-value-list" && at.node?.kind === "map")
    .flatMap(({ at }) => {
      const merged = tracedAt(after, at.path);
      const entries = merged?.kind === "map" ? [...merged.entries] : [];
      const inherited = entries.filter(([name]) => !at.child(name).isWritten);
      const origin = tracedAt(patch, at.path)?.trace?.origin;
      if (origin && inherited.length > 0) {
        draft.note(origin, `${at.name} now repeats the arguments of the base, since kustomize replaces a list whole.`);
      }
      const dropped = (at.node?.kind === "map" ? at.node.entries : []).filter(
        ({ key }) => !entries.some(([name]) => name === key),
      );
      if (entries.length === 0) return [[set(at, null)]];
      return [
        ...inherited.flatMap(([name, { value }]) => waysToWrite(at.child(name), toPlain(value))),
        ...dropped.map(({ key }) => [remove(at.child(key), { keepParent: true })]),
      ];
    });
}

/** v1beta2 refuses an empty value, so a patch that empties a field must delete it instead. */
function deleting(value: Value): Edit[] {
  if (value.node?.kind !== "map") return value.isAbsent ? [] : [set(value, null)];
  return value.children.length > 0 ? value.children.flatMap(deleting) : [remove(value)];
}

function migratedMergePatch(draft: Draft, path: string, document: Document, step: PatchStep): string {
  const { workspace } = draft;
  const reading = { ...workspace.expandedReading, isPatch: () => true };
  const whole = applyBatches(document, inheritedArguments(draft, path, document, step));
  const [patch] = manifestsIn(path, whole, reading);
  if (!patch || !isCoreKindAt(patch, "v1beta1")) return document.text;
  const base = tracedAt(step.before, ["apiVersion"])?.trace?.origin;
  const keepsOld = (kind: string): boolean => {
    const part = base && draft.partAt(base);
    return !!part && keepsOldKind(draft, base.path, part.document, kind);
  };
  const migrated = new Migrator(workspace.view(), reading, { keepsOld }).migrate(patch).manifest.document;
  const refused = manifestsIn(path, migrated, workspace.expandedReading).flatMap((object) => tidying(object).dropped);
  return applyBatches(
    migrated,
    refused.flatMap(deleting).map((edit) => [edit]),
  ).text;
}

/**
 * The new texts of a patch's documents. A patch that applies to several objects is migrated for the first, and the
 * trial shows whether that suits the rest.
 */
function migratedPatch(draft: Draft, path: string, documents: Document[], steps: PatchStep[]): string[] {
  const firsts = [...groupBy(steps, ({ index }) => index).values()].flatMap((same) => same.slice(0, 1));
  const filled = documents.filter(({ root }) => root && root.kind !== "scalar");
  return documents.map((document) => {
    const position = filled.indexOf(document);
    const merge = firsts.find(({ isMerge, index }) => isMerge && index === position);
    if (merge) return migratedMergePatch(draft, path, document, merge);
    if (position !== 0 || document.root?.kind !== "list") return document.text;
    // An operation may be removed, which shifts those after it.
    const edits = firsts
      .toSorted((a, b) => b.index - a.index)
      .flatMap((step) => operationEdits(draft.workspace, rootOf(path, document).child(step.index), step));
    return applyBatches(document, [edits]).text;
  });
}

function carryIntoFile(draft: Draft, path: string, steps: PatchStep[]): void {
  const documents = draft.fileAt(path)?.parts.map(({ document }) => document) ?? [];
  for (const [index, text] of migratedPatch(draft, path, documents, steps).entries()) {
    const document = documents[index] as Document;
    if (text !== document.text) draft.put(path, document, text);
  }
}

export function carryIntoPatches(draft: Draft, outputs: Output[]): void {
  const anchors = new Set(outputs.filter(({ isGenerated }) => !isGenerated).map(({ anchor }) => anchor));
  const isMigrated = ({ before }: PatchStep): boolean => {
    const apiVersion = tracedAt(before, ["apiVersion"]);
    return !!stringAt(apiVersion, [])?.endsWith("/v1beta1") && draft.hasChanged(apiVersion?.trace?.origin);
  };
  const steps = patchStepsOf(draft.workspace.sources, anchors).filter(isMigrated);
  for (const same of groupBy(steps, ({ source }) => JSON.stringify(source)).values()) {
    const { source } = same[0] as PatchStep;
    if ("file" in source) {
      carryIntoFile(draft, source.file, same);
      continue;
    }
    const { path } = source.inline;
    draft.edit(source.inline, (inline) => {
      const documents = splitDocuments(inline.text ?? "").map((text) => parseDocument(text));
      const text = migratedPatch(draft, path, documents, same).join("");
      return text === inline.text ? [] : [set(inline, text)];
    });
  }
}
