import { shapeAt } from "../../catalog/shape";
import { definitionsOf } from "../../model/cluster-api/variables";
import { formatPath } from "../../syntax/path";
import type { Value } from "../../syntax/value";
import { classOf } from "../../workspace/relations/relations";
import type { Advisor } from "./advisor";

const VARIABLE_VALUE = /^spec\.topology\.(?:variables|[\w.[\]]+\.variables\.overrides)\[\d+\]\.value$/;

/** The outermost `value` of a variable or override that holds a place. */
export function variableValueAround(value: Value): Value | undefined {
  const outer = value.parent && variableValueAround(value.parent);
  return outer ?? (value.key === "value" && VARIABLE_VALUE.test(formatPath(value.path)) ? value : undefined);
}

/** Gives the values of a Cluster's variables the shapes that its ClusterClass defines. */
export const variables: Advisor = {
  shapeOf(value, { manifest, workspace }) {
    const top = manifest.kind === "Cluster" ? variableValueAround(value) : undefined;
    const name = top?.parent?.child("name").string;
    const clusterClass = name === undefined ? undefined : classOf(workspace, manifest);
    if (!top || !name || !clusterClass) return undefined;
    return shapeAt(definitionsOf(clusterClass).get(name)?.shape, value.path.slice(top.path.length));
  },
};
