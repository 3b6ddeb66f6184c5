import { own } from "../../catalog/data";
import { docAt } from "../../catalog/field-tables";
import { factsAt } from "../../catalog/shape";
import { flowText } from "../../syntax/edits/render";
import type { Value } from "../../syntax/value";
import { advisors, shapeOf } from "../advisors";
import type { Choice, Surroundings } from "../advisors/advisor";
import { knownValues } from "../field-description";
import type { Site } from "./site";
import { escapeSnippet } from "./snippets";
import type { Suggestion } from "./suggestion";

function schemaChoices(value: Value, { manifest: { schema } }: Site, around: Surroundings): Choice[] {
  const shape = shapeOf(value, around);
  if (!shape || !schema) return [];
  const facts = factsAt(shape, around.target.release);
  const listed = facts.type === "boolean" ? [true, false] : knownValues(value, facts, around.target.release).values;
  const hasPlainDefault = listed.length === 0 && facts.default !== undefined && typeof facts.default !== "object";
  return (hasPlainDefault ? [facts.default as Choice["text"]] : listed).map((text) => ({
    text,
    detail: text === facts.default ? "default" : undefined,
    documentation: () => {
      const doc = docAt(schema, value.path) ?? docAt(schema, value.path.slice(0, -1));
      return own(doc?.values, String(text)) ?? "";
    },
  }));
}

export function asValueSuggestion({ text, isPart, ...choice }: Choice, { isQuoted }: Site): Suggestion {
  const label = String(text);
  return { ...choice, label, kind: "value", snippet: escapeSnippet(isQuoted || isPart ? label : flowText(text)) };
}

export function valueSuggestions(value: Value, site: Site, around: Surroundings): Suggestion[] {
  const choices = [
    ...schemaChoices(value, site, around),
    ...advisors.flatMap((advisor) => advisor.values?.(value, around) ?? []),
  ];
  const neighbours = typeof value.key === "number" ? (value.parent?.children ?? []) : [];
  const taken = new Set(neighbours.map(({ text }) => text));
  const fresh: Choice[] = [];
  for (const choice of choices) {
    if (!taken.has(String(choice.text))) fresh.push(choice);
    taken.add(String(choice.text));
  }
  return fresh.map((choice) => asValueSuggestion(choice, site));
}
