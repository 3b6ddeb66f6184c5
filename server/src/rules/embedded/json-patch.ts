import { contentFieldsOf, listed, own, spanOf, type Value } from "../api";
import { checkValue, type Walk } from "./walk";

const OPERATIONS = ["add", "remove", "replace", "move", "copy", "test"];

/** The type that a pointer leads to, where the tables know it. */
function typeAt(root: string | undefined, pointer: string): string | undefined {
  return pointer
    .split("/")
    .slice(1)
    .reduce((type, step) => {
      if (!type || /^[[{]/.test(type)) return type?.slice(2);
      const field = own(contentFieldsOf(type), step);
      return typeof field === "object" ? field.type : field;
    }, root);
}

export function checkOperations(patch: Value, walk: Walk): void {
  const refuse = (at: Value, says: string): void => void walk.faults.push({ at: spanOf(at), says });
  if (patch.node?.kind === "map")
    refuse(patch, "a JSON patch is a list of operations. Write one, or name another type of patch.");
  for (const operation of patch.node?.kind === "list" ? patch.children : []) {
    const [op, path] = [operation.child("op"), operation.child("path")];
    if (!op.isUnknown && !OPERATIONS.includes(op.string ?? "")) refuse(op, `op takes only ${listed(OPERATIONS)}.`);
    else if (path.isAbsent || /^[^/]/.test(path.string ?? ""))
      refuse(path, "the path of an operation must start with /.");
    const type = path.string && typeAt(walk.format.type, path.string);
    if (type) checkValue(operation.child("value"), type, "the value for this path", walk);
  }
}
