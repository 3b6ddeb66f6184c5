import type { Rule } from "../api";
import { contentConfiguration } from "./configuration";
import { containerdConfiguration } from "./containerd";
import { contentEncoding } from "./encoding";
import { flagFile } from "./flag-file";
import { iamStatement } from "./iam-statement";
import { kubeadmPatch } from "./kubeadm-patch";
import { contentSyntax } from "./syntax";
import { systemdUnit } from "./unit";

export const embeddedRules: Rule[] = [
  contentEncoding,
  contentSyntax,
  contentConfiguration,
  containerdConfiguration,
  systemdUnit,
  iamStatement,
  kubeadmPatch,
  flagFile,
];
