// Carries a migration into what else names a version or a field in an overlay: targets, replacements, vars and field specs.

import { bundledSchema } from "../../catalog/kinds";
import { childShape } from "../../catalog/shape";
import { movedPath } from "../../model/migration/moves";
import { type Edit, rewrite, set } from "../../syntax/edits/edit";
import type { Step } from "../../syntax/path";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import { isChart, type Output } from "../writing/outputs";
import { type Draft, rootOf } from "./draft";

/** Whether a map picks objects by their type, and may pick this one. */
function picks(selector: Value, { group, kind }: Manifest): boolean {
  const apiVersion = selector.child("apiVersion").text?.split("/");
  const [wantedKind, wantedGroup] = [selector.child("kind").text, selector.child("group").text ?? apiVersion?.[0]];
  const fits = (wanted: string | undefined, own: string): boolean =>
    wanted === undefined ||
    wanted
      .replaceAll(/[()^$\\]/g, "")
      .split("|")
      .includes(own);
  return fits(wantedKind, kind) && fits(wantedGroup, group);
}

/** A replacement's path, in which an item is an index, `*` or `[key=value]`. */
function movedDotted(kind: string, written: string): string | undefined {
  const parts = written.match(/\[[^\]]*\]|(?:\\\.|[^.])+/g) ?? [];
  const isItem = (part: string): boolean => /^(?:\d+|\*|\[.*=.*\])$/.test(part);
  const items = parts.filter(isItem);
  const moved = movedPath(
    kind,
    parts.map((part) => (isItem(part) ? 0 : part)),
  );
  if (!moved?.row) return undefined;
  const steps = moved.path.map((step) => (typeof step === "number" ? items.shift() : step));
  const name = String(steps.at(-1)).replace(/^\[(.*)\]$/, "$1");
  return (moved.isArgument ? [...steps.slice(0, -1), `[name=${name}]`, "value"] : steps).join(".");
}

/** A field spec's path, which passes through lists without a word. */
function movedSlashed({ apiVersion, kind }: Manifest, written: string): string | undefined {
  let shape = bundledSchema(apiVersion, kind)?.shape;
  const keys = written.replace(/^\//, "").split(/(?<!\\)\//);
  const path = keys.flatMap((part, index): Step[] => {
    const key = part.replace(/\[\]$/, "");
    shape = childShape(shape, key);
    if (shape?.type !== "list" || index === keys.length - 1) return [key];
    shape = childShape(shape, 0);
    return [key, 0];
  });
  const moved = movedPath(kind, path);
  return moved?.row && !moved.isArgument ? moved.path.filter((step) => step !== 0).join("/") : undefined;
}

function editsUnder(map: Value, migrated: Manifest[]): Edit[] {
  const selector = [map.child("select"), map.child("objref")].find(({ isWritten }) => isWritten) ?? map;
  const picked = migrated.filter((manifest) => picks(selector, manifest));
  const moving = (value: Value, moved: (manifest: Manifest, text: string) => string | undefined): Edit[] => {
    const { text } = value;
    const path = text && picked.map((manifest) => moved(manifest, text)).find(Boolean);
    return path && path !== text ? [set(value, path)] : [];
  };
  const namesType = map.parent && ["kind", "group"].some((key) => map.child(key).text) && !map.child("spec").isWritten;
  const versions = namesType && picked.length > 0 ? [map.child("version"), map.child("apiVersion")] : [];
  const fieldref = map.child("fieldref");
  const dotted = [map.child("fieldPath"), fieldref.child("fieldPath"), fieldref.child("fieldpath")];
  const isFieldSpec = typeof map.key === "number" && /^\/?spec\//.test(map.child("path").text ?? "");
  return [
    ...versions.filter(({ text }) => text?.endsWith("v1beta1")).map((value) => rewrite(value, "v1beta1", "v1beta2")),
    ...[...dotted, ...map.child("fieldPaths").children].flatMap((value) =>
      moving(value, ({ kind }, text) => movedDotted(kind, text)),
    ),
    ...(isFieldSpec ? moving(map.child("path"), movedSlashed) : []),
    ...map.children.filter(({ key }) => key !== "fieldref").flatMap((child) => editsUnder(child, migrated)),
  ];
}

/** A kustomization, a transformer, or a file of configurations or replacements, rather than an object or a patch. */
function isInstruction(root: Value): boolean {
  if (root.node?.kind === "list") return root.children.some((item) => item.child("targets").isWritten);
  return /^(?:builtin|kustomize\..*|)$/.test(root.child("apiVersion").text ?? "");
}

export function carryIntoFields(draft: Draft, outputs: Output[], migrated: Manifest[]): void {
  const overlays = outputs.filter((output) => !output.isGenerated && !isChart(output));
  const objects = migrated.filter(({ partial, apiVersion }) => !partial && apiVersion.endsWith("/v1beta1"));
  for (const path of new Set(overlays.flatMap(({ read }) => [...read]))) {
    if (!/v1beta1|spec[./]/.test(draft.workspace.sources.text(path) ?? "")) continue;
    for (const { document } of draft.fileAt(path)?.parts ?? []) {
      if (!document.root || !isInstruction(rootOf(path, document))) continue;
      draft.editDocument(path, document, (root) => editsUnder(root, objects));
    }
  }
}
