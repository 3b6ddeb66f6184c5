import {
  childShape,
  closest,
  didYouMean,
  manualFix,
  quote,
  type Report,
  remove,
  rename,
  type Shape,
  set,
  skeletonOf,
  TYPE_NAMES,
  unsafeFix,
  type Value,
} from "../../../api";
import { brokenRules } from "../../../cel/broken-rules";
import { type SchemaProblem, walkSchema } from "../../../schema/walk";

function describe(problem: SchemaProblem, release: string): Report {
  const { at } = problem;
  if (problem.kind === "missing") {
    const fixes = [manualFix(`Add ${at.name}`, set(at, skeletonOf(problem.shape, release)))];
    return { at, message: `${at.parent?.name} needs ${at.name}.`, fixes };
  }
  if (problem.kind !== "unknown") return { at, message: problem.message, fixes: problem.fixes };
  const likely = closest(String(at.key), Object.keys(problem.holder.fields ?? {}));
  const meant = likely === undefined ? undefined : at.parent?.child(likely);
  return {
    at,
    on: "key",
    message: `${at.parent?.name} has no field ${quote(at.key)}.${didYouMean(likely)}`,
    meant: meant?.path,
    fixes: [
      ...(likely && !meant?.isWritten ? [unsafeFix(`Rename to ${likely}`, rename(at, likely))] : []),
      manualFix(`Remove ${at.name}`, remove(at)),
    ],
  };
}

/** The API server drops a null field, but not inside a variable's value, which it does not look into. */
function nullFields(value: Value, shape: Shape): Report[] {
  return value.children.flatMap((at): Report[] => {
    const field = childShape(shape, at.key);
    if (!field || field.type === "any") return [];
    if (!at.isAbsent) return nullFields(at, field);
    if (typeof at.key === "number" || field.required || field.default !== undefined) return [];
    const fixes = [unsafeFix(`Remove ${at.name}`, remove(at, { keepParent: true }))];
    return [{ at, message: `${at.name} must be ${TYPE_NAMES[field.type]}, but this is empty.`, fixes }];
  });
}

/** How a value breaks a variable's schema. As in the webhook, CEL rules run only once the rest fits. */
export function valueFaults(value: Value, shape: Shape, release: string, old?: Value): Report[] {
  const faults = nullFields(value, shape);
  walkSchema(value, shape, release, (problem) => faults.push(describe(problem, release)));
  return faults.length > 0 ? faults : brokenRules(value, shape, old);
}
