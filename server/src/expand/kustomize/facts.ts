import { table } from "../../catalog/data";

/** A field that a transformer writes, in the objects of one type or of all. */
export interface FieldSpec {
  path: string;
  group?: string;
  version?: string;
  kind?: string;
  create?: boolean;
}

export type Purpose =
  | "namePrefix"
  | "nameSuffix"
  | "namespace"
  | "labels"
  | "templateLabels"
  | "commonLabels"
  | "commonAnnotations"
  | "varReference"
  | "images"
  | "replicas";

interface Facts {
  clusterScoped: string[];
  neverRenamed: string[];
  /** The built-in ones that bear on custom resources, or on whether a build fails. */
  fieldSpecs: Record<Purpose, FieldSpec[]>;
  /** The fields of a kustomization. `[T]` is a list and `{T}` a map. */
  types: Record<string, Record<string, string>>;
}

export const facts = (): Facts => table<Facts>("kustomize");
