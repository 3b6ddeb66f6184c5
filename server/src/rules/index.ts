import type { Rule } from "./api";
import { capacityRules } from "./capacity";
import { cloudRules } from "./cloud";
import { admissionRules } from "./cluster-api/admission";
import { clusterApiHazardRules } from "./cluster-api/hazards";
import { unknownReference } from "./cluster-api/unknown-reference";
import { clusterApiVersionRules } from "./cluster-api/versions";
import { tableRules } from "./constraints/table-rules";
import { embeddedRules } from "./embedded";
import { declaredIds } from "./engine/levels";
import { allowedValues } from "./kops/allowed-values";
import { kopsHazardRules } from "./kops/hazards";
import { kopsHistoryRules } from "./kops/history";
import { kopsUpdateRules } from "./kops/update";
import { kopsValidationRules } from "./kops/validation";
import { kubernetesRules } from "./kubernetes";
import { providerRules } from "./providers";
import { schemaRules } from "./schema";
import { templateRules } from "./templates";
import { yamlRules } from "./yaml";

const codedRules: readonly Rule[] = [
  ...yamlRules,
  ...templateRules,
  ...clusterApiVersionRules,
  ...schemaRules,
  ...kubernetesRules,
  ...kopsHistoryRules,
  ...kopsHazardRules,
  allowedValues,
  ...kopsValidationRules,
  ...kopsUpdateRules,
  ...admissionRules,
  ...clusterApiHazardRules,
  ...providerRules,
  ...embeddedRules,
  unknownReference,
];

/** Where two rules find an error in the same value, the earlier one speaks. */
export const rules: readonly Rule[] = [...codedRules, ...tableRules(codedRules), ...cloudRules, ...capacityRules];

export const ruleIds = declaredIds(rules);
