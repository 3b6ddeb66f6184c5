import { memoize } from "../../base/memoize";
import { own, table } from "../../catalog/data";
import type { Component } from "../../catalog/kubernetes";
import { addressesOf } from "../../catalog/places";
import type { Value } from "../../syntax/value";
import { type Manifest, manifestOf, type ObjectType } from "../../workspace/index/manifest";
import { holdsSettings } from "../embedded/holders";
import type { TypeTest } from "../object-types";
import { clusterApi } from "../object-types";

/** A map or list of one component's settings. */
export interface Block {
  component: Component;
  at: Value;
}

const placesIn = memoize((project: string) =>
  Object.entries(
    own(table<Record<string, Record<string, Component>>>("kubernetes/component-places"), project) ?? {},
  ).flatMap(([field, component]) => addressesOf(project, field).map((address) => ({ ...address, component }))),
);

const placesOf = ({ schema, kind }: ObjectType): ReturnType<typeof placesIn> =>
  schema ? placesIn(schema.project.id).filter((place) => place.kind === kind) : [];

export const isClusterClass = clusterApi("ClusterClass");

export const configuresComponents: TypeTest = (manifest) =>
  placesOf(manifest).length > 0 || isClusterClass(manifest) || holdsSettings(manifest);

/** Where an object may configure components, written or not. */
export const blocksOf = (manifest: Manifest): Block[] =>
  placesOf(manifest).map(({ pattern, component }) => ({ component, at: manifest.root.written(pattern) }));

export function kubeadmGatesOf({ kind, root, schema }: Manifest): Value | undefined {
  if (schema?.project.id !== "cluster-api") return undefined;
  const places = addressesOf("cluster-api", "KubeadmConfigSpec.clusterConfiguration.featureGates");
  const place = places.find((address) => address.kind === kind);
  return place && root.written(place.pattern);
}

/** Workers only join, so they never read the rest of their template's kubeadm configuration. */
export const isUnread = (at: Value): boolean =>
  manifestOf(at).kind === "KubeadmConfigTemplate" && !at.isEmbedded && !at.path.includes("joinConfiguration");
