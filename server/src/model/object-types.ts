import type { ObjectType } from "../workspace/index/manifest";

export type TypeTest = (type: ObjectType) => boolean;

/** The named kinds of a project, or all of them. */
export const ofProject =
  (project: string) =>
  (...kinds: string[]): TypeTest =>
  ({ schema, kind }) =>
    schema?.project.id === project && (kinds.length === 0 || kinds.includes(kind));

/** The named kinds of kOps, or all of them. */
export const kops = ofProject("kops");

/** The named kinds of Cluster API and its kubeadm providers, or all of them. */
export const clusterApi = ofProject("cluster-api");

/** Any object in kOps's API group, of a known kind and version or not. */
export const isKopsObject: TypeTest = ({ isKops }) => isKops;
