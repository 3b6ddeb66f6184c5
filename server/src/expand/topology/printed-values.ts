import { childShape, type Shape } from "../../catalog/shape";
import type { Problem } from "../expander";
import { NO_VALUE } from "../go-template";
import { type Trace, type Traced, type TracedScalar, textOf, traceTo } from "../traced";

const EXPONENT = /^-?\d(?:\.\d+)?e\+\d\d$/;
const NOT_TEXT = new Set<Shape["type"] | undefined>(["integer", "number", "boolean", "object", "map", "list"]);

/** The action that printed a value, rather than the variable that it came from. */
const actionOf = ({ origin, via }: Trace): Trace => traceTo(via.at(-1) ?? origin, "derived");

function problemsInText(scalar: TracedScalar, key: string, shape: Shape | undefined): Problem[] {
  const text = textOf(scalar);
  const start = text.text.indexOf(NO_VALUE);
  const missing = start < 0 ? undefined : text.originAt({ start, end: start + NO_VALUE.length });
  const problems: Problem[] = [];
  if (missing) {
    const isRefused = NOT_TEXT.has(shape?.type) || shape?.enum !== undefined;
    problems.push({
      rule: "expansion/no-value",
      at: actionOf(missing),
      severity: isRefused ? "error" : undefined,
      message: `The cluster gets the text ${NO_VALUE}${isRefused ? ", which is refused" : ""}, since what this prints is not set. Set it, give it a default, or guard it with if.`,
    });
  }
  for (const { start, end, trace } of text.segments) {
    if (trace.via.length === 0 || trace.relation === "verbatim" || !EXPONENT.test(text.text.slice(start, end)))
      continue;
    problems.push({
      rule: "expansion/exponent",
      at: actionOf(trace),
      message: `${key} gets this number with an exponent, as Go prints those from a million up. Pass it through int.`,
    });
  }
  return problems;
}

/** What templates printed into a result that nobody means. `nulls` are the values of those that printed nothing. */
export function printedProblems(traced: Traced, shape: Shape | undefined, key: string, nulls: Set<Traced>): Problem[] {
  if (nulls.has(traced) && traced.trace && shape && shape.type !== "any") {
    const message = `${key} becomes null, which the API server refuses, since this template prints nothing. Guard the patch with enabledIf.`;
    return [{ rule: "expansion/no-value", at: traced.trace, severity: "error", message }];
  }
  if (traced.kind === "list") return traced.items.flatMap((item) => printedProblems(item, shape?.items, key, nulls));
  if (traced.kind === "map") {
    return [...traced.entries].flatMap(([name, { value }]) => {
      const isField = shape?.fields !== undefined;
      return printedProblems(value, childShape(shape, name), isField ? name : key, nulls);
    });
  }
  return traced.kind === "scalar" && typeof traced.value === "string" ? problemsInText(traced, key, shape) : [];
}
