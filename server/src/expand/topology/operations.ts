import { closest } from "../../base/similar";
import { didYouMean, quote } from "../../base/wording";
import { childShape, type Shape, shapeAt } from "../../catalog/shape";
import {
  DanglingPointer,
  isNull,
  type PatchOptions,
  Pointee,
  type PointerStep,
  type Traced,
  type TracedText,
  tracedUnknown,
} from "../traced";
import { GENERATED } from "./data";

export function stepsOf(pointer: TracedText): PointerStep[] {
  return Array.from(pointer.text.matchAll(/\/([^/]*)/g), ({ 1: text = "", index }) => ({
    key: text.replaceAll("~1", "/").replaceAll("~0", "~"),
    trace: pointer.originAt({ start: index + 1, end: index + 1 + text.length }),
  }));
}

export interface Operation {
  op: "add" | "replace" | "remove";
  steps: PointerStep[];
  value: Traced;
  /** False where it is unknown whether the patch is enabled. */
  isCertain: boolean;
}

/** Why an operation cannot be applied. */
export interface Refusal {
  step: PointerStep;
  /** A clause, and what to do about it. */
  reason: string;
  /** The field that a misspelt step may mean. */
  likely?: string;
  /** Another patch could supply what is missing. */
  isMissing?: boolean;
}

const isIndex = (key: string): boolean => /^\d+$/.test(key);

function missing({ op, steps }: Operation, depth: number, shape: Shape | undefined): Refusal {
  const step = steps[depth] as PointerStep;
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
  return { step, isMissing: true, reason };
}

function change(pointee: Pointee, { op, steps, value, isCertain }: Operation): void {
  const { parent } = pointee;
  if (!isCertain && parent.kind === "list") {
    if (op !== "add") pointee.existing();
    parent.open = true;
  } else if (op === "remove") {
    pointee.remove();
    if (!isCertain && parent.kind === "map") parent.open = true;
  } else {
    pointee.write(isCertain ? value : tracedUnknown(steps.map((step) => step.key).join(), GENERATED), op);
  }
}

function refusalOf(operation: Operation, { depth, holder }: DanglingPointer, rootShape?: Shape): Refusal | undefined {
  const { op, steps } = operation;
  const [step, name] = [steps[depth] as PointerStep, steps[depth - 1]?.key];
  if (holder.kind === "unknown") return undefined;
  if (holder.kind === "scalar") {
    if (String(holder.value).includes("$")) return undefined;
    const reason = `${name} is ${isNull(holder) ? "null" : "a single value"}, so nothing can be put inside it.`;
    return { step, reason };
  }
  if (holder.kind === "list" && !isIndex(step.key)) {
    const reason = `${name} is a list, so ${quote(step.key)} names nothing in it. Add an item with a path that ends in /-.`;
    return { step, reason };
  }
  holder.open = true;
  // The class's own rules report an index that it may not add at.
  if (op === "add" && depth === steps.length - 1) return undefined;
  const path = steps.slice(0, depth).map(({ key }) => (isIndex(key) ? 0 : key));
  return missing(operation, depth, shapeAt(rootShape, path));
}

/**
 * Applies one operation in place. Under an unknown nothing happens. After a refusal the place is left open, so that
 * the operations that build on this one give no findings of their own.
 */
export function apply(
  root: Traced,
  shape: Shape | undefined,
  operation: Operation,
  options: PatchOptions,
): Refusal | undefined {
  try {
    change(new Pointee(root, operation.steps, options), operation);
    return undefined;
  } catch (error) {
    if (error instanceof DanglingPointer) return refusalOf(operation, error, shape);
    throw error;
  }
}
