import { own } from "../../catalog/data";
import { addressesAt } from "../../catalog/field-tables";
import { namesOf } from "../../catalog/places";
import { rules } from "../../rules";
import type { Advisor } from "./advisor";

export const hazards: Advisor = {
  describe({ path }, _cursor, { manifest: { schema } }) {
    if (!schema) return [];
    const { id } = schema.project;
    const names = addressesAt(schema, path).flatMap((address) => namesOf(id, address).map((name) => name.join(".")));
    return rules
      .filter(({ watches }) => own(watches, id)?.some((field) => names.includes(field)))
      .map((rule) => `**Hazard** ([${rule.id}](${rule.link})): ${rule.summary} ${rule.why}`);
  },
};
