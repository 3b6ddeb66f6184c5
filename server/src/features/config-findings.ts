import { basename } from "node:path";
import { ruleIds } from "../rules";
import { type Finding, toFinding } from "../rules/engine/finding";
import type { RuleInfo } from "../rules/engine/rule";
import { parseDocument } from "../syntax/document";
import { spanOf } from "../syntax/location";
import type { Value } from "../syntax/value";
import { manifestsIn } from "../workspace/index/manifest";
import type { SourceFile } from "../workspace/index/source-file";
import { CONFIG_FILES, configProblemsIn } from "../workspace/settings/config";

export const isConfigFile = ({ path }: SourceFile): boolean => CONFIG_FILES.includes(basename(path));

const INVALID_CONFIG: RuleInfo = {
  id: "config/invalid",
  severity: "error",
  summary: "The config file is not valid.",
  why: "None of it applies until it is mended.",
  link: "https://yaml.org/spec/1.1/",
};

export function rootOf({ path, text, reading }: SourceFile): Value | undefined {
  return manifestsIn(path, parseDocument(text), reading)[0]?.root;
}

export function configFindings(file: SourceFile): Finding[] {
  const root = rootOf(file);
  return configProblemsIn(file.text, ruleIds).flatMap(({ message, path, on, offset = 0 }) => {
    const whole = { path: file.path, document: parseDocument(""), start: offset, end: offset + 1 };
    const at = root && path.length > 0 ? spanOf(root.child(...path), { on }) : whole;
    return toFinding(INVALID_CONFIG, { at, message }, undefined) ?? [];
  });
}
