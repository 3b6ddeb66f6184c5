import type { Traced } from "../traced";
import type { Build } from "./build";
import type { Configuration } from "./field-specs";
import type { Resource } from "./resource";

/** What the kustomizations so far have gathered. */
export interface Gathered {
  resources: Resource[];
  configuration: Configuration;
  /** The declared variables, each with the object that it reads. */
  vars: Array<{ declared: Traced; source: Resource | undefined }>;
}

/** One kustomization at work. */
export interface Layer {
  build: Build;
  /** Its paths count from here. */
  folder: string;
  gathered: Gathered;
  /** A component serves several overlays, and need not find work in each. */
  isComponent: boolean;
}

/** Runs a step that may change any object. */
export function attemptOnAll({ build, gathered }: Layer, step: () => void): void {
  build.attempt(step, () => gathered.resources);
}
