import { sole } from "../../base/nearness";
import { type Subject } from "../../catalog/conditions";
import { own } from "../../catalog/data";
import { type Scalar } from "../../syntax/nodes";
import { EACH_ITEM, EACH_KEY, parsePath } from "../../syntax/path";
import { type Value } from "../../syntax/value";
import { type Manifest, manifestOf } from "../../workspace/index/manifest";
import { type View } from "../../workspace/index/view";
import { clusterOf } from "../../workspace/relations/membership";
import { follow, usersOf } from "../../workspace/relations/relations";

/** What a condition may look at besides its own object. */
export interface RuleInputs {
  workspace: View;
  /** The object as it was. Undefined if it is new. */
  baseline: Manifest | undefined;
}

/** One value that a row is about, and what is needed to find other fields from there. */
export interface Scope {
  value: Value;
  context: RuleInputs;
  /** The row's path from the root, and how many of its last steps lie inside the type that the row names. */
  place?: { pattern: string; depth: number; pairBy?: string };
  /** What stands in for a field that is left out. */
  defaultOf?: (value: Value) => Scalar | undefined;
}

const FILLED = Symbol("a map, or a list with items");

/** Null for unset, and undefined where it cannot be known. */
export type Observed = Scalar | typeof FILLED | undefined;

/** To the real tools an empty string or list is as good as none. An annotation counts by being there. */
export function observe(value: Value | undefined): Observed {
  if (!value || value.isUnknown) return undefined;
  if (value.isAbsent || (value.scalar === "" && value.parent?.key !== "annotations")) return null;
  if (value.node?.kind !== "list" || value.children.length > 0) return value.scalar ?? FILLED;
  return value.isComplete ? null : undefined;
}

/** As `observe`, once defaults are filled in. */
export function inEffect(value: Value | undefined, { defaultOf }: Pick<Scope, "defaultOf">): Observed {
  const observed = observe(value);
  return value && observed === null ? (defaultOf?.(value) ?? null) : observed;
}

/** Goes up as the usual API version nests its fields. */
const above = (value: Value, steps: number): Value => (steps === 0 ? value : above(value.sibling(""), steps - 1));

function sameItemIn(list: Value, item: Value, pairBy: string | undefined): Value | undefined {
  if (typeof item.key !== "number") return list.child(item.key);
  if (!pairBy) return list.isComplete && item.parent?.isComplete ? list.children[item.key] : undefined;
  const identity = item.get(pairBy).text;
  return identity === undefined ? undefined : list.children.find((other) => other.get(pairBy).text === identity);
}

/** The same place in the baseline. Undefined for a new object, and inside a new list item. */
export function earlierValue({ value, context, place }: Scope): Value | undefined {
  const steps = parsePath(place?.pattern ?? "");
  return steps.reduce<Value | undefined>((holder, step, index) => {
    if (step !== EACH_ITEM && step !== EACH_KEY) return holder?.written([step]);
    return holder && sameItemIn(holder, above(value, steps.length - 1 - index), place?.pairBy);
  }, place && context.baseline?.root);
}

const namedByCluster =
  (reference: string) =>
  (view: View, manifest: Manifest): Manifest | undefined => {
    const cluster = clusterOf(view, manifest);
    return cluster && follow(view, cluster.get(reference));
  };

const OTHER_OBJECTS: Record<string, (view: View, manifest: Manifest) => Manifest | undefined> = {
  cluster: clusterOf,
  infrastructure: namedByCluster("spec.infrastructureRef"),
  controlPlane: namedByCluster("spec.controlPlaneRef"),
  user: (view, manifest) => sole(usersOf(view, manifest)),
};

const SUBJECT = /^(?:(\w+):)?(@\.?|~\/|\.\/|(?:\.\.\/)+)?(.*)$/;

/** Where a subject's path starts. Undefined for an object that is not in view. */
function startOf(subject: Subject, scope: Scope): { start: Value | undefined; path: string } {
  const [, object, anchor, path = ""] = SUBJECT.exec(subject) ?? [];
  const findOther = object && own(OTHER_OBJECTS, object);
  if (findOther) return { start: findOther(scope.context.workspace, manifestOf(scope.value))?.root, path };
  const value = object === "old" ? earlierValue(scope) : scope.value;
  if (!value || !anchor) return { start: value?.root, path };
  if (anchor.startsWith("@")) return { start: value, path };
  if (anchor === "~/") return { start: above(value, scope.place?.depth ?? 0), path };
  return { start: above(value, anchor.split("../").length), path };
}

export const hasWildcard = (subject: Subject): boolean => /\[\]|\*/.test(subject);

/** The value that a subject names. Undefined for a fact, a subject with wildcards, or an object that is not in view. */
export function subjectValue(subject: Subject, scope: Scope): Value | undefined {
  if (subject.startsWith("$") || hasWildcard(subject)) return undefined;
  const { start, path } = startOf(subject, scope);
  return start?.get(path);
}

/** Every value that a subject reaches. An undefined one stands for any that a template may add. */
export function subjectValues(subject: Subject, scope: Scope): Array<Value | undefined> {
  if (!hasWildcard(subject)) return [subjectValue(subject, scope)];
  const { start, path } = startOf(subject, scope);
  if (!start) return [undefined];
  const values = start.each(path).map((value) => (value.isConditional ? undefined : value));
  return start.all(path).complete ? values : [...values, undefined];
}

/** Keys that many settings share. */
const VAGUE_KEYS = new Set(
  `enable enabled disable disabled skip name id key value values type kind mode version size path url host port
  namespace provider source method directory token profile status effect operator protocol prefix priority
  to via min max start end string number data default public private master node`.split(/\s+/),
);

/** A field's name for a list of findings. A vague key, or one of the user's own, needs the key above it too. */
export function tellingName({ name, parent }: Value, isUsersKey = false): string {
  const needsOwner = (isUsersKey || VAGUE_KEYS.has(name)) && parent?.name && parent.name !== "spec";
  return needsOwner ? `${parent.name}.${name}` : name;
}

/** A subject's name in a message. */
export function subjectName(subject: Subject, scope: Scope): string {
  if (subject.startsWith("$")) return `the ${subject.slice(1)}`;
  const value = subjectValue(subject, scope);
  if (!value) return startOf(subject, scope).path;
  if (!subject.startsWith("./")) return value.fullName;
  const isBeside = !subject.includes(".", 2);
  return isBeside ? value.name : `${value.parent?.name}.${value.name}`;
}
