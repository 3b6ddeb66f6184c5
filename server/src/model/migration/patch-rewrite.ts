import { bundledSchema } from "../../catalog/kinds";
import { childShape, type Shape } from "../../catalog/shape";
import { parseDocument } from "../../syntax/document";
import { applyChanges } from "../../syntax/edits/apply";
import { type Edit, remove, set, UnsafeEdit } from "../../syntax/edits/edit";
import { flowText, indented } from "../../syntax/edits/render";
import { type Path, pointerKeys, pointerTo, samePath, startsWith } from "../../syntax/path";
import { Value } from "../../syntax/value";
import { editsOf, leftoversAt } from "./leftovers";
import { type FieldMove, movedPath, movesOf, patternOfPath } from "./moves";
import { transformed } from "./transforms";

/** A JSON patch as v1beta2 needs it. */
export interface Rewritten {
  path: Path;
  edits: Edit[];
  /** The argument that it now appends to a list, where it used to set a key of a map. */
  argument?: string;
}

const refuse = (reason: string): never => {
  throw new UnsafeEdit(reason);
};

/** `-` for the end of a list becomes the index -1. */
function parsePointer(pointer: string, root: Shape | undefined): Path {
  let shape = root;
  return pointerKeys(pointer).map((key) => {
    const step = shape?.type === "list" ? (key === "-" ? -1 : Number(key)) : key;
    shape = childShape(shape, step);
    return step;
  });
}

/** The edits that make a value right for a path. */
function valueEdits(value: Value, kind: string, path: Path, row: FieldMove | undefined): Edit[] {
  const reshaped = row?.transform === "duration-to-seconds" ? transformed(row, value, value) : undefined;
  if (reshaped) return reshaped.mustGive ? refuse("a template gives its duration") : reshaped.edits;
  const leftovers = leftoversAt(value, path, {
    kind,
    valueAt: (inner) => (startsWith(inner, path) ? value.child(...inner.slice(path.length)) : undefined),
    note: ({ level, at }) => level === "tidied" || refuse(`${at.name} in its value has no sure v1beta2 form`),
  });
  return editsOf(leftovers) ?? refuse("a field of its value moves out of it");
}

function templateEdits(template: Value, edit: (value: Value) => Edit[]): Edit[] {
  const document = parseDocument(`value:\n${indented(template.text ?? "", 2)}`);
  if (!document.root || document.problems.length > 0) return refuse("its template cannot be read as YAML");
  const source = {
    path: template.source.path,
    document,
    base: [],
    partial: false,
    overlaid: [],
    keepsEmpty: () => true,
  };
  const edits = edit(Value.root(source, document.root).child("value"));
  if (edits.length === 0) return [];
  const body = applyChanges(document, edits).text.replace(/^value:[ \n]/, "");
  return [set(template, body.startsWith("  ") ? body.replaceAll(/^ {2}/gm, "") : body)];
}

/** Makes the value of one argument into a list item. */
function argumentEdits(patch: Value, name: string, isInChart: boolean): Edit[] {
  const [value, template, variable] = [
    patch.child("value"),
    patch.child("valueFrom", "template"),
    patch.child("valueFrom", "variable"),
  ];
  if (value.isWritten) return [set(value, { name, value: value.data })];
  // Another renderer would take a new tag for one of its own.
  const isPlain =
    /^[a-z]\w*(?:\.[a-z]\w*)*$/i.test(variable.string ?? "") &&
    (isInChart || patch.source.document.structural.length === 0);
  const tag = `{{ .${variable.string} | toJson }}`;
  const source = isPlain ? (isInChart ? `{{ \`${tag}\` }}` : tag) : template.text?.trim();
  if (!source || /\n|^\{\{-/.test(source)) return refuse("its value cannot be wrapped in a list item");
  return [
    set(template, `name: ${flowText(name)}\nvalue: ${source}\n`),
    ...(isPlain ? [remove(variable, { keepComments: true })] : []),
  ];
}

/** Rewrites one of `jsonPatches`. Throws `UnsafeEdit` with the reason where its meaning could change. */
export function rewritePatch(patch: Value, kind: string, isInChart: boolean): Rewritten {
  const pointer = patch.child("path");
  const oldApiVersion = patch.parent?.parent?.child("selector", "apiVersion").string ?? "";
  const old = parsePointer(
    pointer.string ?? refuse("a template gives its path"),
    bundledSchema(oldApiVersion, kind)?.shape,
  );
  const { path, row, rest, isArgument, isSplit } = movedPath(kind, old) ?? refuse("v1beta2 does not have its field");
  if (isSplit) refuse("its field became two fields");
  const op = patch.child("op").string;
  if (isArgument) {
    if (op !== "add") refuse("a patch cannot pick an item of a list");
    const [argument, end] = [String(rest[0]), [...path.slice(0, -rest.length), -1]];
    return { path: end, argument, edits: [set(pointer, pointerTo(end)), ...argumentEdits(patch, argument, isInChart)] };
  }
  const edits = samePath(old, path) ? [] : [set(pointer, pointerTo(path))];
  const { parents } = movesOf(kind);
  const own = rest.length === 0 ? row : undefined;
  const mayDiffer = parents.has(patternOfPath(path)) || /^(?:duration|map)-/.test(own?.transform ?? "");
  if (op === "remove" || !mayDiffer) return { path, edits };
  const edit = (value: Value): Edit[] => valueEdits(value, kind, path, own);
  const [value, template] = [patch.child("value"), patch.child("valueFrom", "template")];
  if (!value.isWritten && !template.isWritten) refuse("its variable has the v1beta1 shape");
  return { path, edits: [...edits, ...(value.isWritten ? edit(value) : templateEdits(template, edit))] };
}
