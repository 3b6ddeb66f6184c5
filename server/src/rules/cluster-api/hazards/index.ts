import type { Rule } from "../../rule";
import { certificateExpiryEdited } from "./certificates/expiry-edited";
import { certificateExpiryOverride } from "./certificates/expiry-override";
import { malformedCertificateExpiry } from "./certificates/malformed-expiry";
import { noCertificateRollout } from "./certificates/no-rollout";
import { certificateRolloutWindow } from "./certificates/rollout-window";
import { controlPlaneDowngrade } from "./cluster/downgrade";
import { droppedField } from "./cluster/dropped-field";
import { evenTopologyReplicas } from "./cluster/even-control-plane";
import { endpointChanged, networkChanged } from "./cluster/live-network";
import { overlappingRanges } from "./cluster/overlapping-ranges";
import { paused } from "./cluster/paused";
import { resourceSetAppliesOnce, resourceSetSecretType } from "./cluster/resource-sets";
import { topologyPoolRemoved, workerClassRemovedEarly } from "./cluster/topology-pools";
import { conditionNeverMatches } from "./health/condition-status";
import { overlappingHealthChecks } from "./health/overlapping-checks";
import { repairLimitRoundsToZero, unlimitedRepair } from "./health/repair-limit";
import { healthCheckSelectsNothing } from "./health/selects-nothing";
import { bareMetalStartupTimeout } from "./health/short-startup";
import { cloudProviderMismatch } from "./kubeadm/cloud-provider-mismatch";
import { initOnlySettings } from "./kubeadm/init-only-settings";
import { kubeVipAdminConf } from "./kubeadm/kube-vip";
import { reservedNodeLabel } from "./kubeadm/reserved-node-label";
import { retiredImageRepository } from "./kubeadm/retired-image-repository";
import { nodeNotRegistered, probesNeedAnonymousAuth } from "./kubeadm/switched-off";
import { autoscalerRange, replicasWithAutoscaler } from "./machines/autoscaler";
import { overlappingSelectors } from "./machines/overlapping-selectors";
import { selectorNameMismatch } from "./machines/selector-name";
import { workerVersionSkew } from "./machines/version-skew";
import { ineffectiveMetadataKey } from "./metadata/ineffective-key";
import { controllerMetadataEdited } from "./metadata/metadata-edited";
import { metadataValue } from "./metadata/metadata-value";
import { immutableTemplate } from "./templates/immutable-template";
import { referenceResourceVersion } from "./templates/reference-resource-version";
import { templateEditRollsNothing } from "./templates/rolls-nothing";
import { staleMachineImage } from "./templates/stale-image";
import { wrongReferenceKind } from "./templates/wrong-reference-kind";

export const clusterApiHazardRules: Rule[] = [
  certificateExpiryEdited,
  certificateExpiryOverride,
  malformedCertificateExpiry,
  noCertificateRollout,
  certificateRolloutWindow,
  immutableTemplate,
  referenceResourceVersion,
  templateEditRollsNothing,
  staleMachineImage,
  wrongReferenceKind,
  replicasWithAutoscaler,
  autoscalerRange,
  overlappingSelectors,
  selectorNameMismatch,
  workerVersionSkew,
  conditionNeverMatches,
  overlappingHealthChecks,
  unlimitedRepair,
  repairLimitRoundsToZero,
  healthCheckSelectsNothing,
  bareMetalStartupTimeout,
  cloudProviderMismatch,
  initOnlySettings,
  kubeVipAdminConf,
  reservedNodeLabel,
  retiredImageRepository,
  nodeNotRegistered,
  probesNeedAnonymousAuth,
  controlPlaneDowngrade,
  droppedField,
  evenTopologyReplicas,
  endpointChanged,
  networkChanged,
  overlappingRanges,
  paused,
  resourceSetAppliesOnce,
  resourceSetSecretType,
  topologyPoolRemoved,
  workerClassRemovedEarly,
  ineffectiveMetadataKey,
  controllerMetadataEdited,
  metadataValue,
];
