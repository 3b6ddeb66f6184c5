import { writeFileSync } from "node:fs";
import { describeRule } from "../server/src/features/rule-description";
import { rules } from "../server/src/rules";

export function rulesPage(): string {
  const sorted = rules.toSorted((a, b) => a.id.localeCompare(b.id, "en"));
  const rows = sorted.map(
    ({ id, severity, summary }) => `| [${id}](#${id.replace("/", "")}) | ${severity} | ${summary} |`,
  );
  const sections = [
    "# Rules",
    "`npm run docs` makes this page from the rules, and `cluster-yaml explain RULE` prints the same text. [Configuration](configuration.md) shows how to change a rule's severity or silence it.",
    ["| Rule | Severity | Finds |", "| --- | --- | --- |", ...rows].join("\n"),
    ...sorted.map((rule) => `## ${rule.id}\n\n${describeRule(rule)}`),
  ];
  return `${sections.join("\n\n")}\n`;
}

if (process.argv[1]?.endsWith("rule-docs.ts")) writeFileSync("docs/rules.md", rulesPage());
