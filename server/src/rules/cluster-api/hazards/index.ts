import type { Rule } from "../../rule";
import { certificateExpiryEdited } from "./certificates/expiry-edited";
import { certificateExpiryOverride } from "./certificates/expiry-override";
import { malformedCertificateExpiry } from "./certificates/malformed-expiry";
import { noCertificateRollout } from "./certificates/no-rollout";
import { certificateRolloutWindow } from "./certificates/rollout-window";

export const clusterApiHazardRules: Rule[] = [
  malformedCertificateExpiry,
  certificateExpiryOverride,
  certificateExpiryEdited,
  noCertificateRollout,
  certificateRolloutWindow,
];
