import { describeRange } from "../base/minors";
import { projectOfRule } from "../catalog/checks";
import type { Example } from "../catalog/examples";
import type { Rule } from "../rules/engine/rule";
import { type NamedCheck, namedChecksOf } from "./checks";
import { findingsOnExample } from "./example-findings";
import { textsOf } from "./examples";
import { code } from "./markdown";
import { describeRule } from "./rule-description";

const paragraphs = (...parts: Array<string | false | undefined>): string => parts.filter(Boolean).join("\n\n");

/** An example of a limit on size has lines that nobody wants to read. */
const block = (title: string, text: string): string =>
  `${title}\n\n\`\`\`yaml\n${text.trimEnd().replaceAll(/^(.{200}).+$/gm, "$1…")}\n\`\`\``;

function describeExample(rule: Rule, id: string, example: Example): string {
  const { bad, good, before } = textsOf(example, projectOfRule(rule.id));
  const finding = findingsOnExample(example, bad, before, [rule]).find(({ check }) => id === rule.id || check === id);
  return paragraphs(
    ...Object.entries(example.beside ?? {}).map(([name, text]) => block(`With ${code(name)}:`, text)),
    before !== undefined && block("Before the edit:", before),
    block(example.file ? `Reported, in ${code(example.file)}:` : "Reported:", bad),
    finding && `The ${finding.severity}: ${code(finding.message)}`,
    example.good !== undefined && block("Not reported:", good),
  );
}

/** One mistake of a broad rule, in Markdown and without its heading. */
function describeCheck(rule: Rule, { id, example, fields = [], source, ...range }: NamedCheck): string {
  const facts = [
    fields.length > 0 && `About ${fields.map(code).join(", ")}.`,
    (range.since || range.until) && `Releases: ${describeRange(range)}.`,
    source && `Upstream: ${code(source)}.`,
  ];
  return paragraphs(facts.filter(Boolean).join(" "), describeExample(rule, id, example));
}

const withExample = (rule: Rule, checks: NamedCheck[]): string =>
  paragraphs(
    describeRule(rule),
    // A rule that is only a table borrows the example of its first row.
    rule.example && rule.example.bad !== checks[0]?.example.bad && describeExample(rule, rule.id, rule.example),
  );

/** A rule's page of the manual, without its heading. */
export function rulePage(rule: Rule): string {
  const checks = namedChecksOf(rule);
  const sections = checks.map((check) => `## ${check.id}\n\n${describeCheck(rule, check)}`);
  return paragraphs(withExample(rule, checks), ...sections);
}

/** What `explain` says of a rule or of one of its checks. Undefined if the id is neither. */
export function explainId(rules: readonly Rule[], id: string): string | undefined {
  const rule = rules.find((candidate) => `${id}/`.startsWith(`${candidate.id}/`));
  if (!rule) return undefined;
  const checks = namedChecksOf(rule);
  const list = checks.length > 0 && `Its checks:\n\n${checks.map((check) => `- ${code(check.id)}`).join("\n")}`;
  if (id === rule.id) return paragraphs(withExample(rule, checks), list);
  const check = checks.find((candidate) => candidate.id === id);
  return check && paragraphs(describeRule(rule), describeCheck(rule, check));
}
