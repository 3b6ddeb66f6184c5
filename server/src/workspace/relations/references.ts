import { memoizeOn } from "../../base/memoize";
import { groupOf } from "../../catalog/kinds";
import type { Value } from "../../syntax/value";
import { isClusterApiObject, type Manifest } from "../index/manifest";

/** A Cluster API field that names another object. */
export interface Reference {
  /** The value that holds the name. */
  at: Value;
  kind: string;
  name: string;
  group?: string;
  namespace?: string;
}

const REFERENCE_KEY = /^ref$|Ref$|Template$/;
/** Free-form parts, in which a reference is only data. */
const OPAQUE_KEYS = new Set<string | number>(["variables", "patches", "files"]);

/** Reads a `{kind, name}` map, with `apiGroup` or `apiVersion`. */
export function referenceAt(holder: Value): Reference | undefined {
  const field = (key: string): Value | undefined => holder.children.find((child) => child.key === key);
  const [at, kind, apiVersion] = [field("name"), field("kind")?.string, field("apiVersion")?.string];
  if (at?.text === undefined || kind === undefined) return undefined;
  const group = field("apiGroup")?.string ?? (apiVersion === undefined ? undefined : groupOf(apiVersion));
  return { at, kind, name: at.text, group, namespace: field("namespace")?.text };
}

function referencesUnder(value: Value): Reference[] {
  if (value.node?.kind === "scalar" || OPAQUE_KEYS.has(value.key)) return [];
  const reference = REFERENCE_KEY.test(String(value.key)) ? referenceAt(value) : undefined;
  return reference ? [reference] : value.children.flatMap(referencesUnder);
}

export function classReferenceOf(cluster: Manifest): Reference | undefined {
  const at = cluster.root.written("spec.topology.classRef.name");
  const namespace = cluster.root.written("spec.topology.classRef.namespace").text;
  return at.text === undefined ? undefined : { at, kind: "ClusterClass", name: at.text, namespace };
}

const readReferences = memoizeOn((manifest: Manifest): Reference[] => {
  const toClass = manifest.kind === "Cluster" ? classReferenceOf(manifest) : undefined;
  return [...referencesUnder(manifest.root.written("spec")), ...(toClass ? [toClass] : [])];
});

export const referencesOf = (manifest: Manifest): Reference[] =>
  isClusterApiObject(manifest) ? readReferences(manifest) : [];
