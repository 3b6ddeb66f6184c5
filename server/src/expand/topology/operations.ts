import { closest } from "../../base/similar";
import { didYouMean, quote } from "../../base/wording";
import { childShape, type Shape } from "../../catalog/shape";
import { type Trace, type Traced, type TracedText, tracedUnknown } from "../traced";
import { GENERATED, isNull } from "./data";

export interface Step {
  key: string;
  /** Where it is written in the operation's path. */
  trace: Trace | undefined;
}

export function stepsOf(pointer: TracedText): Step[] {
  return Array.from(pointer.text.matchAll(/\/([^/]*)/g), ({ 1: text = "", index }) => ({
    key: text.replaceAll("~1", "/").replaceAll("~0", "~"),
    trace: pointer.originAt({ start: index + 1, end: index + 1 + text.length }),
  }));
}

export interface Operation {
  op: "add" | "replace" | "remove";
  steps: Step[];
  value: Traced;
  /** False where it is unknown whether the patch is enabled. */
  isCertain: boolean;
}

/** Why an operation cannot be applied. */
export interface Refusal {
  step: Step;
  /** A clause, and what to do about it. */
  reason: string;
  /** The field that a misspelt step may mean. */
  likely?: string;
  /** A default or a webhook that we do not know of could supply what is missing. */
  isMissing?: boolean;
  /** The schema of what is missing. */
  field?: Shape;
}

const isIndex = (key: string): boolean => /^\d+$/.test(key);

function missing({ op, steps }: Operation, depth: number, shape: Shape | undefined): Refusal {
  const step = steps[depth] as Step;
  const holder = steps[depth - 1]?.key ?? "the template";
  if (shape?.fields && !shape.open && !childShape(shape, step.key)) {
    const likely = closest(step.key, Object.keys(shape.fields));
    return { step, likely, reason: `${holder} has no field ${quote(step.key)}.${didYouMean(likely)}` };
  }
  const advice =
    depth < steps.length - 1 && op === "add"
      ? "Put it in the template, or add it whole in an earlier operation."
      : op === "replace"
        ? "Put it in the template, or use add."
        : "Remove this operation, or guard it with enabledIf.";
  const reason = `${quote(step.key)} is not there for ${op} to work on. ${advice}`;
  return { step, isMissing: true, field: childShape(shape, step.key), reason };
}

function change(holder: Traced, { op, steps, value, isCertain }: Operation): void {
  const { key, trace } = steps.at(-1) as Step;
  if (holder.kind === "map") {
    const unknown = (): Traced => tracedUnknown(`${steps.map((step) => step.key)}`, GENERATED);
    if (op === "remove") holder.entries.delete(key);
    else holder.entries.set(key, { value: isCertain ? value : unknown(), keyTrace: trace });
    holder.open ||= (op === "remove" && !isCertain) || undefined;
  } else if (holder.kind === "list") {
    const index = key === "-" ? holder.items.length : Number(key);
    if (isCertain) holder.items.splice(index, op === "add" ? 0 : 1, ...(op === "remove" ? [] : [value]));
    else holder.open = true;
  }
}

/**
 * Applies one operation in place. Under an unknown nothing happens. After a refusal the place is left open, so that
 * the operations that build on this one give no findings of their own.
 */
export function apply(root: Traced, rootShape: Shape | undefined, operation: Operation): Refusal | undefined {
  const { op, steps } = operation;
  let [holder, shape] = [root, rootShape];
  for (const [depth, step] of steps.entries()) {
    const isLast = depth === steps.length - 1;
    const name = steps[depth - 1]?.key;
    if (holder.kind === "unknown") return undefined;
    if (holder.kind === "scalar") {
      if (String(holder.value).includes("$")) return undefined;
      return {
        step,
        reason: `${name} is ${isNull(holder) ? "null" : "a single value"}, so nothing can be put inside it.`,
      };
    }
    const isList = holder.kind === "list";
    if (isList && !isIndex(step.key) && !(step.key === "-" && isLast && op === "add")) {
      return {
        step,
        reason: `${name} is a list, so ${quote(step.key)} names nothing in it. Add an item with a path that ends in /-.`,
      };
    }
    const child = holder.kind === "list" ? holder.items[Number(step.key)] : holder.entries.get(step.key)?.value;
    if (isLast && (child || op === "add" || (holder.open && !isList))) change(holder, operation);
    else if (!child) {
      const refusal = holder.open ? undefined : missing(operation, depth, shape);
      holder.open = true;
      return refusal;
    } else [holder, shape] = [child, childShape(shape, isList ? 0 : step.key)];
  }
  return undefined;
}
