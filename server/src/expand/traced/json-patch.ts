// The places that the operations of a JSON patch work on. Each tool words its own refusals.

import type { Trace } from "./origin";
import { type Traced, tracedAt } from "./traced";

/** One step of a JSON pointer. */
export interface PointerStep {
  key: string;
  /** Where it is written in the operation's path. */
  trace: Trace | undefined;
}

/** How a tool differs from the standard. */
export interface PatchOptions {
  /** `replace` may add a key. */
  replaceAdds?: boolean;
  /** What the real object has at a step that `holder` lacks. */
  supply?: (holder: Traced, depth: number) => Traced | undefined;
}

/** The step at `depth` names nothing in `holder`. */
export class DanglingPointer extends Error {
  constructor(
    readonly depth: number,
    readonly holder: Traced,
  ) {
    super("no such place");
  }
}

/** A negative index counts from the end. */
const indexIn = (items: Traced[], key: string): number =>
  /^-?\d+$/.test(key) ? Number(key) + (key.startsWith("-") ? items.length : 0) : Number.NaN;

/** The place that a pointer names. Its parent exists, or is unknown, and then nothing is changed. */
export class Pointee {
  readonly parent: Traced;
  private readonly last: PointerStep;

  constructor(
    root: Traced,
    readonly steps: PointerStep[],
    private readonly options: PatchOptions,
  ) {
    this.last = steps.at(-1) as PointerStep;
    this.parent = steps.slice(0, -1).reduce((holder, _step, depth) => {
      const child = this.childOf(holder, depth);
      if (!child) throw new DanglingPointer(depth, holder);
      return child;
    }, root);
    if (this.parent.kind === "scalar") throw this.absence();
  }

  /** Undefined for a key that a map lacks. */
  get(): Traced | undefined {
    const value = this.childOf(this.parent, this.steps.length - 1);
    if (!value && this.parent.kind === "list") throw this.absence();
    return value;
  }

  existing(): Traced {
    const value = this.get();
    if (!value) throw this.absence();
    return value;
  }

  write(value: Traced, op: "add" | "replace"): void {
    const { parent } = this;
    const { key, trace } = this.last;
    const inserts = op === "add";
    if (!inserts && (parent.kind === "list" || !this.options.replaceAdds)) this.existing();
    if (parent.kind === "map") parent.entries.set(key, { value, keyTrace: trace });
    if (parent.kind !== "list") return;
    const { items } = parent;
    const index = inserts && key === "-" ? items.length : indexIn(items, key) + Number(inserts && key.startsWith("-"));
    if (index >= 0 && index < items.length + Number(inserts)) items.splice(index, Number(!inserts), value);
    else if (inserts && !parent.open) throw this.absence();
  }

  remove(): Traced {
    const { parent } = this;
    const value = this.existing();
    if (parent.kind === "map") parent.entries.delete(this.last.key);
    const index = parent.kind === "list" ? indexIn(parent.items, this.last.key) : -1;
    if (parent.kind === "list" && index >= 0) parent.items.splice(index, 1);
    return value;
  }

  private childOf(holder: Traced, depth: number): Traced | undefined {
    const { key } = this.steps[depth] as PointerStep;
    const child = tracedAt(holder, [holder.kind === "list" ? indexIn(holder.items, key) : key]);
    return child ?? this.options.supply?.(holder, depth);
  }

  private absence(): DanglingPointer {
    return new DanglingPointer(this.steps.length - 1, this.parent);
  }
}
