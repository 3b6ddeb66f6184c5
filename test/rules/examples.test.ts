import { expect, test } from "vitest";
import { projectOfRule } from "../../server/src/catalog/checks";
import { rowsOf } from "../../server/src/features/checks";
import { rules } from "../../server/src/rules";
import { runExample } from "../support/examples";

const examples = rules.flatMap((rule) => rowsOf(rule.id).map(({ name, example }) => [`${rule.id}/${name}`, example]));

/** An example is an excerpt, so it may lack required fields, but what it shows must be real. */
const MISWRITTEN = ["yaml/syntax", "schema/unknown-kind", "schema/unknown-key", "schema/wrong-type"];

test.each(examples)("%s is reported for its bad example, and not for its good one", (id, example) => {
  const { bad, good } = runExample(example, projectOfRule(id), rules);
  const isMeant = (finding) => finding.check === id || finding.rule.id === id;
  const describe = ({ check, message }) => `${check}: ${message}`;
  expect(bad.some(isMeant), `The bad example gives only:\n${bad.map(describe).join("\n")}\n`).toBe(true);
  expect(good.filter((finding) => isMeant(finding) || MISWRITTEN.includes(finding.rule.id)).map(describe)).toEqual([]);
});
