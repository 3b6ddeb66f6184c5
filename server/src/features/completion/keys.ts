import { factsAt, fieldsAt, type Shape } from "../../catalog/shape";
import { flowText, indented } from "../../manifest/edits/render";
import type { Value } from "../../manifest/value";
import { requiredFields } from "../../rules/schema/skeleton";
import { advisors } from "../advisors";
import type { Surroundings } from "../advisors/advisor";
import { describeField, typeName } from "../field-description";
import type { Site } from "./site";
import { escapeSnippet, SnippetWriter } from "./snippets";
import type { Suggestion } from "./suggestion";

/** The server fills these in. */
const NOT_WRITTEN_BY_HAND = /^status$|^metadata\.(?!(?:name|namespace|labels|annotations)$)/;

export function itemSuggestions(
  items: Shape | undefined,
  site: Site,
  release: string,
  withDash: boolean,
): Suggestion[] {
  const required = requiredFields(items, release).map(([key]) => key);
  if (!items || (!withDash && required.length < 2)) return [];
  const body = new SnippetWriter(site.layout, release).item(items);
  const label = `${withDash ? "- " : ""}${required.join(", ") || "item"}`;
  return [{ label, kind: "snippet", detail: "new item", snippet: withDash ? `- ${indented(body, 2).slice(2)}` : body }];
}

/** Required keys first, and none that is already there or is dead in the target versions. */
export function keySuggestions(
  holder: Value,
  shape: Shape | undefined,
  site: Site,
  around: Surroundings,
): Suggestion[] {
  const { release } = around.target;
  const writer = new SnippetWriter(site.layout, release);
  const inFlow = holder.node?.kind === "map" && holder.node.flow;
  const snippetFor = (key: string, field: Shape): string => {
    const written = site.isQuoted ? key : flowText(key);
    if (site.hasColon || site.isQuoted) return escapeSnippet(written);
    // What follows is the key's value.
    if (!site.value.isAbsent) return `${escapeSnippet(written)}:`;
    const meansSomethingEmpty = site.manifest.isKops && site.manifest.keepsEmpty([...holder.path, key]);
    return writer.entry(written, field, inFlow || meansSomethingEmpty);
  };
  const isOffered = (field: Value): boolean =>
    (!field.isWritten || field.entry === site.value.entry || field.entry?.borrowed === "merge") &&
    !NOT_WRITTEN_BY_HAND.test(field.fullName) &&
    !advisors.some((advisor) => advisor.isDead?.(field, around));
  const isRequired = ([, field]: [string, Shape]): boolean => factsAt(field, release).required === true;

  const fields = fieldsAt(shape, release).filter(([key]) => isOffered(holder.child(key)));
  const fromSchema = [...fields.filter(isRequired), ...fields.filter((field) => !isRequired(field))].map(
    ([key, field]): Suggestion => ({
      label: key,
      kind: "key",
      snippet: snippetFor(key, field),
      detail: typeName(field, release) + (isRequired([key, field]) ? ", required" : ""),
      documentation: () => describeField(holder.child(key), around),
    }),
  );
  const advised = advisors
    .flatMap((advisor) => advisor.keys?.(holder, around) ?? [])
    .filter(({ text }) => text === site.value.key || !holder.child(String(text)).isWritten)
    .map(({ text, ...choice }): Suggestion => {
      const label = String(text);
      return { ...choice, label, kind: "key", snippet: snippetFor(label, shape?.items ?? { type: "string" }) };
    });
  return [...fromSchema, ...advised];
}
