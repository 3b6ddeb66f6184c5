import type { RuleInfo } from "../rules/engine/rule";

/** A rule's page, in Markdown and without its heading. */
export function describeRule({ severity, summary, why, steps, link }: RuleInfo): string {
  const route = steps && ["The safe route:", "", ...steps.map((step, index) => `${index + 1}. ${step}`)].join("\n");
  return [`**${summary}**`, why, route, `Default severity: ${severity}. [More](${link})`].filter(Boolean).join("\n\n");
}
