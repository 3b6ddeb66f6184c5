import { goRegExp, isGoRegExp } from "../../base/go-regexp";
import type { Traced } from "../traced";
import { childOf, field, spelt, textIn } from "./data";
import type { Id, Resource } from "./resource";
import { gap, refusal } from "./stops";

export const ID_PARTS = ["kind", "group", "version", "name", "namespace"] as const;

const EQUALITY = /^([\w./-]+)\s*(==?|!=)\s*([\w.-]*)$/;
const SET = /^([\w./-]+)\s+(in|notin)\s*\(([\w.,\s-]*)\)$/;
const EXISTENCE = /^(!?)\s*([\w./-]+)$/;

/** Each part of a target is a regular expression for the whole text. */
function patternOf(written: Traced | undefined): (text: string) => boolean {
  const pattern = spelt(written);
  if (pattern === "") return () => true;
  if (/^[\w-]+$/.test(pattern)) return (text) => text === pattern;
  if (/^[\w.-]+$|^[\w-]*\.\*[\w-]*$/.test(pattern) && !pattern.startsWith("*")) {
    const simple = new RegExp(`^${pattern}$`);
    return (text) => simple.test(text);
  }
  const anchored = `^(?:${pattern})$`;
  if (!isGoRegExp(anchored)) throw refusal(written?.trace, "this is not a regular expression");
  return goRegExp(anchored).test;
}

function requirementOf(text: string, at: Traced | undefined): (pairs: Traced | undefined) => boolean {
  const [, key, operator = "", values = ""] = EQUALITY.exec(text) ?? SET.exec(text) ?? [];
  if (key !== undefined) {
    const wanted = values.split(",").map((value) => value.trim());
    const isNegated = operator === "!=" || operator === "notin";
    return (pairs) => (childOf(pairs, key) !== undefined && wanted.includes(spelt(childOf(pairs, key)))) !== isNegated;
  }
  const [, not, name] = EXISTENCE.exec(text) ?? [];
  if (name === undefined) throw gap(at?.trace, "This selector is not understood");
  return (pairs) => (childOf(pairs, name) === undefined) === (not === "!");
}

function pairsTest(written: Traced | undefined): (pairs: Traced | undefined) => boolean {
  const terms = spelt(written).match(/(?:\([^()]*\)|[^,])+/g) ?? [];
  const requirements = terms.map((term) => requirementOf(term.trim(), written));
  return (pairs) => requirements.every((holds) => holds(pairs));
}

/** A patch's `target`, or a replacement's `select` or `reject`. */
export class Selector {
  private readonly patterns: Array<[keyof Id, (text: string) => boolean]>;
  private readonly pairs: Array<[string, (pairs: Traced | undefined) => boolean]>;

  constructor(written: Traced | undefined) {
    this.patterns = ID_PARTS.filter((part) => textIn(written, part)).map((part) => [
      part,
      patternOf(field(written, part)),
    ]);
    this.pairs = (["label", "annotation"] as const)
      .filter((sort) => textIn(written, `${sort}Selector`))
      .map((sort) => [`${sort}s`, pairsTest(field(written, `${sort}Selector`))]);
  }

  get asksForId(): boolean {
    return this.patterns.length > 0;
  }

  get asksForPairs(): boolean {
    return this.pairs.length > 0;
  }

  matchesId(id: Id): boolean {
    return this.patterns.every(([part, matches]) => matches(id[part]));
  }

  matchesPairs({ metadata }: Resource): boolean {
    return this.pairs.every(([key, matches]) => matches(childOf(metadata, key)));
  }

  /** A patch knows an object by its first name and namespace, or by its present ones. */
  selects(resource: Resource, except?: keyof Id): boolean {
    const { id, previous } = resource;
    const [first = id] = previous;
    const isNamed = this.patterns.every(
      ([part, matches]) => part === except || matches(id[part]) || (part.startsWith("name") && matches(first[part])),
    );
    return isNamed && this.matchesPairs(resource);
  }
}
