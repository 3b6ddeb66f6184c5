import type { Severity } from "../../workspace/settings/config";
import type { Settings } from "../../workspace/settings/settings";
import type { Finding } from "./finding";
import type { RuleInfo } from "./rule";

/** What the user has chosen for a finding. A setting for its check outranks one for its rule. */
export const levelOf = ({ rules }: Settings, { check, rule }: Finding): Severity | "off" | undefined =>
  rules[check] ?? rules[rule.id];

/** A rule that is off still runs for the sake of any check of it that is on. */
export const isOff = ({ rules }: Settings, { id }: RuleInfo): boolean =>
  rules[id] === "off" && Object.keys(rules).every((other) => !other.startsWith(`${id}/`) || rules[other] === "off");

/** The ids that code declares. Those of rows are found by `idsLike`, which reads a table only when it must. */
export const declaredIds = (rules: readonly RuleInfo[]): string[] =>
  rules.flatMap(({ id, checks = {} }) => [id, ...Object.keys(checks).map((name) => `${id}/${name}`)]);

export const stillOn = (settings: Settings, findings: Finding[]): Finding[] =>
  findings.filter((finding) => levelOf(settings, finding) !== "off");
