import type { Rule } from "../../api";
import { addonTemplate } from "./addon-template";
import { awsResources } from "./aws-resources";
import { azureResources } from "./azure-resources";
import { defaultSubnets } from "./default-subnets";
import { gceResources } from "./gce-resources";
import { iamRoles } from "./iam-roles";
import { nameClash } from "./name-clash";

export const kopsUpdateRules: Rule[] = [
  awsResources,
  iamRoles,
  gceResources,
  azureResources,
  defaultSubnets,
  nameClash,
  addonTemplate,
];
