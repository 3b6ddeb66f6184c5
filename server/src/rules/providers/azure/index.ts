import type { Rule } from "../../api";
import { addressRanges } from "./address-ranges";
import { aksCluster } from "./aks-cluster";
import { cloudConfigSecret } from "./cloud-config-secret";
import { clusterNeeds } from "./cluster-needs";
import { embeddedResources } from "./embedded-resources";

export const azureRules: readonly Rule[] = [
  addressRanges,
  aksCluster,
  cloudConfigSecret,
  clusterNeeds,
  embeddedResources,
];
