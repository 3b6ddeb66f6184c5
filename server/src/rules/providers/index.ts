import type { Rule } from "../api";
import { awsRules } from "./aws";
import { azureRules } from "./azure";
import { gcpRules } from "./gcp";
import { hetznerRules } from "./hetzner";
import { metal3Rules } from "./metal3";
import { openstackRules } from "./openstack";
import { proxmoxRules } from "./proxmox";
import { vsphereRules } from "./vsphere";

/** What providers check that a row of a table cannot say. */
export const providerRules: readonly Rule[] = [
  ...awsRules,
  ...azureRules,
  ...gcpRules,
  ...hetznerRules,
  ...metal3Rules,
  ...openstackRules,
  ...proxmoxRules,
  ...vsphereRules,
];
