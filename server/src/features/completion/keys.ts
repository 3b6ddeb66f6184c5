import { memoizeOn } from "../../base/memoize";
import { dialectOf } from "../../catalog/dialects";
import { factsAt, fieldsAt, type Shape } from "../../catalog/shape";
import { requiredFields } from "../../model/schema/skeleton";
import { flowText, indented } from "../../syntax/edits/render";
import { entryOf } from "../../syntax/nodes";
import type { Value } from "../../syntax/value";
import type { Target } from "../../workspace/settings/target";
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

interface Offer {
  key: string;
  field: Shape;
  detail: string;
}

const knownOffers = memoizeOn((_target: Target) => new WeakMap<Shape, Map<string, Offer[]>>());

/** The fields worth writing in a place, required ones first. They depend only on the place and the versions. */
function offersIn(holder: Value, shape: Shape, around: Surroundings): Offer[] {
  const { target } = around;
  const byPlace = knownOffers(target).get(shape) ?? new Map<string, Offer[]>();
  knownOffers(target).set(shape, byPlace);
  const known = byPlace.get(holder.fullName);
  if (known) return known;

  const isLive = (field: Value): boolean =>
    !NOT_WRITTEN_BY_HAND.test(field.fullName) && !advisors.some((advisor) => advisor.isDead?.(field, around));
  const isRequired = (field: Shape): boolean => factsAt(field, target.release).required === true;
  const offers = fieldsAt(shape, target.release)
    .filter(([key]) => isLive(holder.child(key)))
    .sort(([, a], [, b]) => Number(isRequired(b)) - Number(isRequired(a)))
    .map(([key, field]) => ({
      key,
      field,
      detail: typeName(field, target.release) + (isRequired(field) ? ", required" : ""),
    }));
  byPlace.set(holder.fullName, offers);
  return offers;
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
    if (site.isFilled) return `${escapeSnippet(written)}:`;
    const meansSomethingEmpty =
      !dialectOf(site.manifest).usesApiServer && site.manifest.keepsEmpty([...holder.path, key]);
    return writer.entry(written, field, inFlow || meansSomethingEmpty);
  };
  const isFree = (key: string): boolean => {
    const entry = entryOf(holder.node, key);
    return !entry || entry === site.value.entry || entry.borrowed === "merge";
  };

  const fromSchema = (shape ? offersIn(holder, shape, around) : [])
    .filter(({ key }) => isFree(key))
    .map(
      ({ key, field, detail }): Suggestion => ({
        label: key,
        kind: "key",
        snippet: snippetFor(key, field),
        detail,
        documentation: () => describeField(holder.child(key), around),
      }),
    );
  const advised = advisors
    .flatMap((advisor) => advisor.keys?.(holder, around) ?? [])
    .filter(({ text }) => isFree(String(text)))
    .map(({ text, ...choice }): Suggestion => {
      const label = String(text);
      return { ...choice, label, kind: "key", snippet: snippetFor(label, shape?.items ?? { type: "string" }) };
    });
  return [...fromSchema, ...advised];
}
