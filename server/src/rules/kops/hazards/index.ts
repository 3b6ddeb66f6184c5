import type { Rule } from "../../rule";
import { addonChange } from "./addon-change";
import { addressRangeChange } from "./address-range-change";
import { alwaysAllow } from "./always-allow";
import { auditPolicy } from "./audit-policy";
import { authorizationChange } from "./authorization-change";
import { autoscalerLabelTag } from "./autoscaler-label-tag";
import { ciliumEniMasquerade } from "./cilium-eni-masquerade";
import { cniChange } from "./cni-change";
import { containerdConfigVersion } from "./containerd-config-version";
import { containerdOverride } from "./containerd-override";
import { defaultStorageClass } from "./default-storage-class";
import { derivedServiceRange } from "./derived-service-range";
import { ebsCsiDisabled } from "./ebs-csi-disabled";
import { encryptionDisabled } from "./encryption-disabled";
import { etcdMemberRemoved } from "./etcd-member-removed";
import { etcdVolumeChange } from "./etcd-volume-change";
import { fileAssetRole } from "./file-asset-role";
import { gossipRemoved } from "./gossip-removed";
import { groupRemoved } from "./group-removed";
import { iamAuthenticatorAdded } from "./iam-authenticator-added";
import { instanceRoleLost } from "./instance-role-lost";
import { internalNameIssuer } from "./internal-name-issuer";
import { issuerChange } from "./issuer-change";
import { issuerMigration } from "./issuer-migration";
import { kubeProxyChange } from "./kube-proxy-change";
import { kubeletAnonymous } from "./kubelet-anonymous";
import { kubenetRoutes } from "./kubenet-routes";
import { loadBalancerChange } from "./load-balancer-change";
import { mixedArchitectures } from "./mixed-architectures";
import { networkCidrChange } from "./network-cidr-change";
import { noPublicIp } from "./no-public-ip";
import { nodeImage } from "./node-image";
import { nodeLocalDnsUpgrade } from "./node-local-dns-upgrade";
import { reservedCgroup } from "./reserved-cgroup";
import { roleChange } from "./role-change";
import { storageClassChange } from "./storage-class-change";
import { subnetChange } from "./subnet-change";
import { subnetHostBits } from "./subnet-host-bits";
import { userDataSize } from "./user-data-size";
import { versionDowngrade } from "./version-downgrade";
import { versionSkip } from "./version-skip";

export const kopsHazardRules: Rule[] = [
  addonChange,
  addressRangeChange,
  alwaysAllow,
  auditPolicy,
  authorizationChange,
  autoscalerLabelTag,
  ciliumEniMasquerade,
  cniChange,
  containerdConfigVersion,
  containerdOverride,
  defaultStorageClass,
  derivedServiceRange,
  ebsCsiDisabled,
  encryptionDisabled,
  etcdMemberRemoved,
  etcdVolumeChange,
  fileAssetRole,
  gossipRemoved,
  groupRemoved,
  iamAuthenticatorAdded,
  instanceRoleLost,
  internalNameIssuer,
  issuerChange,
  issuerMigration,
  kubeProxyChange,
  kubeletAnonymous,
  kubenetRoutes,
  loadBalancerChange,
  mixedArchitectures,
  networkCidrChange,
  noPublicIp,
  nodeImage,
  nodeLocalDnsUpgrade,
  reservedCgroup,
  roleChange,
  storageClassChange,
  subnetChange,
  subnetHostBits,
  userDataSize,
  versionDowngrade,
  versionSkip,
];
