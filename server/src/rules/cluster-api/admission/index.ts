import type { Rule } from "../../api";
import { certificateLifetime } from "./kubeadm/certificate-lifetime";
import { controlPlaneReplicas } from "./kubeadm/control-plane-replicas";
import { kubeadmConfig } from "./kubeadm/kubeadm-config";
import { topologyOwnedField } from "./kubeadm/topology-owned-field";
import { clusterNameMismatch } from "./objects/cluster-name-mismatch";
import { intOrPercent } from "./objects/int-or-percent";
import { invalidAnnotation } from "./objects/invalid-annotation";
import { invalidDuration } from "./objects/invalid-duration";
import { invalidField } from "./objects/invalid-field";
import { invalidHealthCheck } from "./objects/invalid-health-check";
import { invalidMetadata } from "./objects/invalid-metadata";
import { invalidReference } from "./objects/invalid-reference";
import { invalidSelector } from "./objects/invalid-selector";
import { invalidTaint } from "./objects/invalid-taint";
import { missingProvider } from "./objects/missing-provider";
import { nameTemplate } from "./objects/name-template";
import { rolloutLimits } from "./objects/rollout-limits";
import { selectorMismatch } from "./objects/selector-mismatch";
import { invalidPatch } from "./patches/invalid-patch";
import { patchSelector } from "./patches/patch-selector";
import { patchTemplate } from "./patches/patch-template";
import { patchVariable } from "./patches/patch-variable";
import { autoscaledReplicas } from "./topology/autoscaled-replicas";
import { classVersions } from "./topology/class-versions";
import { topologyHealthCheck } from "./topology/topology-health-check";
import { unknownWorkerClass } from "./topology/unknown-worker-class";
import { classInUse } from "./updates/class-in-use";
import { immutableField } from "./updates/immutable-field";
import { incompatibleClass } from "./updates/incompatible-class";
import { versionStep } from "./updates/version-step";
import { variableDefinition } from "./variables/variable-definition";
import { variableNames } from "./variables/variable-names";
import { variableValue } from "./variables/variable-value";

export const admissionRules: Rule[] = [
  clusterNameMismatch,
  intOrPercent,
  invalidAnnotation,
  invalidDuration,
  invalidField,
  invalidHealthCheck,
  invalidMetadata,
  invalidReference,
  invalidSelector,
  invalidTaint,
  missingProvider,
  nameTemplate,
  rolloutLimits,
  selectorMismatch,
  certificateLifetime,
  controlPlaneReplicas,
  kubeadmConfig,
  topologyOwnedField,
  autoscaledReplicas,
  classVersions,
  topologyHealthCheck,
  unknownWorkerClass,
  invalidPatch,
  patchSelector,
  patchTemplate,
  patchVariable,
  variableDefinition,
  variableNames,
  variableValue,
  classInUse,
  immutableField,
  incompatibleClass,
  versionStep,
];
