import { isDeepStrictEqual } from "node:util";
import { pointerKeys } from "../../syntax/path";
import {
  cloneTraced,
  DanglingPointer,
  isKnown,
  Pointee,
  type Traced,
  type TracedMap,
  toPlain,
  tracedScalar,
} from "../traced";
import type { Build } from "./build";
import { childOf, passing, spelt } from "./data";
import { refusal, slipIn, traceOfPart } from "./stops";

const OPERATIONS = ["add", "remove", "replace", "move", "copy", "test"];

function extentOf(pointer: Traced, step: number): [start: number, length: number] {
  const written = spelt(pointer).split("/");
  return [written.slice(0, step + 1).join("/").length + 1, written[step + 1]?.length ?? 0];
}

/** Works on the place that a pointer names, and says what kustomize would miss there. */
function atPointee<T>(root: Traced, pointer: Traced, title: string, work: (pointee: Pointee) => T): T {
  const steps = pointerKeys(spelt(pointer)).map((key, step) => ({
    key,
    trace: traceOfPart(pointer, ...extentOf(pointer, step)),
  }));
  if (steps.length === 0) throw refusal(pointer.trace, 'this path does not begin with "/"');
  try {
    return work(new Pointee(root, steps, { replaceAdds: true }));
  } catch (error) {
    if (!(error instanceof DanglingPointer)) throw error;
    const { depth, holder } = error;
    const others = holder.kind === "map" ? [...holder.entries.keys()].filter((other) => !/[/~]/.test(other)) : [];
    const slip = slipIn(pointer, others, steps[depth]?.key ?? "", extentOf(pointer, depth)[0]);
    throw refusal(steps[depth]?.trace, `${title} has no such ${holder.kind === "list" ? "item" : "field"}`, slip);
  }
}

/** Applies one operation of a JSON patch in place. `title` names the object in messages. */
export function applyOperation(build: Build, root: TracedMap, operation: Traced, title: string): void {
  const [op, path] = [childOf(operation, "op"), childOf(operation, "path")];
  const name = spelt(op);
  if (!OPERATIONS.includes(name)) {
    throw refusal(
      (op ?? operation).trace,
      "op must be add, remove, replace, move, copy or test",
      slipIn(op, OPERATIONS),
    );
  }
  const at = <T>(key: string, work: (pointee: Pointee) => T): T => {
    const pointer = childOf(operation, key);
    if (!pointer) throw refusal(operation.trace, `this operation has no ${key}`);
    return atPointee(root, pointer, title, work);
  };
  const nothing = tracedScalar(null, path?.trace);
  const given = childOf(operation, "value") ?? nothing;
  if (spelt(path) === "" && path && name === "replace" && given.kind === "map") {
    root.entries = cloneTraced(given).entries;
  } else if (name === "remove") {
    at("path", (pointee) => pointee.remove());
  } else if (name === "test") {
    const found = at("path", (pointee) => pointee.get()) ?? nothing;
    if (isKnown(found) && !isDeepStrictEqual(toPlain(found), toPlain(given))) {
      throw refusal(given.trace, `this test fails for ${title}`);
    }
  } else {
    const take = (pointee: Pointee): Traced => (name === "move" ? pointee.remove() : (pointee.get() ?? nothing));
    const taken = name === "move" || name === "copy" ? at("from", take) : given;
    const trace = taken === given ? given.trace : passing(taken.trace, path?.trace);
    at("path", (pointee) => {
      build.spendOn(taken, pointee.steps.length);
      pointee.write({ ...cloneTraced(taken), trace }, name === "replace" ? name : "add");
    });
  }
}
