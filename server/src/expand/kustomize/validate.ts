import { closest } from "../../base/similar";
import type { Traced } from "../traced";
import { isNull } from "../traced";
import { facts } from "./facts";
import { refusal } from "./stops";

const NOUNS: Record<string, string> = {
  string: "a string, so put it in quotes",
  number: "a number",
  boolean: "true or false",
};

/** Throws for the first key or value that kustomize does not take in a kustomization. */
export function validate(value: Traced, type = "Kustomization"): void {
  if (type === "any" || isNull(value) || value.kind === "unknown") return;
  const inner = type.slice(1, -1);
  if (type in NOUNS) {
    if (value.kind !== "scalar") throw refusal(value.trace, "this must be a single value");
    if (typeof value.value !== type) throw refusal(value.trace, `this must be ${NOUNS[type]}`);
  } else if (type.startsWith("[")) {
    if (value.kind !== "list") throw refusal(value.trace, "this must be a list");
    for (const item of value.items) validate(item, inner);
  } else {
    if (value.kind !== "map") throw refusal(value.trace, "this must be a mapping");
    const fields = facts().types[type];
    for (const [key, { value: child, keyTrace }] of value.entries) {
      const childType = fields
        ? Object.entries(fields).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1]
        : inner;
      const likely = childType ? undefined : closest(key, Object.keys(fields ?? {}));
      if (!childType)
        throw refusal(keyTrace, "it knows no such field here", likely ? { at: keyTrace, likely } : undefined);
      validate(child, childType);
    }
  }
}
