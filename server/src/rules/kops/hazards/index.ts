import type { Rule } from "../../rule";
import { defaultStorageClass } from "./default-storage-class";
import { ebsCsiDisabled } from "./ebs-csi-disabled";
import { internalNameIssuer } from "./internal-name-issuer";
import { issuerChange } from "./issuer-change";
import { issuerMigration } from "./issuer-migration";
import { storageClassChange } from "./storage-class-change";

export const kopsHazardRules: Rule[] = [
  defaultStorageClass,
  ebsCsiDisabled,
  internalNameIssuer,
  issuerChange,
  issuerMigration,
  storageClassChange,
];
