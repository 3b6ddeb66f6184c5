import { own } from "../../catalog/data";
import { tableNamesAt } from "../../catalog/field-tables";
import { rules } from "../../rules";
import { ruleLink } from "../rule-link";
import type { Advisor } from "./advisor";

/** The rest of a rule's reason is on its page. */
const firstSentence = (text: string): string => text.replace(/(?<=\.) (?=[A-Z]|kOps).*/s, "");

export const hazards: Advisor = {
  tells: "risk",

  describe({ path }, { reported }, { manifest: { schema } }) {
    if (!schema) return [];
    const names = tableNamesAt(schema, path);
    return rules
      .filter(({ watches }) => own(watches, schema.project.id)?.some((field) => names.includes(field)))
      .filter(({ id }) => !reported?.().some(({ rule }) => rule.id === id))
      .map((rule) => `**Hazard** ([${rule.id}](${ruleLink(rule)})): ${rule.summary} ${firstSentence(rule.why)}`);
  },
};
