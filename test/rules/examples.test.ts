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

const LONGEST_MESSAGE = 260;

/** An anchor, a range of characters, an escape or a repeated group. */
const REGULAR_EXPRESSION = /(?:^|\s)\^|\[\^?\w-\w|\\[dws.]|[\])][*+]|\(\?/;

function wordingFaultsOf(message) {
  const ownWords = message.replaceAll(/"(?:[^"\\]|\\.)*"/g, "it");
  return [
    ownWords.split(/[.?!] /).length > 2 && "more than two sentences",
    message.length > LONGEST_MESSAGE && `more than ${LONGEST_MESSAGE} characters`,
    REGULAR_EXPRESSION.test(ownWords) && "a regular expression",
  ].flatMap((fault) => (fault ? `${fault}: ${message}` : []));
}

test.each([
  ["It fails. Remove it.", 0],
  ['It fails on "a. b". Did you mean "[a-z]+"?', 0],
  ["It changes. It fails. Remove it.", 1],
  ["name must match ^[a-z]+$.", 1],
  [`${"very ".repeat(60)}long.`, 1],
])("the wording of %j has %i faults", (message, count) => {
  expect(wordingFaultsOf(message)).toHaveLength(count);
});

test.each(examples.map(({ id, example }) => [id, example] as const))(
  "%s fires on its bad example only, and briefly",
  (id, example) => {
    const texts = textsOf(example, projectOfRule(id));
    const [bad, good] = [texts.bad, texts.good].map((text) => findingsOnExample(example, text, texts.before, rules));
    const isMeant = (finding) => finding.check === id || finding.rule.id === id;
    expect(bad.some(isMeant), `The bad example gives only:\n${bad.map(describe).join("\n")}\n`).toBe(true);
    expect(bad.flatMap(({ message }) => wordingFaultsOf(message))).toEqual([]);
    expect(good.filter((finding) => isMeant(finding) || MISWRITTEN.includes(finding.rule.id)).map(describe)).toEqual(
      [],
    );
  },
);
