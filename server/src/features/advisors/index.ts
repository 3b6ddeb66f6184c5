import { type Shape, shapeAt } from "../../catalog/shape";
import type { Value } from "../../syntax/value";
import { manifestOf } from "../../workspace/index/manifest";
import type { Advisor, Surroundings } from "./advisor";
import { clouds } from "./clouds";
import { clusterApiMetadata } from "./cluster-api-metadata";
import { componentNames } from "./component-names";
import { hazards } from "./hazards";
import { immutability } from "./immutability";
import { kopsHistory } from "./kops-history";
import { kopsLabels } from "./kops-labels";
import { kubernetesVersions } from "./kubernetes-versions";
import { names } from "./names";
import { referenceTypes } from "./reference-types";
import { variables } from "./variables";

/** Hovers show their paragraphs in this order. */
export const advisors: Advisor[] = [
  names,
  referenceTypes,
  kubernetesVersions,
  kopsLabels,
  kopsHistory,
  componentNames,
  variables,
  clusterApiMetadata,
  clouds,
  immutability,
  hazards,
];

/** The one answer, for completion and hover, to which schema governs a value. */
export function shapeOf(value: Value, around: Surroundings): Shape | undefined {
  const advised = advisors.map((advisor) => advisor.shapeOf?.(value, around)).find(Boolean);
  return advised ?? shapeAt(manifestOf(value).schema?.shape, value.path);
}
