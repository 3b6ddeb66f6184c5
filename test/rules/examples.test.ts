import { expect, test } from "vitest";
import { projectOfRule } from "../../server/src/catalog/checks";
import { namedChecksOf } from "../../server/src/features/checks";
import { findingsOnExample } from "../../server/src/features/example-findings";
import { textsOf } from "../../server/src/features/examples";
import { rules } from "../../server/src/rules";

const examples = rules.flatMap((rule) => [rule, ...namedChecksOf(rule)]).filter(({ example }) => example);

/** An example is an excerpt, so it may lack required fields, but what it shows must be real. */
const MISWRITTEN = ["yaml/syntax", "schema/unknown-kind", "schema/unknown-key", "schema/wrong-type"];

const describe = ({ check, message }) => `${check}: ${message}`;

test.each(examples.map(({ id, example }) => [id, example] as const))(
  "%s fires on its bad example only",
  (id, example) => {
    const texts = textsOf(example, projectOfRule(id));
    const [bad, good] = [texts.bad, texts.good].map((text) => findingsOnExample(text, texts.before, rules));
    const isMeant = (finding) => finding.check === id || finding.rule.id === id;
    expect(bad.some(isMeant), `The bad example gives only:\n${bad.map(describe).join("\n")}\n`).toBe(true);
    expect(good.filter((finding) => isMeant(finding) || MISWRITTEN.includes(finding.rule.id)).map(describe)).toEqual(
      [],
    );
  },
);
