import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { rulePage } from "../server/src/features/rule-page";
import { rules } from "../server/src/rules";

function indexPage(): string {
  const rows = rules
    .toSorted((a, b) => a.id.localeCompare(b.id, "en"))
    .map(({ id, severity, summary }) => `| [${id}](rules/${id}.md) | ${severity} | ${summary} |`);
  const sections = [
    "# Rules",
    "Each rule has a page with examples, which are excerpts that show only the fields in question. A broad rule holds many checks, each with an id of the form `RULE/NAME`. `cluster-yaml explain ID` describes a rule or a check, and [Configuration](configuration.md) shows how to change the severity of either or silence it. `npm run docs` makes these pages.",
    ["| Rule | Severity | Finds |", "| --- | --- | --- |", ...rows].join("\n"),
  ];
  return `${sections.join("\n\n")}\n`;
}

/** The text of each page, by its path. */
export const manualOfRules = (): Record<string, string> => ({
  "docs/rules.md": indexPage(),
  ...Object.fromEntries(rules.map((rule) => [`docs/rules/${rule.id}.md`, `# ${rule.id}\n\n${rulePage(rule)}\n`])),
});

if (process.argv[1]?.endsWith("rule-docs.ts")) {
  const pages = manualOfRules();
  rmSync("docs/rules", { recursive: true, force: true });
  for (const [path, text] of Object.entries(pages)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
