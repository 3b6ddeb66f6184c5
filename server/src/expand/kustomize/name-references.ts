import { addTo } from "../../base/groups";
import type { Traced } from "../traced";
import { childOf, computed, put, spelt } from "./data";
import { type Configuration, changeFields } from "./field-specs";
import type { Gathered } from "./layer";
import { fits, type Resource } from "./resource";

function endsAlike(a: string[], b: string[], emptyFitsAll: boolean): boolean {
  const shared = Math.min(a.length, b.length);
  if (shared === 0) return emptyFitsAll || a.length === b.length;
  return a.slice(-shared).join("\0") === b.slice(-shared).join("\0");
}

/** Of several objects that once had a name, the one that went through the same overlays as the referrer. */
function meantBy(referrer: Resource, candidates: Resource[]): Resource | undefined {
  let left = candidates;
  for (const emptyFitsAll of [true, false]) {
    if (left.length < 2) break;
    left = left.filter((other) =>
      (["prefixes", "suffixes"] as const).every((side) => endsAlike(other[side], referrer[side], emptyFitsAll)),
    );
  }
  return left[0];
}

/** Makes the fields that `configurations` declare as references follow the objects that were renamed. */
export function followRenames({ resources, configuration }: Gathered): void {
  if (configuration.references.length === 0) return;
  const byOldName = new Map<string, Resource[]>();
  for (const resource of resources) {
    for (const name of new Set(resource.previous.map((id) => id.name))) addTo(byOldName, name, resource);
  }
  const follow = (referrer: Resource, target: Configuration["references"][number]["target"], value: Traced): Traced => {
    if (value.kind === "list") return { ...value, items: value.items.map((item) => follow(referrer, target, item)) };
    const name = value.kind === "map" ? childOf(value, "name") : value;
    const namespace = spelt(childOf(value, "namespace"));
    const candidates = (byOldName.get(spelt(name)) ?? []).filter(
      ({ id, previous }) =>
        previous.some((old) => fits(old, target)) &&
        [referrer.id.namespace, ""].includes(id.namespace) &&
        (!namespace || [previous[0]?.namespace, id.namespace].includes(namespace)),
    );
    const meant = meantBy(referrer, candidates);
    if (!meant || !name) return value;
    const renamed = meant.id.name === spelt(name) ? name : computed(meant.id.name, name);
    if (value.kind !== "map") return renamed;
    put(value, "name", renamed);
    const newNamespace = childOf(meant.metadata, "namespace");
    if (newNamespace && spelt(newNamespace)) put(value, "namespace", newNamespace);
    return value;
  };
  for (const referrer of resources.filter(({ isOurs }) => isOurs)) {
    for (const { target, spec } of configuration.references) {
      changeFields(referrer, { ...spec, create: false }, (value) => value && follow(referrer, target, value));
    }
  }
}
