import { own } from "../../catalog/data";
import { tableNamesAt } from "../../catalog/field-tables";
import { rules } from "../../rules";
import type { Advisor } from "./advisor";

export const hazards: Advisor = {
  describe({ path }, _cursor, { manifest: { schema } }) {
    if (!schema) return [];
    const names = tableNamesAt(schema, path);
    return rules
      .filter(({ watches }) => own(watches, schema.project.id)?.some((field) => names.includes(field)))
      .map((rule) => `**Hazard** ([${rule.id}](${rule.link})): ${rule.summary} ${rule.why}`);
  },
};
