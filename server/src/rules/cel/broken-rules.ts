import {
  abridged,
  type CelRule,
  childShape,
  differs,
  fits,
  memoizeOn,
  type Path,
  type Report,
  type Shape,
  type Value,
} from "../api";
import { type Failure, failureOf } from "./engine";
import { celInput, UnknownInput } from "./input";

/** Whether a shape, or any under it, has a rule. */
export const hasRules = memoizeOn((shape: Shape): boolean => {
  const inner = [...Object.values(shape.fields ?? {}), ...(shape.items ? [shape.items] : [])];
  return Boolean(shape.rules?.length) || inner.some(hasRules);
});

export const readsOldSelf = (rule: string): boolean => /\boldSelf\b/.test(rule);

/** The steps of a `fieldPath` such as `.a['b.c']`, or undefined if it is malformed. */
export function parseFieldPath(text: string): Path | undefined {
  const steps = [...text.matchAll(/\.([^.[\]]+)|\['((?:[^'\\]|\\.)*)'\]/gy)];
  const isWhole = steps.map(([step]) => step).join("") === text;
  return isWhole ? steps.map(([, plain, quoted = ""]) => plain ?? quoted.replaceAll(/\\(.)/g, "$1")) : undefined;
}

function inputOf(value: Value | undefined, shape: Shape): unknown {
  try {
    return value?.isSet && value.isCertain ? celInput(value.data, shape) : undefined;
  } catch (error) {
    if (error instanceof UnknownInput) return undefined;
    throw error;
  }
}

interface BrokenRule extends Report {
  failure: Failure;
}

function describe(value: Value, { rule, message, fieldPath }: CelRule, failure: Failure): BrokenRule {
  const hasMessage = failure === "false" && typeof message === "string" && message !== "";
  const words = (hasMessage ? message : abridged(rule.trim())).replaceAll(/\s+/g, " ");
  const fault = failure === "false" ? "breaks a rule of its schema" : "lacks a field that a rule of its schema reads";
  return {
    at: value.child(...(parseFieldPath(String(fieldPath ?? "")) ?? [])),
    message: `${value.name || "The object"} ${fault}: ${words}`,
    failure,
  };
}

function brokenAt(value: Value, shape: Shape, old: Value | undefined): BrokenRule[] {
  const self = shape.rules?.length ? inputOf(value, shape) : undefined;
  if (self === undefined) return [];
  // An edit that was applied long ago is no update.
  const oldSelf = old && differs({ now: value, old }) ? inputOf(old, shape) : undefined;
  return (shape.rules ?? []).flatMap((entry) => {
    const isAboutEdit = readsOldSelf(entry.rule);
    const failure = isAboutEdit && oldSelf === undefined ? undefined : failureOf(entry.rule, { self, oldSelf });
    if (!failure) return [];
    return { ...describe(value, entry, failure), change: isAboutEdit ? [old?.data, value.data] : undefined };
  });
}

/** Items of a list have an earlier state only where the list has keys. */
function earlierChild(child: Value, { keys }: Shape, old: Value | undefined): Value | undefined {
  if (typeof child.key === "string") return old?.child(child.key);
  if (!keys?.length) return undefined;
  return old?.children.find((item) => keys.every((key) => item.child(key).text === child.child(key).text));
}

/** The CEL rules of a shape that a value, or one under it, breaks. `old` is the value before the edit. */
export function brokenRules(value: Value, shape: Shape, old?: Value): BrokenRule[] {
  if (!value.isSet || !value.node || !hasRules(shape) || !fits(value.node, shape.type)) return [];
  const inner = value.children.flatMap((child) => {
    const field = childShape(shape, child.key);
    return field ? brokenRules(child, field, earlierChild(child, shape, old)) : [];
  });
  return [...brokenAt(value, shape, old), ...inner];
}
