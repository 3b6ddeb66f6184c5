import { memoizeOn } from "../../base/memoize";
import { childShape, type Shape } from "../../catalog/shape";
import type { Manifest } from "../../workspace/index/manifest";
import { cloneTraced, isNull, type Traced, type TracedMap, tracedAt } from "../traced";
import { tracedObject } from "../traced-object";
import { GENERATED, generated, isEmpty, mapOf } from "./data";

/** As the API server does: nulls are dropped, and defaults fill the maps that are there. */
function addDefaults(traced: Traced, shape: Shape | undefined): void {
  if (!shape) return;
  if (traced.kind === "list") for (const item of traced.items) addDefaults(item, shape.items);
  if (traced.kind !== "map") return;
  for (const [key, { value }] of traced.entries) if (isNull(value)) traced.entries.delete(key);
  for (const [key, field] of Object.entries(traced.open ? {} : (shape.fields ?? {}))) {
    if (field.default === undefined || field.until || traced.entries.has(key)) continue;
    traced.entries.set(key, { value: generated(field.default), keyTrace: GENERATED });
  }
  for (const [key, { value }] of traced.entries) addDefaults(value, childShape(shape, key));
}

/** Being there is what these say, even when empty. */
const KEPT_EMPTY = new Set(["taints", "controlPlane"]);

function dropEmpties(traced: Traced): void {
  if (traced.kind !== "map") return;
  for (const [key, { value }] of traced.entries) {
    dropEmpties(value);
    if (value.kind !== "scalar" && isEmpty(value) && !KEPT_EMPTY.has(key)) traced.entries.delete(key);
  }
}

/** The objects that conversion to v1beta1 writes into a section, even when they are empty. */
const ALWAYS_WRITTEN: Array<[section: string[], keys: string[]]> = [
  [["clusterConfiguration"], ["apiServer", "controllerManager", "scheduler", "etcd", "dns", "networking"]],
  [["initConfiguration"], ["nodeRegistration", "localAPIEndpoint"]],
  [["joinConfiguration"], ["nodeRegistration", "discovery"]],
  [["joinConfiguration", "controlPlane"], ["localAPIEndpoint"]],
];

function addMaps(holder: Traced | undefined, keys: string[]): void {
  if (holder?.kind !== "map" || holder.open) return;
  for (const key of keys)
    if (!holder.entries.has(key)) holder.entries.set(key, { value: mapOf({}), keyTrace: GENERATED });
}

/** A v1beta1 kubeadm template is stored as v1beta2, and converted back to be patched. */
function convertAndBack(root: TracedMap, kind: string): void {
  const isControlPlane = kind === "KubeadmControlPlaneTemplate";
  const template = tracedAt(root, ["spec", "template"]);
  addMaps(template, ["spec", "metadata"]);
  const spec = tracedAt(template, ["spec"]);
  if (spec) dropEmpties(spec);
  if (isControlPlane) addMaps(spec, ["kubeadmConfigSpec"]);
  const config = isControlPlane ? tracedAt(spec, ["kubeadmConfigSpec"]) : spec;
  for (const [section, keys] of ALWAYS_WRITTEN) addMaps(tracedAt(config, section), keys);
}

/** A template as the topology controller reads it. Copy it before changing it. */
export const storedTemplate = memoizeOn((template: Manifest): TracedMap => {
  const root = cloneTraced(tracedObject(template) as TracedMap);
  const { kind, apiVersion, schema } = template;
  addDefaults(root, schema?.shape);
  if (/^Kubeadm(?:Config|ControlPlane)Template$/.test(kind) && apiVersion.endsWith("/v1beta1"))
    convertAndBack(root, kind);
  return root;
});
