import { closest } from "../../base/similar";
import { own, table } from "../../catalog/data";
import { bundledKindNames } from "../../catalog/kinds";
import { addressesOf } from "../../catalog/places";
import type { Value } from "../../syntax/value";
import type { Manifest, ObjectType } from "../../workspace/index/manifest";

export const isV1beta1 = ({ apiVersion }: ObjectType): boolean => apiVersion.endsWith("/v1beta1");

/** Every place in an object where one of these `Type.path` fields stands, absent ones included. */
export const placesIn = (manifest: Manifest, ...fields: string[]): Value[] =>
  fields
    .flatMap((field) => addressesOf("cluster-api", field))
    .flatMap(({ kind, pattern }) => (kind === manifest.kind ? manifest.root.each(pattern) : []));

/** By field, how the kind that a reference there names must end. */
export const wantedKinds = (): Record<string, string> => table("cluster-api/reference-kinds");

/** The template that was meant by a kind that does not end in "Template": the nearest known, or else the kind with that ending. */
export function templateKindFor(kind: string): string {
  const templates = bundledKindNames().filter((known) => known.endsWith("Template"));
  const [, stem = kind, ending = ""] = /^(.*)(T.*|template)$/.exec(kind) ?? [];
  const isMisspelt = closest(ending, ["Template"], 3) !== undefined;
  const completed = `${isMisspelt ? stem : kind}Template`;
  return templates.includes(completed) ? completed : (closest(completed, templates, 1) ?? completed);
}

/** The strings at a pattern, or undefined where a template or patch may hide one. */
export function knownStrings(holder: Value, pattern: string): string[] | undefined {
  const { values, complete } = holder.all(pattern);
  return complete ? values.map(({ text }) => text ?? "") : undefined;
}

/** The reference to the template of a control plane's or a pool's machines. */
export const infrastructureRefOf = (owner: Manifest): Value =>
  owner.get(
    owner.kind === "KubeadmControlPlane"
      ? "spec.machineTemplate.spec.infrastructureRef"
      : "spec.template.spec.infrastructureRef",
  );

/** The same for any provider's control plane, which keeps it in one of several places. */
export const infrastructureRefsOf = (owner: Manifest): Value[] => [
  infrastructureRefOf(owner),
  owner.root.child("spec", "machineTemplate", "infrastructureRef"),
  owner.root.child("spec", "machineTemplate", "spec", "infrastructureRef"),
  owner.root.child("spec", "infrastructureRef"),
];

export const bootstrapRefOf = (pool: Manifest): Value => pool.get("spec.template.spec.bootstrap.configRef");

/** The topology controller writes this object from a Cluster and its class. */
export const isTopologyOwned = (manifest: Manifest): boolean =>
  manifest.label("topology.cluster.x-k8s.io/owned").isWritten;

const KUBEADM_DEFAULTS: Record<string, string> = { format: "cloud-config", imagePullPolicy: "IfNotPresent" };

/** What the kubeadm provider takes a field for when it is unset, though its schema does not say so. */
export const kubeadmDefaultOf = ({ key }: Value): string | undefined => own(KUBEADM_DEFAULTS, String(key));

export const isKubeadmDefault = (value: Value): boolean =>
  value.string !== undefined && value.string === kubeadmDefaultOf(value);

/** The namespaces of v1beta1 references that are not the object's own. */
export function foreignNamespacesIn(manifest: Manifest): Value[] {
  const home = manifest.get("metadata.namespace").string;
  const named = home ? placesIn(manifest, "ProviderRef.namespace", "ClassTemplateRef.namespace") : [];
  return named.filter(({ string }) => string && string !== home);
}
