import { isDeepStrictEqual } from "node:util";
import { pointerKeys } from "../../syntax/path";
import {
  cloneTraced,
  isKnown,
  type Trace,
  type Traced,
  type TracedMap,
  toPlain,
  tracedAt,
  tracedScalar,
} from "../traced";
import type { Build } from "./build";
import { childOf, passing, spelt } from "./data";
import { refusal, type Stop, slipIn, traceOfPart } from "./stops";

const OPERATIONS = ["add", "remove", "replace", "move", "copy", "test"];

/** The place in an object that a JSON pointer names. Its parent exists, or is unknown. */
class Place {
  private readonly keys: string[];
  private readonly parent: Traced;

  constructor(
    root: Traced,
    private readonly pointer: Traced,
    private readonly title: string,
  ) {
    this.keys = pointerKeys(spelt(pointer));
    if (this.keys.length === 0) throw refusal(pointer.trace, 'this path does not begin with "/"');
    this.parent = this.keys.slice(0, -1).reduce((holder, key, step) => {
      const child = tracedAt(holder, [holder.kind === "list" ? indexIn(holder.items, key) : key]);
      if (!child) throw this.absence(step, holder);
      return child;
    }, root);
    if (this.parent.kind === "scalar") throw this.absence();
  }

  get depth(): number {
    return this.keys.length;
  }

  private get key(): string {
    return this.keys.at(-1) as string;
  }

  get(): Traced | undefined {
    const { parent, key } = this;
    const value = tracedAt(parent, [parent.kind === "list" ? indexIn(parent.items, key) : key]);
    if (!value && parent.kind === "list") throw this.absence();
    return value;
  }

  /** Unlike the standard, kustomize lets `replace` add a key. */
  write(value: Traced, inserts: boolean): void {
    const { parent, key } = this;
    if (parent.kind === "map") parent.entries.set(key, { value, keyTrace: this.traceOf(this.depth - 1) });
    if (parent.kind !== "list") return;
    const { items } = parent;
    const index = inserts && key === "-" ? items.length : indexIn(items, key) + Number(inserts && key.startsWith("-"));
    if (!(index >= 0 && index < items.length + Number(inserts))) throw this.absence();
    items.splice(index, Number(!inserts), value);
  }

  remove(): Traced {
    const { parent, key } = this;
    const value = this.get();
    if (!value) throw this.absence();
    if (parent.kind === "map") parent.entries.delete(key);
    if (parent.kind === "list") parent.items.splice(indexIn(parent.items, key), 1);
    return value;
  }

  private extentOf(step: number): [start: number, length: number] {
    const written = spelt(this.pointer).split("/");
    return [written.slice(0, step + 1).join("/").length + 1, written[step + 1]?.length ?? 0];
  }

  private traceOf(step: number): Trace | undefined {
    return traceOfPart(this.pointer, ...this.extentOf(step));
  }

  private absence(step = this.depth - 1, holder = this.parent): Stop {
    const key = this.keys[step] as string;
    const others = holder.kind === "map" ? [...holder.entries.keys()].filter((other) => !/[/~]/.test(other)) : [];
    const slip = slipIn(this.pointer, others, key, this.extentOf(step)[0]);
    return refusal(this.traceOf(step), `${this.title} has no such ${holder.kind === "list" ? "item" : "field"}`, slip);
  }
}

/** A negative index counts from the end. */
const indexIn = (items: Traced[], key: string): number =>
  /^-?\d+$/.test(key) ? Number(key) + (key.startsWith("-") ? items.length : 0) : Number.NaN;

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
  const placeAt = (key: string): Place => {
    const pointer = childOf(operation, key);
    if (!pointer) throw refusal(operation.trace, `this operation has no ${key}`);
    return new Place(root, pointer, title);
  };
  const nothing = tracedScalar(null, path?.trace);
  const given = childOf(operation, "value") ?? nothing;
  if (spelt(path) === "" && path && name === "replace" && given.kind === "map") {
    root.entries = cloneTraced(given).entries;
  } else if (name === "remove") {
    placeAt("path").remove();
  } else if (name === "test") {
    const found = placeAt("path").get() ?? nothing;
    if (isKnown(found) && !isDeepStrictEqual(toPlain(found), toPlain(given))) {
      throw refusal(given.trace, `this test fails for ${title}`);
    }
  } else {
    const taken =
      name === "move" ? placeAt("from").remove() : name === "copy" ? (placeAt("from").get() ?? nothing) : given;
    const place = placeAt("path");
    build.spendOn(taken, place.depth);
    const trace = taken === given ? given.trace : passing(taken.trace, path?.trace);
    place.write({ ...cloneTraced(taken), trace }, name !== "replace");
  }
}
