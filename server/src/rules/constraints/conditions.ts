import { type Context, clusterOf, listed, type Manifest, manifestOf, own, type Scalar, type Value } from "../api";

/** A value, one of several, or the opposite. `null` stands for unset, so `{ "not": null }` means set. */
export type Expectation = Scalar | Scalar[] | { not: Scalar | Scalar[] };

/**
 * All of its expectations hold. A subject is `./key` beside the value, `spec.key` in its object, `cluster:spec.key` in
 * its Cluster, or `$name` for a fact that code works out.
 */
export type Condition = Record<string, Expectation>;

/** Each gives null for unset, and undefined where it cannot be known. */
export type DerivedFacts = Record<string, (manifest: Manifest, context: Context) => Scalar | undefined>;

export interface Scope {
  value: Value;
  context: Context;
  facts: DerivedFacts;
}

const FILLED = Symbol("a map, or a list with items");

type Observed = Scalar | typeof FILLED | undefined;

/** To the real tools an empty string or list is as good as none. */
export function observe(value: Value | undefined): Observed {
  if (!value || value.isUnknown) return undefined;
  if (value.isAbsent || value.scalar === "") return null;
  if (value.node?.kind !== "list" || value.children.length > 0) return value.scalar ?? FILLED;
  return value.isComplete ? null : undefined;
}

/** The value that a subject names; undefined for a derived fact, or a Cluster that is not in view. */
export function subjectValue(subject: string, { value, context }: Scope): Value | undefined {
  if (subject.startsWith("$")) return undefined;
  if (subject.startsWith("./")) return value.sibling(subject.slice(2));
  if (!subject.startsWith("cluster:")) return value.root.get(subject);
  return clusterOf(context.workspace, manifestOf(value))?.get(subject.slice("cluster:".length));
}

/** Undefined where it cannot be known. */
export function meets(observed: Observed, expectation: Expectation): boolean | undefined {
  if (observed === undefined) return undefined;
  if (Array.isArray(expectation)) return expectation.some((option) => option === observed);
  return expectation !== null && typeof expectation === "object"
    ? !meets(observed, expectation.not)
    : observed === expectation;
}

export function holdsFor(subject: string, expectation: Expectation, scope: Scope): boolean | undefined {
  const fact = subject.startsWith("$") ? own(scope.facts, subject.slice(1)) : undefined;
  const observed = fact ? fact(manifestOf(scope.value), scope.context) : observe(subjectValue(subject, scope));
  return meets(observed, expectation);
}

export function certainlyHolds(condition: Condition | undefined, scope: Scope): boolean {
  for (const subject in condition) {
    if (holdsFor(subject, condition[subject] as Expectation, scope) !== true) return false;
  }
  return true;
}

/** Completes "must be ...". */
export function describeExpectation(expectation: Expectation): string {
  if (expectation === null || typeof expectation !== "object" || Array.isArray(expectation)) {
    return listed([expectation].flat().map((option) => (option === null ? "unset" : String(option))));
  }
  return expectation.not === null ? "set" : `other than ${describeExpectation(expectation.not)}`;
}
