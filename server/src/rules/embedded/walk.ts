// Holds a document inside a manifest to the types of the component that reads it.

import {
  type ContentDemand,
  type ContentFormat,
  closest,
  contentDemandsOf,
  contentFieldsOf,
  fits,
  formatOfKind,
  listed,
  type Minor,
  own,
  parseDuration,
  type ShapeType,
  spanOf,
  TYPE_NAMES,
  type Value,
  within,
} from "../api";
import { type Fault, holdsIn } from "./faults";

export interface Walk {
  format: ContentFormat;
  kubernetes: Minor | undefined;
  /** What it lacks may come from the file that it patches. */
  isPatch: boolean;
  faults: Fault[];
}

const isEmpty = (value: Value): boolean =>
  value.isAbsent ||
  value.string === "" ||
  (value.node?.kind === "list" && value.isComplete && value.children.length === 0);

const isGiven = (value: Value): boolean => value.isSet && !isEmpty(value);

function checkDemand(holder: Value, name: string, demand: ContentDemand, { isPatch, faults }: Walk): void {
  const { required, oneOf, fallback, keys, pattern, expected, needs, excludes = [] } = demand;
  const value = holder.child(name);
  const refuse = (at: Value, says: string, on?: "key"): void => void faults.push({ at: spanOf(at, { on }), says });
  // A key that is misspelt has a finding of its own.
  const isMisspelt = (): boolean => holder.children.some(({ key }) => closest(String(key), [name]));
  if (required && !isPatch && isEmpty(value) && !isMisspelt()) refuse(value, `${name} is required here. Set it.`);
  if (!isGiven(value)) return;
  if (needs && !isPatch && holder.child(needs).isAbsent) refuse(value, `${name} needs ${needs} beside it.`, "key");
  const rival = excludes.find((other) => isGiven(holder.child(other)));
  if (rival) refuse(value, `${name} cannot stand beside ${rival}. Give each an item of its own, or remove one.`, "key");
  for (const member of value.node?.kind === "scalar" ? [value] : value.children) {
    const { string, key } = member;
    if (String(key).startsWith("$")) continue;
    if (keys && member !== value && !keys.includes(String(key)))
      refuse(member, `${name} takes only the keys ${listed(keys, "and")}.`, "key");
    else if (string && oneOf && !oneOf.includes(string)) {
      const says = `This ${name} counts as ${fallback}. Use ${listed(oneOf)}.`;
      if (fallback) faults.push({ at: spanOf(member), says, tolerated: true });
      else refuse(member, `${name} takes only ${listed(oneOf)}.`);
    } else if (string && pattern && !new RegExp(pattern).test(string))
      refuse(member, `${name} takes only ${expected}.`);
  }
}

export function unknownKey(child: Value, known: string[], isRefused: boolean, title: string, why?: string): Fault {
  const likely = closest(String(child.key), known);
  const advice = likely && !why ? `Did you mean ${likely}?` : "Check its spelling and indentation, or remove it.";
  const reason = why ?? `the ${title} has no such key here`;
  const says = isRefused ? `${reason}. ${advice}` : `This setting has no effect: ${reason}. ${advice}`;
  return { at: spanOf(child, { on: "key" }), says, tolerated: !isRefused };
}

function checkFields(value: Value, type: string, walk: Walk): void {
  const { format, kubernetes, isPatch, faults } = walk;
  const fields = contentFieldsOf(type) ?? {};
  const isStrict = format.strict !== undefined && holdsIn(kubernetes, format.strict);
  for (const child of value.children) {
    const key = String(child.key);
    const field = own(fields, key);
    if (typeof field === "string") checkValue(child, field, key, walk);
    else if (field && (!kubernetes || within(kubernetes, field))) checkValue(child, field.type, key, walk);
    else if (!(isPatch && key.startsWith("$"))) {
      const why = field && `Kubernetes ${kubernetes} has no ${key} in the ${format.title}`;
      // A later Kubernetes than the tables know may have the key.
      const isKnownRelease = kubernetes !== undefined && within(kubernetes, { until: NEWEST_READ });
      faults.push(unknownKey(child, Object.keys(fields), isStrict && isKnownRelease, format.title, why));
    }
  }
  for (const [name, demand] of Object.entries(contentDemandsOf(type))) checkDemand(value, name, demand, walk);
}

/** The newest Kubernetes that `schemas/embedded/types.json` was made from. */
const NEWEST_READ = "1.36";

/** `name` is the nearest key that the tables know. */
export function checkValue(value: Value, type: string, name: string, walk: Walk): void {
  const { node, string } = value;
  if (!value.isSet || !node) return;
  const container = type.startsWith("[]") ? "list" : type.startsWith("{}") ? "map" : undefined;
  const shape = container ?? (type.includes(".") ? "object" : (type as ShapeType));
  if (!fits(node, shape) || (shape === "duration" && parseDuration(string) === undefined)) {
    const advice = shape === "string" && node.kind === "scalar" ? " Put it in quotes." : "";
    walk.faults.push({ at: spanOf(value), says: `${name} must be ${TYPE_NAMES[shape]}.${advice}` });
  } else if (container) {
    for (const child of value.children)
      if (!String(child.key).startsWith("$")) checkValue(child, type.slice(2), `each value of ${name}`, walk);
  } else if (shape === "object") checkFields(value, type, walk);
  else if (shape === "any") {
    // An admission plugin's configuration stands inside that of the API server.
    const format = formatOfKind(value.child("apiVersion").string ?? "", value.child("kind").string ?? "");
    if (format) checkDocument(value, { ...walk, format });
  }
}

function headerFault(root: Value, { format, kubernetes }: Walk): Fault | undefined {
  const { kinds = [], apiVersions = {}, title } = format;
  const [kind, apiVersion] = [root.child("kind"), root.child("apiVersion")];
  if (!kind.isUnknown && !kinds.includes(kind.string ?? ""))
    return { at: spanOf(kind), says: `the ${title} must have the kind ${kinds[0]}.` };
  const range = own(apiVersions, apiVersion.string ?? "");
  const isServed = (known: typeof range): boolean => known !== undefined && (!kubernetes || within(kubernetes, known));
  if (apiVersion.isUnknown || isServed(range)) return undefined;
  const usable = Object.keys(apiVersions).find((known) => isServed(apiVersions[known]));
  const reader = range ? `Kubernetes ${kubernetes}` : "it";
  return { at: spanOf(apiVersion), says: `${reader} does not read the ${title} with this apiVersion. Use ${usable}.` };
}

export function checkDocument(root: Value, walk: Walk): void {
  const { type, title, headless } = walk.format;
  if (!type || headless?.some((key) => root.child(key).isWritten)) return;
  const fault = walk.isPatch || root.node?.kind !== "map" ? undefined : headerFault(root, walk);
  if (fault) walk.faults.push(fault);
  else checkValue(root, type, `the ${title}`, walk);
}
