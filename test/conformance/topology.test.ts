import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toPlain } from "../../server/src/expand/traced";
import { renderingOf } from "../../server/src/features/render";
import { open } from "../support/fixture";
import { casesOf } from "./cases";

const generated = readFileSync(join(__dirname, "topology/objects.jsonl"), "utf8").split("\n");

const isMap = (value) => value?.constructor === Object;

function withoutEmptyMaps(value) {
  if (Array.isArray(value)) return value.map(withoutEmptyMaps);
  if (!isMap(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, withoutEmptyMaps(inner)]);
  return Object.fromEntries(entries.filter(([, inner]) => !isMap(inner) || Object.keys(inner).length > 0));
}

test.each(casesOf("topology").filter(({ objects }) => objects))(
  "$name gives the generator's objects",
  ({ text, objects }) => {
    const { analysis } = open(text);
    const made = renderingOf(analysis, [], analysis.expansions.madeFrom()).objects.map(({ role, data }) => {
      const { kind, spec = {} } = toPlain(data) as Record<string, unknown>;
      return [role, { kind, spec: withoutEmptyMaps(spec) }];
    });
    const expected = Object.entries<number>(objects).map(([role, line]) => [role, JSON.parse(generated[line - 1])]);
    expect(Object.fromEntries(made)).toEqual(Object.fromEntries(expected));
  },
);
